"""Where a running bot gets its model: a folder of YAML that may be edited, or the releases on a shelf."""

import asyncio
from collections.abc import AsyncGenerator, Hashable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from agent.semantic.load import list_files, load_model
from agent.semantic.model import Model
from agent.semantic.problems import ModelError
from agent.semantic.publish.releases import LISTED, Release, Releases
from agent.semantic.publish.shelves import PublishError

SETTLE_SECONDS = 0.3


@dataclass(frozen=True)
class Edited:
    folder: Path
    poll_seconds: ClassVar[float] = 1

    async def stamp(self) -> Hashable:
        """Changes whenever the model may have."""
        with suppress(OSError):  # a file has just been moved
            return tuple((path, (it := path.stat()).st_mtime_ns, it.st_size) for path in list_files(self.folder))
        return None

    async def history(self) -> list[Release]:
        return []

    async def load(self) -> Model:
        """Once the files have stopped changing: half a save could be a valid model that lacks its access rules."""
        while True:
            before = await self.stamp()
            await asyncio.sleep(SETTLE_SECONDS)
            model = await asyncio.to_thread(load_model, self.folder)
            if await self.stamp() == before:
                return model


@dataclass(frozen=True)
class Published:
    releases: Releases
    poll_seconds: ClassVar[float] = 5

    async def stamp(self) -> Hashable:
        return max(await self.releases.numbers(), default=0)

    async def load(self) -> Model:
        if not (numbers := await self.releases.numbers()):
            raise PublishError("No version has been published at THREADCOUNT_PUBLISHED. Run `threadcount publish`.")
        return await self.releases.load(await self.releases.read(numbers[0]))

    async def history(self) -> list[Release]:
        return await self.releases.history()

    async def walk_back(self) -> AsyncGenerator[Model]:
        """The versions that load, from the newest."""
        for number in (await self.releases.numbers())[:LISTED]:
            with suppress(ModelError):
                yield await self.releases.load(await self.releases.read(number))
