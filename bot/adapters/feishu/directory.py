"""People and chat audiences on Feishu. A member is whoever the app can see in the tenant's own directory."""

import asyncio
from collections.abc import Collection
from functools import partial
from urllib.parse import quote

from agent.person import Person
from bot.adapters.chat.directory import Directory, Shape, stranger
from bot.adapters.chat.draft import Json
from bot.adapters.chat.patience import patiently
from bot.adapters.feishu.api import FeishuApi, FeishuError

BATCH = 50
_UNSEEN = {41050, 41012, 99992351, 99992361, 99992364}  # outside the directory, or not an id of this app's


class FeishuDirectory(Directory):
    def __init__(self, api: FeishuApi) -> None:
        super().__init__()
        self._api = api
        self._lanes = asyncio.Semaphore(4)  # about the 50 calls a second that Feishu allows

    async def find(self, email_or_id: str) -> Person | None:
        if "@" not in email_or_id:
            return await self._fetch_person(email_or_id)
        search = partial(self._api.call, "POST", "contact/v3/users/batch_get_id", {"emails": [email_or_id]})
        ids = [match["user_id"] for match in (await patiently(search)).get("user_list", ()) if match.get("user_id")]
        return await self._fetch_person(ids[0]) if ids else None

    async def _fetch_person(self, user_id: str) -> Person | None:
        try:
            return _read_user((await self._api.read(f"contact/v3/users/{quote(user_id, safe='')}"))["user"])
        except FeishuError as error:
            if error.code in _UNSEEN:
                return None
            raise

    async def _fetch_people(self, user_ids: Collection[str]) -> dict[str, Person | None]:
        ids = list(user_ids)
        batches = await asyncio.gather(*(self._fetch_batch(ids[at : at + BATCH]) for at in range(0, len(ids), BATCH)))
        return {user_id: person for batch in batches for user_id, person in batch.items()}

    async def _fetch_batch(self, user_ids: list[str]) -> dict[str, Person]:
        async with self._lanes:
            found = await self._api.read("contact/v3/users/batch", user_ids=user_ids)
        people = {user["open_id"]: _read_user(user) for user in found.get("items") or ()}
        self._people.update(people)
        return people

    async def _fetch_shape(self, channel: str) -> Shape:
        chat = await self._api.read(f"im/v1/chats/{channel}")
        return Shape(size=int(chat.get("user_count") or 0), shared=bool(chat.get("external")))

    async def _fetch_members(self, channel: str) -> frozenset[str]:
        members: set[str] = set()
        cursor: dict[str, str] = {}
        while True:
            page = await self._api.read(f"im/v1/chats/{channel}/members", page_size=100, **cursor)
            members.update(member["member_id"] for member in page.get("items") or ())
            if not page.get("has_more"):
                return frozenset(members)
            cursor = {"page_token": page["page_token"]}

    async def _fetch_readers(self, members: frozenset[str], shape: Shape) -> frozenset[Person]:
        readers = await self._identify(members)
        if len(members) < shape.size or not shape.size:  # a tenant can hide part of the list
            readers.add(stranger("unlisted members"))
        return frozenset(readers)


def _read_user(user: Json) -> Person:
    status = user.get("status") or {}
    return Person(
        id=user["open_id"],
        email=(user.get("email") or user.get("enterprise_email") or "").lower() or None,
        standing="departed" if status.get("is_resigned") or status.get("is_frozen") else "member",
        timezone=user.get("time_zone") or None,
    )
