"""What a subscription is to hold: the words that are left, read by the grammar."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from agent.intent import Option, Query, Reading, Reword, Understood, Unsure
from agent.phrase import Phrase, say
from agent.plan import Plan
from agent.subscribing import Order
from agent.understand import grammar
from agent.understand.context import Context

Fill = Callable[[tuple[Plan, ...]], Order]

_ITEMS = re.compile("[;；]")


def read_content(rest: str, whole: str, context: Context, fill: Fill) -> Reading:
    """A doubt about the content stays a doubt about the subscription: no option may turn it into one answer."""
    fresh, parts = replace(context, last=None), [part for part in _ITEMS.split(rest) if part.strip()]
    plans: list[Plan] = []
    notes: list[Phrase] = []
    for part in parts:
        reading = grammar.read(part, fresh)
        if isinstance(reading, Unsure):
            if reading.chatter:
                return Unsure(say("subscribe.unread", words=part.strip()))
            return Unsure(
                reading.reason, tuple(_rewrap(reading.options, whole, fresh, fill if len(parts) == 1 else None))
            )
        if not (isinstance(reading.intent, Query) and reading.intent.show in ("answer", "table")):
            return Unsure(say("subscribe.unread", words=part.strip()))
        plans.append(reading.intent.plan)
        notes += reading.notes
    return Understood(fill(tuple(plans)).command(), tuple(notes))


def _rewrap(options: tuple[Option, ...], whole: str, context: Context, fill: Fill | None) -> Iterator[Option]:
    for option in options:
        intent = option.intent
        if isinstance(intent, Reword) and intent.settled:
            yield replace(option, intent=Reword(text=whole, settled=intent.settled))
            continue
        if isinstance(intent, Reword) and isinstance(reading := grammar.read(intent.text, context), Understood):
            intent = reading.intent
        if isinstance(intent, Query) and fill:
            yield replace(option, intent=fill((intent.plan,)).command())
