"""A chat platform's message, taken to the desk: who sent it, who is listening, and where the reply goes."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from functools import partial

import structlog

from agent.access.audience import Audience
from agent.access.mask import is_personal
from agent.frozen import Language
from agent.intent import Analyse, Query, RawSql
from agent.phrase import say
from agent.plan import Plan
from agent.refusal import Refusal
from bot.adapters.platform import Platform, PlatformError, TryAgain
from bot.conversation.desk import Desk
from bot.conversation.visit import Exchange, Request
from bot.delivery.job import Job, Notice, Outcome, Send
from bot.message import Message, Place
from bot.replies.reply import Button, Reply

log = structlog.get_logger()

CANCEL_LIFE = timedelta(hours=1)
NO_CHECKPOINT = "none"  # names none, so that a first turn that was never committed leaves no trace


class ChatHandler:
    def __init__(self, desk: Desk, platforms: Mapping[str, Platform]) -> None:
        self._desk, self._platforms = desk, platforms

    async def handle(self, job: Job) -> Outcome:
        message = job.message
        if not message.addressed and message.mentions_others:
            return Outcome()
        platform = self._platforms[message.place.platform]
        try:
            asker, audience = await asyncio.gather(platform.person(message.sender), listeners(platform, message.place))
        except TryAgain:
            raise
        except PlatformError as error:
            log.warning("could not identify a sender", cause=str(error))
            return self._tell(message, "access.lookup_failed") if message.addressed else Outcome()
        request = Request(
            message.place,
            asker,
            text=message.text or "help",  # a bare mention
            button=message.button,
            audience=audience,
            find_direct_place=partial(platform.direct_place, message.sender),
            overheard=not message.addressed,
            seed=job.seed,
            checkpoint=job.checkpoint or NO_CHECKPOINT,
        )
        try:
            return self._outcome(await self._desk.take(request), message)
        except TryAgain:
            raise
        except PlatformError:
            return self._tell(message, "audience.no_direct")

    def notice(self, message: Message, kind: Notice) -> Reply:
        language = self._desk.guess_language(message.text)
        reply = self._plain(f"notice.{kind}", language)
        if kind != "working":
            return reply
        token = self._desk.cards.sign({"cancel": message.key, "asker": message.sender}, CANCEL_LIFE)
        cancel = Button(label=self._desk.speaker(language)(say("notice.cancel")), value=token, kind="tool")
        return reply.model_copy(update={"buttons": (cancel,)})

    def cancels(self, click: Message) -> str | None:
        with suppress(Refusal):
            claims = self._desk.cards.verify(click.button or "")
            if claims.get("asker") == click.sender:
                return claims.get("cancel")
        return None

    def _outcome(self, exchange: Exchange, message: Message) -> Outcome:
        response, reply, sends = exchange.response, exchange.reply, []
        if exchange.settled and message.card:
            sends.append(Send(place=message.place, reply=exchange.settled, replaces=message.card))
        if reply and exchange.place != message.place:
            sends.append(Send(place=exchange.place, reply=reply, seed=_plan_to_carry(exchange)))
            reply = self._plain("audience.pointer", reply.language)
        if reply:
            sends.append(Send(place=message.place, reply=reply))
        return Outcome(
            (*sends, *exchange.sends),
            checkpoint=response.checkpoint if response else None,
            writes=tuple(exchange.writes),
            route=exchange.answer.route if exchange.answer else "",
            timings=tuple((node, ms / 1000) for node, ms in response.trace.ms.items()) if response else (),
        )

    def _plain(self, key: str, language: Language) -> Reply:
        return Reply(language=language, headline=self._desk.speaker(language)(say(key)))

    def _tell(self, message: Message, key: str) -> Outcome:
        return Outcome((Send(place=message.place, reply=self._plain(key, self._desk.guess_language(message.text))),))


async def listeners(platform: Platform, place: Place) -> Audience | None:
    """None in a direct chat."""
    if place.direct:
        return None
    try:
        return Audience(place.channel, await platform.readers(place))
    except PlatformError as error:
        log.warning("could not list a channel's readers", channel=place.channel, cause=str(error))
        return Audience(place.channel, None)


def _plan_to_carry(exchange: Exchange) -> Plan | None:
    """The plan that was answered, or else the one that an open question was a follow-up to."""
    intent, scope = exchange.answer and exchange.answer.intent, exchange.response and exchange.response.scope
    if isinstance(intent, Query | Analyse):
        return None if scope and is_personal(intent.plan, scope.view.model) else intent.plan
    if isinstance(intent, RawSql):
        return None
    return scope.context.last if scope else None
