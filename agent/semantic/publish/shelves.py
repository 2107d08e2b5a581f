"""Where published versions are kept: the store, a folder or an S3 bucket. Nothing on a shelf is ever changed."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar
from uuid import uuid4

from sqlalchemy import select

from agent.semantic.problems import ModelError, Problem
from agent.store.database import Database
from agent.store.tables.published import published

T = TypeVar("T")

STORE = "store"


class PublishError(ModelError):
    def __init__(self, text: str) -> None:
        super().__init__([Problem("", text)])


class Shelf(Protocol):
    async def add(self, folder: str, name: str, body: str) -> bool:
        """All at once, and only if the name is free."""

    async def read(self, folder: str, name: str) -> str: ...

    async def names(self, folder: str) -> list[str]: ...


def open_shelf(location: str, database: Database) -> Shelf:
    if location == STORE:
        return StoreShelf(database)
    if location.startswith("s3://"):
        from agent.semantic.publish.s3 import S3Shelf

        return S3Shelf(location)
    if "://" in location:
        raise PublishError(f"Versions cannot be kept at {location.partition(':')[0]}://. Use store, a folder or s3://.")
    return FolderShelf(Path(location).expanduser())


@dataclass(frozen=True)
class StoreShelf:
    database: Database

    async def add(self, folder: str, name: str, body: str) -> bool:
        added = await self.database.execute(self.database.insert_new(published, folder=folder, name=name, body=body))
        return added.rowcount == 1

    async def read(self, folder: str, name: str) -> str:
        query = select(published.c.body).where(published.c.folder == folder, published.c.name == name)
        if not (rows := await self.database.fetch(query)):
            raise PublishError(f"The store has no {folder}/{name}.")
        return rows[0].body

    async def names(self, folder: str) -> list[str]:
        return [row.name for row in await self.database.fetch(select(published.c.name).filter_by(folder=folder))]


@dataclass(frozen=True)
class FolderShelf:
    root: Path

    async def add(self, folder: str, name: str, body: str) -> bool:
        return await self._do(_add_file, self.root / folder / name, body)

    async def read(self, folder: str, name: str) -> str:
        return await self._do((self.root / folder / name).read_text, "utf-8", "replace")

    async def names(self, folder: str) -> list[str]:
        return await self._do(lambda: [path.name for path in (self.root / folder).glob("*.json")])

    async def _do(self, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.to_thread(work, *arguments)
        except OSError as error:
            raise PublishError(f"Cannot use {error.filename or self.root}: {error.strerror}.") from error


def _add_file(path: Path, body: str) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(body)
            file.flush()
            os.fsync(file.fileno())
        path.hardlink_to(draft)  # unlike a rename, it fails if the name is taken
        return True
    except FileExistsError:
        return False
    finally:
        draft.unlink(missing_ok=True)
