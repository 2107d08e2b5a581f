"""People and chat audiences on Feishu. A member is whoever the app can see in the tenant's own directory."""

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
        ids, people = list(user_ids), list[Person]()
        for start in range(0, len(ids), BATCH):
            found = await self._api.read("contact/v3/users/batch", user_ids=ids[start : start + BATCH])
            people += map(_read_user, found.get("items") or ())
        return {person.id: person for person in people}

    async def _fetch_shape(self, channel: str) -> Shape:
        chat = await self._api.read(f"im/v1/chats/{channel}")
        return Shape(size=int(chat.get("user_count") or 0), shared=bool(chat.get("external")))

    async def _fetch_readers(self, channel: str, shape: Shape) -> frozenset[Person]:
        members: list[str] = []
        cursor: dict[str, str] = {}
        while True:
            page = await self._api.read(f"im/v1/chats/{channel}/members", page_size=100, **cursor)
            members += [member["member_id"] for member in page.get("items") or ()]
            if not page.get("has_more"):
                break
            cursor = {"page_token": page["page_token"]}
        readers = {person for person in await self._identify(members) if person.standing != "departed"}
        if page.get("trigger_security_conf_limit") or len(members) < shape.size:  # the tenant hides part of the list
            readers.add(stranger(f"{channel}:unlisted"))
        return frozenset(readers)


def _read_user(user: Json) -> Person:
    status = user.get("status") or {}
    return Person(
        id=user["open_id"],
        email=(user.get("email") or user.get("enterprise_email") or "").lower() or None,
        standing="departed" if status.get("is_resigned") or status.get("is_frozen") else "member",
        timezone=user.get("time_zone") or None,
    )
