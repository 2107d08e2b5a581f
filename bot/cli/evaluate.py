"""`threadcount eval`: score your own questions against your own model."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Now, Semantic, User, Warehouse, read_settings, run

if TYPE_CHECKING:
    from bot.settings import Settings


def evaluate(
    files: Annotated[
        list[Path] | None, typer.Argument(help="YAML or .jsonl files of questions. Default: the model's examples.")
    ] = None,
    semantic: Semantic = None,
    warehouse: Warehouse = None,
    now: Now = None,
    user: User = None,
    min_right: Annotated[
        float, typer.Option(min=0, max=100, metavar="PERCENT", help="Let the rest be asked or declined, never wrong.")
    ] = 100,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the language model's replies.")] = None,
    replay: Annotated[Path | None, typer.Option(metavar="FILE", help="Use kept replies, and call no model.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Print a JSON line for each case, then the total.")] = False,
) -> None:
    """Ask your own questions, and count the right, asked, declined and wrong."""
    settings = read_settings(
        semantic=semantic, warehouse=warehouse, now=now, local_user=user, llm_record=record, llm_replay=replay
    )
    if not run(_evaluate(settings, files or [], min_right, jsonl)):
        raise typer.Exit(1)


async def _evaluate(settings: "Settings", files: list[Path], min_right: float, jsonl: bool) -> bool:
    from bot.evaluation import report
    from bot.evaluation.cases import example_cases, load_cases
    from bot.evaluation.run import open_trial, score
    from bot.settings import SettingsError

    if settings.llm_record and not settings.llm_model:
        raise SettingsError("There are no replies to record: set THREADCOUNT_LLM_MODEL.")
    cases, scores = load_cases(files), []
    async with open_trial(settings) as app:
        for case in cases or example_cases(app.agent.edition.model):
            scores.append(scored := await score(app, case))
            if jsonl:
                typer.echo(report.case_as_json(scored))
            elif scored.outcome != "right":
                typer.echo("\n".join(report.describe_miss(scored)) + "\n")
    typer.echo(json.dumps(report.summarise(scores)) if jsonl else "\n".join(report.describe_total(scores)))
    return report.passes(scores, min_right)
