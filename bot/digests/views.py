"""The cards that show subscriptions to their owner."""

from collections.abc import Iterator, Sequence

from agent.answer import Answer
from agent.intent import Option
from agent.phrase import Phrase, say
from agent.subscribing import Order, Verb
from bot.digests.describe import Moment, content, name, plain
from bot.digests.settle import USUAL_TIMINGS
from bot.digests.subscription import Entry
from bot.message import Place

MAX_BUTTONS = 12


def button(verb: Verb, entry: Entry) -> Option:
    label = "check" if verb == "send" and entry.subscription.trigger else verb
    return Option(say(f"subscribe.button.{label}"), Order(verb=verb, id=entry.id).command())


def pick(entry: Entry, order: Order) -> Option:
    it = entry.subscription
    label = say("subscribe.pick", name=name(it), content=content(it))
    return Option(label, order.but(id=entry.id).command())


def show(headline: str, entry: Entry, here: Place, notes: Sequence[Phrase] = ()) -> Answer:
    it = entry.subscription
    says = (say(f"subscribe.{headline}", name=name(it)), *_details(entry, here))
    if entry.state == "cancelled":
        undo = Option(say("subscribe.button.undo"), Order(verb="resume", id=entry.id).command())
        return Answer("answered", "command", says[:2], options=(undo,))
    verbs: list[Verb] = ["send", "pause" if entry.state == "active" else "resume"]
    verbs += [] if it.declared else ["edit", "cancel"]
    return Answer("answered", "command", says, notes=tuple(notes), options=tuple(button(verb, entry) for verb in verbs))


def show_edits(entry: Entry, here: Place) -> Answer:
    it, order = entry.subscription, Order(verb="edit", id=entry.id)
    schedules = [(timing, timing.over(it.schedule)) for timing in USUAL_TIMINGS if not it.trigger]
    options = [
        Option(say("plan", plan=new), order.but(timing=timing).command())
        for timing, new in schedules
        if new != it.schedule
    ]
    if not it.place.direct:
        options.append(Option(say("subscribe.button.to_me"), order.but(to="me").command()))
    if not here.direct and here.channel != it.place.channel:
        options.append(Option(say("subscribe.button.to_here"), order.but(to="here").command()))
    says = (say("subscribe.editing", name=name(it)), say(f"subscribe.edit_{it.kind}", number=plain(it.number)))
    return Answer("answered", "command", says, options=tuple(options))


def show_list(entries: Sequence[Entry], here: Place) -> Answer:
    if not entries:
        return Answer("answered", "command", (say("subscribe.none"), say("subscribe.how")))
    lines = [
        say(
            "subscribe.line",
            name=name(it),
            parts=[content(it), it.schedule, _destination(it.place, here), _standing(entry)],
        )
        for entry in entries
        for it in [entry.subscription]
    ]
    options = [
        Option(say("plan", plan=name(entry.subscription)), Order(verb="list", id=entry.id).command())
        for entry in entries[:MAX_BUTTONS]
    ]
    return Answer("answered", "command", (say("subscribe.yours"), *lines), options=tuple(options))


def _details(entry: Entry, here: Place) -> Iterator[Phrase]:
    it = entry.subscription
    yield say(f"subscribe.content_{it.kind}", content=content(it))
    yield say(f"subscribe.when_{it.kind}", schedule=it.schedule, zone=plain(it.schedule.timezone))
    yield say("subscribe.to", place=_destination(it.place, here))
    yield _standing(entry)


def _destination(place: Place, here: Place) -> Phrase:
    if place.direct:
        return say("subscribe.to_you")
    return (
        say("subscribe.to_here")
        if place.channel == here.channel
        else say("subscribe.to_channel", id=plain(place.channel))
    )


def _standing(entry: Entry) -> Phrase:
    if entry.next_run is None:
        return say("subscribe.is_paused")
    moment = Moment(at=entry.next_run, timezone=entry.subscription.schedule.timezone)
    return say("subscribe.next_broken" if entry.problem else "subscribe.next", moment=moment)
