"""`threadcount review`: the synonyms and examples that use has suggested, to approve or reject."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Semantic, fail, read_settings, run

if TYPE_CHECKING:
    from bot.settings import Settings

Approve = Annotated[list[str] | None, typer.Option("--approve", metavar="ID", help="Write it into the model's YAML.")]
Reject = Annotated[list[str] | None, typer.Option("--reject", metavar="ID", help="Never suggest it again.")]


def review(semantic: Semantic = None, approve: Approve = None, reject: Reject = None) -> None:
    """List suggested synonyms and examples, or settle some."""
    settings = read_settings(semantic=semantic)
    if approve and not settings.semantic:
        fail("The demo company's model cannot be changed. Name your own with --semantic DIR.")
    run(_review(settings, approve or [], reject or []))


async def _review(settings: "Settings", approved: list[str], rejected: list[str]) -> None:

    from agent.demo import DEMO_MODEL
    from agent.planner.amend import approve
    from agent.planner.candidates import Candidates
    from agent.semantic.load import load_model
    from agent.store.database import open_database
    from bot.replies.speaker import Speaker

    folder = Path(settings.semantic or DEMO_MODEL)
    model = load_model(folder)
    speaker = Speaker(model, model.calendar(), settings.language)
    async with open_database(settings.database_url, settings.home) as database:
        candidates = Candidates(database)
        waiting = {each.id: each for each in await candidates.waiting(model)}
        if unknown := [key for key in (*approved, *rejected) if key not in waiting]:
            fail(f"No waiting suggestion has the id {unknown[0]}. `threadcount review` lists them.")
        for key in dict.fromkeys(approved):
            typer.echo(f"Wrote {approve(waiting[key].candidate, folder)}")
            await candidates.settle(key, "approved")
        for key in rejected:
            await candidates.settle(key, "rejected")
    if not (approved or rejected):
        lines = [f"{it.id}  {it.uses:>3}×  {speaker(it.candidate.describe(model))}" for it in waiting.values()]
        typer.echo("\n".join(lines) or "No suggestion is waiting.")
