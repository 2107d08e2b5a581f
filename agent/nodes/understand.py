"""From words to an intent."""

from collections.abc import Callable
from dataclasses import replace

from agent.analysis.reader import read_analysis
from agent.answer import unanswered
from agent.intent import Describe, Reading, Reword, Understood, Unsure
from agent.state import State, Work, recall
from agent.understand import grammar
from agent.understand.context import Context
from agent.understand.inquiry import read_inquiry
from agent.understand.requests import read_request
from agent.understand.subscriptions import read_subscription
from agent.values.search import search_values

# Each takes the messages that are its own and passes on the rest, which are the grammar's.
READERS: tuple[Callable[[str, Context], Reading | None], ...] = (
    read_subscription,
    read_request,
    read_inquiry,
    read_analysis,
)


async def understand(state: State, work: Work) -> State:
    turn, context = work.turn, state["scope"].context
    intent = turn.intent or Reword(text=turn.text)
    if not isinstance(intent, Reword):
        return {"understood": Understood(intent)}
    context = replace(context, settled={**context.settled, **intent.settled})
    special = _read_special(intent.text, context)
    reading = special or grammar.read(intent.text, context)
    is_aside = turn.overheard and isinstance(reading, Unsure) and reading.chatter
    if state["scope"].view.values.unlisted and not is_aside:
        search = await search_values(intent.text, context, state["scope"], failed=isinstance(reading, Unsure))
        if search.context is not context:
            context, special = search.context, _read_special(intent.text, search.context)
            reading = special or grammar.read(intent.text, context)
        reading = search.qualify(reading)
    if turn.overheard and not _is_for_the_bot(reading, turn.text, recall(state).asker == turn.asker.id):
        return {"answer": None}
    if work.services.planner and not special and isinstance(reading, Unsure) and reading.unknown:
        return {"stuck": (intent.text, context, reading)}
    return {"answer": unanswered(reading)} if isinstance(reading, Unsure) else {"understood": reading}


def _read_special(text: str, context: Context) -> Reading | None:
    return next(filter(None, (reader(text, context) for reader in READERS)), None)


def _is_for_the_bot(reading: Reading, text: str, from_last_asker: bool) -> bool:
    if isinstance(reading, Understood):
        return reading.intent != Describe(topic="help")  # a greeting is for the people in the thread
    if reading.unknown:
        return not reading.chatter and from_last_asker and text.rstrip().endswith(("?", "？"))
    return not reading.chatter or (from_last_asker and bool(reading.options))
