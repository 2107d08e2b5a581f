"""What the steward page shows. It only reads, and holds no figure from the warehouse."""

from contextlib import suppress
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, HTTPException, Query
from sqlalchemy import ColumnElement, select

from agent.access.rights import rights_of
from agent.audit import Record, read_records
from agent.frozen import Frozen
from agent.person import Person
from agent.refusal import Refusal
from agent.semantic.model import Access
from agent.store.schema import utc_now
from agent.store.tables.audit import audit, votes
from bot.adapters.web.gate import Admitted
from bot.adapters.web.subscriptions import Subscribed, show_subscription
from bot.adapters.web.usage import UNANSWERED, Usage, list_midnights, measure_usage
from bot.adapters.web.versions import Version, list_versions
from bot.app import App
from bot.digests.book import list_subscriptions
from bot.replies.speaker import Speaker

LISTED = 100
UNKNOWN_WORDS = audit.c.body.contains('"unknown":["')  # it had to ask back, and a synonym would have spared that


class Trace(Frozen):
    record: Record
    read_as: str | None


class Overview(Frozen):
    """Each list of turns has the latest 100."""

    model: str
    timezone: str
    local: bool  # the chat page is on offer
    usage: Usage
    unanswered: list[Trace]
    bad_votes: list[Trace]
    traces: list[Trace]
    subscriptions: list[Subscribed]
    versions: list[Version]
    model_problem: str | None  # why the newest version is not in use


def _sees_everything(person: Person, access: Access) -> bool:
    with suppress(Refusal):
        rights = rights_of(person, access)
        return not (rights.rows or rights.hide)
    return False


def steward_routes(app: App) -> APIRouter:
    routes = APIRouter(tags=["Stewards"])

    @routes.get("/steward")
    async def read_overview(caller: Admitted, days: Annotated[int, Query(ge=1, le=90)] = 7) -> Overview:
        """Only for the model's stewards, and the holder of this machine's token."""
        edition = app.agent.edition
        model = edition.model
        if not (caller.local or caller.person.is_among(model.access.stewards)):
            raise HTTPException(403, "This is only for those listed under access.stewards in the semantic model.")
        if not (caller.local or _sees_everything(caller.person, model.access)):
            raise HTTPException(403, "This page shows everyone's questions, so it needs a role with no rows or hide.")
        language = app.desk.guess_language("", caller.person)
        midnights = list_midnights(utc_now().astimezone(ZoneInfo(model.timezone)), days)

        def trace(record: Record) -> Trace:
            read_as = None
            with suppress(LookupError):  # it names something that the model no longer has
                read_as = record.plan and Speaker(model, edition.calendar(record.now), language)(record.plan)
            return Trace(record=record, read_as=read_as)

        async def traces(*conditions: ColumnElement[bool]) -> list[Trace]:
            return list(map(trace, await read_records(app.database, *conditions, limit=LISTED)))

        speaker = Speaker(model, edition.calendar(app.clock()), language)
        lately = audit.c.at >= midnights[0]
        voted_down = select(votes.c.turn).where(~votes.c.helpful, votes.c.at >= midnights[0])
        versions, problem = await list_versions(app)
        return Overview(
            model=model.name,
            timezone=model.timezone,
            local=caller.local,
            usage=await measure_usage(app.database, midnights),
            unanswered=await traces(lately, UNANSWERED | UNKNOWN_WORDS),
            bad_votes=await traces(audit.c.id.in_(voted_down)),
            traces=await traces(lately),
            subscriptions=[show_subscription(entry, speaker) for entry in await list_subscriptions(app.database)],
            versions=versions,
            model_problem=problem,
        )

    return routes
