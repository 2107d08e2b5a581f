"""Suggestions for the model, put to its stewards with buttons."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from pathlib import Path

import structlog

from agent.access.audience import Audience, may_post
from agent.access.rights import Rights
from agent.answer import Answer
from agent.intent import Command, Option
from agent.phrase import say
from agent.planner.amend import approve
from agent.planner.candidates import Candidates, Waiting
from agent.refusal import Refusal
from agent.semantic.load import ModelError
from agent.store.tables.planner import candidates
from agent.turn import Scope
from bot.adapters.platform import Platform
from bot.conversation import cards
from bot.conversation.desk import Desk
from bot.conversation.handler import listeners
from bot.conversation.visit import Exchange
from bot.delivery.job import Send
from bot.delivery.outbox import Outbox
from bot.message import Place
from bot.replies.speaker import Speaker

log = structlog.get_logger()

PER_ROUND = 5


class Review:
    """Handles the `review` command. With no folder, as for the demo company, nothing can be approved."""

    def __init__(self, desk: Desk, folder: str | None) -> None:
        self._desk, self._folder = desk, folder
        self._candidates = Candidates(desk.database)
        self._writing = asyncio.Lock()

    async def __call__(self, command: Command, scope: Scope, exchange: Exchange) -> Answer:
        model = scope.edition.model
        if not exchange.request.asker.is_among(model.access.stewards):
            raise Refusal(say("review.not_steward"))
        async with self._writing:
            waiting = await self._candidates.find(model, str(command.args.get("id")))
            if waiting is None:
                raise Refusal(say("review.gone"))
            approved = command.args.get("approve") is True
            if approved:
                await self._write(waiting)
            await self._candidates.settle(waiting.id, "approved" if approved else "rejected")
        return Answer("answered", "command", (say("review.approved" if approved else "review.rejected"),))

    async def announce(self, platforms: Mapping[str, Platform], outbox: Outbox) -> None:
        """One that not all of the channel may see waits for `threadcount review`."""
        desk, edition = self._desk, self._desk.agent.edition
        channel = edition.model.access.steward_channel
        fresh = await self._candidates.waiting(edition.model, ~candidates.c.announced) if channel else []
        if not (channel and fresh):
            return
        speaker = Speaker(edition.model, edition.calendar(desk.clock()), desk.agent.services.language)
        async for place, audience in _find_channel(channel, platforms):
            for waiting in fresh[:PER_ROUND]:
                answer = Answer(
                    "answered", "command", (waiting.candidate.describe(edition.model),), options=_offer(waiting)
                )
                reply, card = desk.present(answer, speaker, place, "")
                claim = candidates.update().where(candidates.c.id == waiting.id, ~candidates.c.announced)
                async with desk.database.begin() as transaction:
                    mine = (await transaction.execute(claim.values(announced=True))).rowcount
                    if mine and card and may_post(answer, Rights(), audience, edition.model):
                        await transaction.execute(cards.save(card))
                        await outbox.enqueue(transaction, f"review:{card.id}", Send(place=place, reply=reply))

    async def _write(self, waiting: Waiting) -> None:
        if self._folder is None:
            raise Refusal(say("review.failed"))
        try:
            await asyncio.to_thread(approve, waiting.candidate, Path(self._folder))
        except ModelError as error:
            log.warning("a suggestion could not be written", cause=str(error))
            raise Refusal(say("review.failed")) from None


def _offer(waiting: Waiting) -> tuple[Option, ...]:
    choices = {"review.approve": True, "review.reject": False}
    return tuple(
        Option(say(key), Command(name="review", args={"id": waiting.id, "approve": it})) for key, it in choices.items()
    )


async def _find_channel(channel: str, platforms: Mapping[str, Platform]) -> AsyncIterator[tuple[Place, Audience]]:
    """On whichever platform knows it."""
    for name, platform in platforms.items():
        place = Place(platform=name, channel=channel)
        if (audience := await listeners(platform, place)) and audience.readers is not None:
            yield place, audience
