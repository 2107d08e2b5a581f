"""Which subscriptions an order is about, and whether its sender may touch them."""

from sqlalchemy import select

from agent.person import Person
from agent.phrase import say
from agent.refusal import Refusal
from agent.semantic.model import Model
from agent.store.database import Database
from agent.store.tables.delivery import outbox
from agent.subscribing import Order
from bot.conversation.visit import Request
from bot.delivery.outbox import channel_of
from bot.digests import book, views
from bot.digests.keys import read_key
from bot.digests.subscription import Entry, Subscription


async def choose(database: Database, order: Order, mine: list[Entry], request: Request, model: Model) -> list[Entry]:
    """Never empty. With several to choose from, it asks."""
    pointed = order.id or (None if order.number or order.all or order.about else await _posted_here(database, request))
    if pointed:
        entry = await book.find_subscription(database, pointed)
        if entry is None:
            raise Refusal(say("subscribe.no_such"))
        if order.id or _fits(entry.subscription, order):
            _check_right(entry, order, request.asker, model)
            return [entry]
    fitting = [entry for entry in mine if _fits(entry.subscription, order)]
    if not fitting:
        raise Refusal(say("subscribe.no_such" if mine else "subscribe.none"))
    if order.all and order.verb != "edit":
        return [entry for entry in fitting if not entry.subscription.declared] or fitting
    from_here = [entry for entry in fitting if entry.subscription.origin == request.place.chat_id]
    if order.verb in ("pause", "resume"):
        fitting = [entry for entry in fitting if (entry.state == "active") == (order.verb == "pause")] or fitting
    if len(from_here) == 1 or (len(fitting) == 1 and not (order.vague and order.verb == "cancel")):
        return from_here if len(from_here) == 1 else fitting
    raise Refusal(say("subscribe.which"), *(views.pick(entry, order) for entry in fitting[: views.MAX_BUTTONS]))


def _fits(it: Subscription, order: Order) -> bool:
    about = order.about
    holds = about is None or any(
        set(about.measures) <= set(plan.measures)
        and set(about.where) <= set(plan.where)
        and set(about.groups) <= set(plan.groups)
        for plan in it.plans
    )
    on_time = order.cadence in (None, it.schedule.span)
    return holds and on_time and order.number in (None, it.number) and order.kind in (None, it.kind)


def _check_right(entry: Entry, order: Order, asker: Person, model: Model) -> None:
    stops = order.verb in ("pause", "cancel") or (order.verb == "resume" and entry.subscription.declared)
    if not (asker.is_among((entry.subscription.owner,)) or (stops and asker.is_among(model.access.stewards))):
        raise Refusal(say("subscribe.not_yours"))


async def _posted_here(database: Database, request: Request) -> str | None:
    """The subscription whose post opens this thread."""
    place, post = request.place, outbox.c
    if not place.thread:
        return None
    rows = await database.fetch(
        select(post.key).where(post.channel == channel_of(place), post.message_id == place.thread)
    )
    key = read_key(rows[0].key) if rows else None
    return key and key.id
