"""Carries out what people ask of their subscriptions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from uuid import uuid4
from zoneinfo import ZoneInfo

from agent.access.audience import may_post
from agent.answer import Answer
from agent.intent import Command
from agent.phrase import say
from agent.refusal import Refusal
from agent.result import Result
from agent.schedule import Schedule
from agent.subscribing import COMMAND, Order, Timing
from agent.turn import Scope
from bot.adapters.platform import Platform
from bot.conversation import cards
from bot.conversation.desk import Desk
from bot.conversation.visit import Exchange
from bot.digests import book, proposals, settle, views
from bot.digests.choose import choose
from bot.digests.describe import name, plain
from bot.digests.subscription import Entry, State, Subscription
from bot.digests.unserved import decline_order
from bot.message import Place

MAX_EACH = 50
_STATES: dict[str, State] = {"pause": "paused", "resume": "active", "cancel": "cancelled"}


async def handle_order(
    desk: Desk, platforms: Mapping[str, Platform], command: Command, scope: Scope, exchange: Exchange
) -> Answer:
    if exchange.request.place.platform not in platforms:
        return await decline_order()
    order, now = Order.model_validate(command.args), desk.clock()
    if order.verb in ("approve", "reject"):
        return await proposals.decide(desk.database, order, exchange.request.asker, scope.edition.model, now)
    return await _Clerk(desk, order, scope, exchange, now).act()


@dataclass(frozen=True)
class _Clerk:
    desk: Desk
    order: Order
    scope: Scope
    exchange: Exchange
    now: datetime

    @property
    def here(self) -> Place:
        return self.exchange.request.place

    async def act(self) -> Answer:
        order, request = self.order, self.exchange.request
        mine = await book.list_subscriptions(self.desk.database, request.asker, cancelled=True)
        mine = [entry for entry in mine if entry.subscription.place.platform == self.here.platform]
        live = [entry for entry in mine if entry.state != "cancelled"]
        if order.verb == "create":
            return await self._create(live, 1 + max((entry.subscription.number for entry in mine), default=0))
        if order.verb == "list" and not order.id:
            return views.show_list(live, self.here)
        entries = await choose(self.desk.database, order, live, request, self.scope.edition.model)
        if order.verb == "resume" and entries[0].state == "cancelled":
            _check_room(live)
        answers = [await self._change(entry) for entry in entries]
        return (
            answers[0] if len(answers) == 1 else Answer("answered", "command", tuple(each.says[0] for each in answers))
        )

    async def _create(self, live: list[Entry], number: int) -> Answer:
        order, asker, model = self.order, self.exchange.request.asker, self.scope.edition.model
        if not order.plans:
            order = await self._continue_order()
            return await replace(self, order=order)._create(live, number)
        if not (order.timing.every or order.trigger):
            settle.ask_when(order)
        blank = Subscription(
            number=number,
            owner=asker.id,
            owner_email=asker.email,
            place=await self._destination(),
            language=self.scope.context.language,
            plans=(),
            schedule=Schedule(every="hour", timezone=_known_zone(asker.timezone) or model.timezone),
            origin=self.here.chat_id if self.here.thread else None,
        )
        it = await settle.apply(order, blank, self.scope)
        for entry in live:
            if entry.subscription.but(number=number, origin=it.origin) == it:
                return views.show("exists", entry, self.here)
        _check_room(live)
        entry = Entry(uuid4().hex, it, next_run=self._first_run(it))
        self.exchange.writes.append(book.add(self.desk.database, entry, self.now))
        notes = [say("subscribe.note_alert")] if it.trigger else []
        notes += [] if self._all_may_read(it) else [say("subscribe.note_private")]
        return views.show("created", entry, self.here, notes)

    async def _continue_order(self) -> Order:
        """A schedule typed in reply to "When should I send it?"."""
        card = await self.desk.cards.latest(self.here, self.exchange.request.asker.id)
        asked = card.choices[0].intent if card and card.question else None
        if not (card and isinstance(asked, Command) and asked.name == COMMAND and asked.args.get("plans")):
            raise Refusal(say("subscribe.what"))
        self.exchange.writes.append(cards.use_up(card))
        return Order.model_validate(asked.args).but(timing=self.order.timing)

    def _all_may_read(self, it: Subscription) -> bool:
        """As things stand. It is checked again at each run."""
        results = tuple(Answer("answered", result=Result(plan, "", (), [])) for plan in it.plans)
        audience = None if it.place.direct else self.exchange.request.audience
        return may_post(Answer("answered", sections=results), self.scope.rights, audience, self.scope.edition.model)

    async def _change(self, entry: Entry) -> Answer:
        verb, it = self.order.verb, entry.subscription
        if it.declared and (verb in ("edit", "cancel") or entry.state == "cancelled"):
            raise Refusal(say("subscribe.declared", name=name(it)))
        if verb == "list" or (entry.state == "cancelled" and verb != "resume"):
            return views.show("cancelled" if entry.state == "cancelled" else "shown", entry, self.here)
        if verb == "edit":
            return await self._edit(entry)
        if verb == "send":
            self.exchange.writes.append(book.change(entry.id, self.now, requested=True))
            return Answer("answered", "command", (say(f"subscribe.sending_{it.kind}", name=name(it)),))
        state = _STATES[verb]
        if state != entry.state:
            self.exchange.writes.append(book.set_state(entry, state, self.now))
            entry = replace(
                entry, state=state, next_run=it.schedule.next_after(self.now) if state == "active" else None
            )
        if it.owner != self.exchange.request.asker.id:  # a steward may stop it without the right to read it
            return Answer("answered", "command", (say(f"subscribe.{state}", name=name(it)),))
        return views.show(state, entry, self.here)

    async def _edit(self, entry: Entry) -> Answer:
        order, old = self.order, entry.subscription
        if not (order.timing != Timing() or order.trigger or order.plans or order.without or order.to):
            return views.show_edits(entry, self.here)
        new = await settle.apply(order, old, self.scope)
        new = new.but(place=await self._destination()) if order.to else new
        columns: dict[str, object] = {"body": new.model_dump_json()}
        if entry.state == "active" and (new.schedule, new.trigger) != (old.schedule, old.trigger):
            entry = replace(entry, next_run=self._first_run(new))
            columns["next_run"] = entry.next_run
        if new.trigger != old.trigger:
            columns["progress"] = entry.progress.but(breaches=frozenset()).model_dump_json()
        self.exchange.writes.append(book.change(entry.id, self.now, **columns))
        return views.show("edited", replace(entry, subscription=new), self.here)

    async def _destination(self) -> Place:
        find_direct_place = self.exchange.request.find_direct_place
        if find_direct_place and (self.order.to == "me" or self.here.direct):
            return await find_direct_place()
        return Place(platform=self.here.platform, channel=self.here.channel)

    def _first_run(self, it: Subscription) -> datetime:
        zone = ZoneInfo(it.schedule.timezone)
        if self.order.timing.from_tomorrow:
            midnight = datetime.combine(self.now.astimezone(zone).date() + timedelta(days=1), time(), zone)
            return it.schedule.next_after(midnight - timedelta(seconds=1))
        return self.now if it.trigger and it.schedule.every == "hour" else it.schedule.next_after(self.now)


def _check_room(live: list[Entry]) -> None:
    if len(live) >= MAX_EACH:
        raise Refusal(say("subscribe.too_many", limit=plain(MAX_EACH)))


def _known_zone(name: str | None) -> str | None:
    try:
        return name and ZoneInfo(name).key
    except (KeyError, ValueError):
        return None
