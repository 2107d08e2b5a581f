"""Versions, which are named by their content, and the numbered releases that say which of them is in force."""

import asyncio
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from agent.semantic.load import parse_model
from agent.semantic.model import Model
from agent.semantic.publish.shelves import PublishError, Shelf
from agent.store.schema import utc_now

LISTED = 100
_Files = TypeAdapter(dict[str, str])


class Release(BaseModel, frozen=True):
    number: int
    version: str
    digest: str = Field(pattern=r"^[0-9a-f]+$")
    at: datetime
    by: str
    follows: int | None = None  # the release that a rollback of this one restores
    rollback: bool = False


@dataclass(frozen=True)
class Releases:
    shelf: Shelf

    async def numbers(self) -> list[int]:
        """Newest first."""
        names = await self.shelf.names("releases")
        return sorted((int(name[:-5]) for name in names if re.fullmatch(r"[0-9]{6,}\.json", name)), reverse=True)

    async def read(self, number: int) -> Release:
        try:
            return Release.model_validate_json(await self.shelf.read("releases", f"{number:06}.json"))
        except ValidationError:
            raise PublishError(f"The record of release {number} is damaged. Publish again.") from None

    async def history(self) -> list[Release]:
        """Newest first, so the first is the one to be served."""
        found = await asyncio.gather(*map(self.read, (await self.numbers())[:LISTED]), return_exceptions=True)
        return [release for release in found if isinstance(release, Release)]

    async def load(self, release: Release) -> Model:
        try:
            files = _Files.validate_json(await self.shelf.read("versions", f"{release.digest}.json"))
        except ValidationError:
            files = {}
        if not files or (model := await asyncio.to_thread(parse_model, files)).digest != release.digest:
            raise PublishError(f"versions/{release.digest}.json was changed after it was published. Delete it.")
        return model

    async def publish(self, files: Mapping[str, str], by: str) -> Release | None:
        """None if this very content is in force already."""
        model = parse_model(files)
        await self.shelf.add("versions", f"{model.digest}.json", _Files.dump_json(dict(files)).decode())

        def succeed(history: list[Release], number: int) -> Release | None:
            if history and history[0].digest == model.digest and history[0].number == number - 1:
                return None
            follows = history[0].number if history else None
            return Release(
                number=number, version=model.version, digest=model.digest, at=utc_now(), by=by, follows=follows
            )

        return await self._append(succeed)

    async def roll_back(self, to: str | None, by: str) -> Release:
        """To a version or the start of a digest. With none, each rollback goes one publication further back."""

        def restore(history: list[Release], number: int) -> Release:
            changes = {"number": number, "at": utc_now(), "by": by, "rollback": True}
            return _choose(history, to).model_copy(update=changes)

        release = await self._append(restore)
        assert release is not None
        return release

    async def _append(self, make: Callable[[list[Release], int], Release | None]) -> Release | None:
        while True:  # until no other publisher takes the number first
            number = max(await self.numbers(), default=0) + 1
            if (release := make(await self.history(), number)) is None:
                return None
            await self.load(release)
            if await self.shelf.add("releases", f"{number:06}.json", release.model_dump_json()):
                return release


def _choose(history: list[Release], to: str | None) -> Release:
    if to is None:
        fitting = [release for release in history if release.number == history[0].follows]
    else:
        fitting = [it for it in history if it.version == to or (len(to) >= 4 and it.digest.startswith(to.lower()))]
    if not fitting:
        raise PublishError(f"There is no {f'version {to}' if to else 'earlier version'}. See `threadcount versions`.")
    if len(digests := dict.fromkeys(release.digest for release in fitting)) > 1:
        raise PublishError(f"{to} was published with different content. Name one of: {', '.join(digests)}.")
    return fitting[0]
