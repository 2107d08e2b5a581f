"""The model's published versions, for the steward page."""

from datetime import datetime

from agent.frozen import Frozen
from agent.semantic.load import ModelError
from bot.app import App


class Version(Frozen):
    version: str
    digest: str
    active: bool
    published_at: datetime | None = None  # None: it is served from its YAML folder
    published_by: str | None = None
    rollback: bool = False


async def list_versions(app: App) -> tuple[list[Version], str | None]:
    """Newest first, and why the newest is not in use, if it is not."""
    model, problem = app.agent.edition.model, app.follower.problem
    try:
        history = await app.follower.source.history()
    except ModelError as error:
        history, problem = [], str(error)
    active = next((release for release in history if release.digest == model.digest), None)
    versions = [
        Version(
            version=it.version,
            digest=it.digest,
            active=it is active,
            published_at=it.at,
            published_by=it.by,
            rollback=it.rollback,
        )
        for it in history
    ]
    return versions if active else [
        Version(version=model.version, digest=model.digest, active=True),
        *versions,
    ], problem
