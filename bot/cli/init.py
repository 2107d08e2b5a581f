"""`threadcount init`: a first model, drafted from the warehouse."""

import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.folder import need_no_model, write_model
from bot.cli.options import Warehouse, fail, read_settings, run

if TYPE_CHECKING:
    from agent.semantic.draft.entry import Draft
    from bot.settings import Settings

Tables = Annotated[
    list[str] | None, typer.Option("--table", metavar="PATTERN", help="Only tables that fit, such as 'sales.*'.")
]


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the model.")],
    warehouse: Warehouse = None,
    tables: Tables = None,
) -> None:
    """Draft a semantic model from a warehouse, or from a folder of CSV, Parquet or Excel files."""
    from agent.semantic.draft.entry import write_yaml

    settings = read_settings(warehouse=warehouse)
    if not settings.warehouse:
        fail("Say where the data is, with --warehouse URL_OR_FILE.")
    need_no_model(folder, "init")
    draft = run(_draft(settings, settings.warehouse, folder.resolve().name, tables or []))
    write_model(folder, write_yaml(draft))
    _report(draft, folder, settings.warehouse)


async def _draft(settings: "Settings", location: str, name: str, patterns: list[str]) -> "Draft":
    from agent.semantic.draft.draft import draft_model
    from agent.warehouse.registry import open_warehouse

    warehouse = open_warehouse(location, settings.home)
    try:
        draft = await draft_model(warehouse, name, patterns)
    finally:
        await warehouse.close()
    if settings.llm_model:
        from agent.semantic.draft.wording import add_wording
        from bot.language_model import ask_for_namings, open_language_model

        for table in await add_wording(draft, partial(ask_for_namings, open_language_model(settings))):
            typer.echo(f"The language model gave no labels for {table}, so it keeps its plain names.", err=True)
    return draft


def _report(draft: "Draft", folder: Path, location: str) -> None:
    for table, cause in draft.skipped.items():
        typer.echo(f"Left out {table}: {cause}", err=True)
    joins = sum(len(table.keys["joins"]) for table in draft.tables.values())
    dimensions = [it for table in draft.tables.values() for it in table.keys["dimensions"].values()]
    personal = sum("sensitivity" in it.keys for it in dimensions)
    shown = "URL" if "://" in location else shlex.quote(location)  # a URL may hold a password
    where, question = shlex.quote(str(folder)), shlex.quote(next(iter(draft.metrics.values())).label)
    typer.echo(
        f"Wrote {folder / 'model.yaml'}. Tables: {len(draft.tables)}, joins: {joins}, metrics: {len(draft.metrics)}, "
        f"dimensions: {len(dimensions)} (marked as personal: {personal}).\n\nNext:\n"
        f"  threadcount check {where} --warehouse {shown}\n"
        f"  threadcount ask {question} --semantic {where} --warehouse {shown}"
    )
