"""People and channel audiences on Slack."""

import asyncio
from collections.abc import Collection

from agent.frozen import Language
from agent.person import Person
from bot.adapters.chat.directory import PERSON_SECONDS, Directory, Shape, stranger
from bot.adapters.chat.draft import Json
from bot.adapters.chat.memo import Memo
from bot.adapters.slack.api import SlackApi, SlackError

FEW = 20  # above this many unknown people, listing the workspace takes fewer calls than asking about each
_LANGUAGES: dict[str, Language] = {"en": "en", "zh": "zh"}


class SlackDirectory(Directory):
    def __init__(self, api: SlackApi) -> None:
        super().__init__()
        self._api = api
        self._workspace: Memo[None, dict[str, Person | None]] = Memo(self._fetch_workspace, PERSON_SECONDS)

    async def find(self, email_or_id: str) -> Person | None:
        by_email = "@" in email_or_id
        method, argument = ("users.lookupByEmail", "email") if by_email else ("users.info", "user")
        try:
            found = await self._api.read(method, include_locale=True, **{argument: email_or_id})
        except SlackError as error:
            if error.code in ("user_not_found", "users_not_found", "user_not_visible"):
                return None
            raise
        return await self._read_user(found["user"])

    async def note_user(self, user: Json) -> None:
        """Someone joined the workspace, or their profile changed."""
        person = await self._read_user(user)
        if workspace := self._workspace.peek(None):
            if user["id"] not in workspace or workspace[user["id"]] != person:
                self._rosters.clear()
            workspace[user["id"]] = person
        self.remember(user["id"], person)

    async def _fetch_person(self, user_id: str) -> Person | None:
        return await self._read_user((await self._api.read("users.info", user=user_id, include_locale=True))["user"])

    async def _fetch_people(self, user_ids: Collection[str]) -> dict[str, Person | None]:
        workspace = await self._workspace.get(None) if len(user_ids) > FEW else self._workspace.peek(None) or {}
        people = {user_id: workspace[user_id] for user_id in user_ids if user_id in workspace}
        others = [user_id for user_id in user_ids if user_id not in workspace][:FEW]
        asked = dict(zip(others, await asyncio.gather(*map(self._fetch_reader, others)), strict=True))
        self._people.update(asked)
        return people | asked

    async def _fetch_reader(self, user_id: str) -> Person | None:
        try:
            return await self._fetch_person(user_id)
        except SlackError as error:
            if error.code in ("user_not_found", "user_not_visible"):
                return stranger(user_id)
            raise

    async def _fetch_workspace(self, _: None) -> dict[str, Person | None]:
        users = self._api.read_all("users.list", "members", include_locale=True)
        return {user["id"]: await self._read_user(user) async for user in users}

    async def _fetch_shape(self, channel: str) -> Shape:
        info = (await self._api.read("conversations.info", channel=channel, include_num_members=True))["channel"]
        return Shape(
            size=info.get("num_members", 0),
            public=not (info.get("is_private") or info.get("is_mpim")),
            shared=any(info.get(flag) for flag in ("is_shared", "is_ext_shared", "is_pending_ext_shared")),
            partner=info["user"] if info.get("is_im") else None,
        )

    async def _fetch_members(self, channel: str) -> frozenset[str]:
        return frozenset(
            [each async for each in self._api.read_all("conversations.members", "members", channel=channel)]
        )

    async def _fetch_readers(self, members: frozenset[str], shape: Shape) -> frozenset[Person]:
        workspace = await self._workspace.get(None) if shape.public else {}
        readers = {person for person in workspace.values() if person and person.standing == "member"}
        if shape.shared:  # the other workspace decides who may read its side, and does not tell us
            readers.add(stranger("another workspace"))
        return frozenset(readers | await self._identify(members))

    async def _read_user(self, user: Json) -> Person | None:
        if user.get("is_bot") or user["id"] == "USLACKBOT":
            return None
        home = (await self._api.identity())["team_id"]
        teams = {user.get("team_id"), *(user.get("enterprise_user") or {}).get("teams", ())}
        if home not in teams or user.get("is_stranger"):
            return stranger(user["id"])  # another workspace vouches for this email, so it identifies nobody here
        guest = user.get("is_restricted") or user.get("is_ultra_restricted")
        return Person(
            id=user["id"],
            email=(user.get("profile", {}).get("email") or "").lower() or None,
            standing="departed" if user.get("deleted") else "guest" if guest else "member",
            language=_LANGUAGES.get(user.get("locale", "")[:2]),
            timezone=user.get("tz"),
        )
