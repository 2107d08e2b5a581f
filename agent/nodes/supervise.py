"""Who asks, in which language, and what they may see."""

from datetime import timedelta

from agent.access.rights import rights_of
from agent.compiler.validate import has_names_of
from agent.frozen import Language
from agent.plan import Plan
from agent.state import Memory, Services, State, Work, recall
from agent.turn import Scope, Turn
from agent.understand.context import Context
from agent.understand.text import language_of

IDLE_EXPIRY = timedelta(hours=2)


async def supervise(state: State, work: Work) -> State:
    return {"scope": await open_scope(work, recall(state))}


async def open_scope(work: Work, memory: Memory) -> Scope:
    turn, edition = work.turn, work.edition
    rights = rights_of(turn.asker, edition.model.access)
    calendar = edition.calendar(turn.now)
    view = await edition.view(rights)
    language = pick_language(turn, memory, work.services)
    channel = edition.model.access.channels.get(turn.audience.channel) if turn.audience else None
    last, domain = _last_plan(turn, memory), channel.domain if channel else None
    last = last if last and has_names_of(last, view.model) else None
    method = memory.method if last and not turn.seed else None
    context = Context(view.model, view.lexicon, calendar, language, last, domain, turn.settled, method)
    return Scope(edition, rights, view, context, work.services.wording(view.model, calendar, language))


def pick_language(turn: Turn, memory: Memory, services: Services) -> Language:
    return turn.language or language_of(turn.text) or memory.language or turn.asker.language or services.language


def _last_plan(turn: Turn, memory: Memory) -> Plan | None:
    if turn.seed:
        return turn.seed
    lapsed = turn.lapses and memory.at is not None and turn.now - memory.at > IDLE_EXPIRY
    return None if lapsed or (memory.private and memory.asker != turn.asker.id) else memory.plan
