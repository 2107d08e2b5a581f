"""The one way from a request to a reply, whichever interface it came by."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from time import perf_counter
from weakref import WeakValueDictionary

from sqlalchemy import Executable

from agent import audit
from agent.access.audience import fit_audience
from agent.access.mask import is_personal
from agent.agent import Agent, Response
from agent.answer import Answer
from agent.frozen import Language
from agent.graph import FAILURES, explain_failure
from agent.intent import Analyse, Command, Query, RawSql
from agent.person import Person
from agent.phrase import say
from agent.refusal import Refusal
from agent.semantic.model import Model
from agent.store.database import Database
from agent.turn import Turn
from agent.understand.picks import pick
from agent.understand.text import language_of
from bot.conversation import cards
from bot.conversation.cards import Card, Cards, Choice
from bot.conversation.preferences import Preferences, Preferred
from bot.conversation.record import to_record
from bot.conversation.visit import CommandHandler, Exchange, Request
from bot.conversation.votes import Votes, offer_votes
from bot.message import Place
from bot.replies.compose import compose
from bot.replies.reply import Reply
from bot.replies.speaker import Speaker
from bot.replies.tools import offer_tools

NOTHING = Model(name="")  # what someone with no rights is spoken to about


class Desk:
    def __init__(self, agent: Agent, database: Database, secret: str, clock: Callable[[], datetime]) -> None:
        self.agent, self.database, self.clock = agent, database, clock
        self.cards = Cards(database, secret)
        self.preferences = Preferences(database)
        self.votes = Votes(database)
        self.commands: dict[str, CommandHandler] = {"preferences": self.preferences.command, "vote": self.votes}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def converse(self, request: Request) -> Exchange:
        """For callers that wait for their reply, and so need no inbox or outbox."""
        async with self._turns.setdefault(request.place.chat_id, asyncio.Lock()):
            exchange = await self.take(request)
            if exchange.writes:
                async with self.database.begin() as connection:
                    for statement in exchange.writes:
                        await connection.execute(statement)
            return exchange

    async def take(self, request: Request) -> Exchange:
        began, exchange = perf_counter(), Exchange(request, request.place)

        def record() -> Executable:
            ms = (perf_counter() - began) * 1000
            return audit.save(to_record(exchange, self.agent.edition.model, self.clock(), ms))

        try:
            await self._answer(exchange)
        except (Exception, asyncio.CancelledError):
            with suppress(Exception):  # the first fault is the one to report
                await self.database.execute(record())
            raise
        if exchange.answer:  # people talking to each other leave no record
            exchange.writes.append(record())
        return exchange

    async def _answer(self, exchange: Exchange) -> None:
        request = exchange.request
        preferred = await self.preferences.of(request.asker)
        request = replace(request, asker=replace(request.asker, timezone=preferred.timezone or request.asker.timezone))
        exchange.request = request
        try:
            card, choice = await self._find_choice(request)
        except Refusal as refusal:
            exchange.answer = explain_failure(refusal)
            exchange.reply = compose(exchange.answer, self.speaker(self.guess_language("", request.asker)), "")
            return
        exchange.chosen = choice is not None
        if card and choice and card.question:
            exchange.writes.append(cards.use_up(card))
            exchange.settled = Reply(language=card.language, headline=card.question, lines=(f"✓ {choice.label}",))

        response = await self.agent.respond(self._turn(request, card, choice, preferred), request.on_step)
        response = exchange.response = await self._carry_out(response, exchange)
        if response.answer:
            await self._reply(response.answer, response, exchange)

    def speaker(self, language: Language) -> Speaker:
        """For words that hold no data."""
        return Speaker(NOTHING, self.agent.edition.calendar(self.clock()), language)

    def guess_language(self, text: str, person: Person | None = None) -> Language:
        return language_of(text) or (person and person.language) or self.agent.services.language

    def present(
        self,
        answer: Answer,
        speaker: Speaker,
        place: Place,
        asker: str,
        checkpoint: str | None = None,
        turn: str | None = None,
    ) -> tuple[Reply, Card | None]:
        """An answer's reply, and the card that must be saved for its buttons to work. Votes need a `turn`."""
        reply = compose(answer, speaker, self.agent.edition.warehouse.dialect)
        asks = answer.status == "clarify"
        tools = (
            *offer_tools(answer, speaker.language, reachable=place.reachable),
            *(offer_votes(answer, turn) if turn else ()),
        )
        offered = {"choice" if asks else "next": answer.options, "tool": tools}
        choices = tuple(
            Choice(label=speaker.sentence(option.label), intent=option.intent, kind=kind, words=option.words)
            for kind, options in offered.items()
            for option in options
            if asks or not is_personal(option.intent, speaker.model)
        )
        if not choices:
            return reply, None
        question = reply.headline if asks else None
        card = Card(
            place=place,
            asker=asker,
            language=speaker.language,
            choices=choices,
            question=question,
            checkpoint=checkpoint,
        )
        return reply.model_copy(update={"buttons": self.cards.buttons(card)}), card

    async def _find_choice(self, request: Request) -> tuple[Card | None, Choice | None]:
        if request.button is not None:
            return await self.cards.clicked(request.button, request.place, request.asker.id)
        card = None if request.intent else await self.cards.latest(request.place, request.asker.id)
        options = [choice for choice in card.choices if choice.kind != "tool"] if card else []
        at = request.choice
        if at is not None and not 0 <= at < len(options):
            raise Refusal(say("card.no_such_choice"))
        if at is None and card and card.question:
            at = pick(request.text, [(option.label, *option.words) for option in options])
        return (None, None) if at is None else (card, options[at])

    def _turn(self, request: Request, card: Card | None, choice: Choice | None, preferred: Preferred) -> Turn:
        return Turn(
            request.place.chat_id,
            request.asker,
            self.clock(),
            text=request.text,
            intent=choice.intent if choice else request.intent,
            language=preferred.language or (card.language if card else None),
            settled=preferred.settled,
            audience=request.audience,
            overheard=request.overheard and not choice,
            lapses=request.place.direct and not request.place.thread,
            seed=request.seed,
            checkpoint=request.checkpoint,
            asked_at=card.checkpoint if card and card.question else None,
        )

    async def _carry_out(self, response: Response, exchange: Exchange) -> Response:
        command, scope = response.answer and response.answer.intent, response.scope
        if not (isinstance(command, Command) and scope):
            return response
        try:
            if command.name not in self.commands:
                raise Refusal(say("command.unknown"))
            answer = await self.commands[command.name](command, scope, exchange)
        except FAILURES as failure:
            answer = explain_failure(failure)
        request = exchange.request
        answer, private = fit_audience(answer, scope.rights, request.audience, scope.edition.model, request.text)
        return replace(response, answer=answer, private=private)

    async def _reply(self, answer: Answer, response: Response, exchange: Exchange) -> None:
        request, scope = exchange.request, response.scope
        speaker = (
            Speaker(scope.view.model, scope.calendar, response.language) if scope else self.speaker(response.language)
        )
        if response.private:
            assert request.find_direct_place is not None
            exchange.place = await request.find_direct_place()
            answer = replace(answer, notes=(*answer.notes, say("audience.how", channel=request.place.channel)))
        waiting_at = response.checkpoint if response.waiting else None
        arguments = (answer, speaker, exchange.place, request.asker.id, waiting_at, request.id)
        is_file = isinstance(answer.intent, Query | RawSql | Analyse) and answer.intent.show in ("csv", "xlsx")
        exchange.reply, card = (
            await asyncio.to_thread(self.present, *arguments) if is_file else self.present(*arguments)
        )
        exchange.answer = answer
        if card:
            exchange.writes.append(cards.save(card))
