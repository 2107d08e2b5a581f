"""`threadcount import`: a model from another semantic layer's definitions."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.folder import need_no_model, write_model
from bot.cli.options import fail

if TYPE_CHECKING:
    from agent.semantic.importing.output import Imported

importing = typer.Typer(no_args_is_help=True, help="Make a semantic model from dbt's or Apache Ossie's definitions.")

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where to write the model.")]


@importing.command()
def dbt(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A semantic manifest, a YAML file or a folder.")],
    out: Out = Path("threadcount-model"),
    dialect: Annotated[str | None, typer.Option(help="The project's SQL dialect, such as snowflake.")] = None,
    schema: Annotated[str | None, typer.Option(help="The schema that holds its tables.")] = None,
) -> None:
    """Import dbt's semantic models and metrics."""
    from sqlglot.dialects.dialect import Dialects

    from agent.semantic.importing.dbt import import_dbt
    from agent.semantic.problems import suggest

    name = dialect and dialect.lower().replace("postgresql", "postgres")
    if name and name not in (known := [each.value for each in Dialects if each.value]):
        fail(f"There is no dialect `{dialect}`. {suggest(name, known)}")
    _save(lambda: import_dbt(path, out.resolve().name, dialect=name, schema=schema).imported, out, "dbt")


@importing.command()
def ossie(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A YAML or JSON document.")],
    out: Out = Path("threadcount-model"),
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Which one, if the file holds several.")] = None,
) -> None:
    """Import an Apache Ossie (Open Semantic Interchange) model."""
    from agent.semantic.importing.ossie import import_ossie

    _save(lambda: import_ossie(file, choice=model), out, "ossie")


def _save(convert: Callable[[], "Imported"], folder: Path, source: str) -> None:
    from agent.semantic.load import ModelError, parse_model

    need_no_model(folder, "import")
    try:
        imported = convert()
    except ModelError as error:
        fail(error)
    for what, why in imported.left_out.items():
        typer.echo(f"Not carried over: {what}: {why}.", err=True)
    text = imported.write_yaml(source)
    try:
        model = parse_model({"model.yaml": text})
    except ModelError as error:
        fail("Nothing was written, since the model would not load:\n" + "\n".join(it.text for it in error.problems))
    write_model(folder, text)
    typer.echo(
        f"Wrote {folder / 'model.yaml'}. Tables: {len(model.tables)}, metrics: {len(imported.metrics)} "
        f"(and {len(imported.parts)} that they are built from), not carried over: {len(imported.left_out)}.\n\n"
        f"Next:\n  threadcount check {shlex.quote(str(folder))} --warehouse URL_OR_FILE"
    )
