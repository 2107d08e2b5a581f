"""Who may see the answer, what the thread remembers of it, and the wait for a click."""

from dataclasses import replace

from langgraph.types import interrupt

from agent.access.audience import fit_audience
from agent.access.mask import is_personal
from agent.access.needs import find_needs
from agent.answer import Answer
from agent.intent import Analyse, Query, RawSql
from agent.nodes.supervise import pick_language
from agent.phrase import say
from agent.semantic.model import Model
from agent.state import Memory, State, Work, recall


async def disclose(state: State, work: Work) -> State:
    turn, answer, scope, memory = work.turn, state["answer"], state.get("scope"), recall(state)
    if turn.seed:
        memory = Memory(plan=turn.seed, at=turn.now, language=memory.language)
    if answer is None:
        return {"memory": memory.model_dump_json()}
    model = work.edition.model
    answer, private = fit_audience(answer, scope.rights if scope else None, turn.audience, model, turn.text)
    if scope and scope.rights.rows and _shows_rows_without_a_footer(answer, model):
        answer = replace(answer, notes=(*answer.notes, say("reply.restricted")))
    if answer.status == "answered" and isinstance(answer.intent, Query | Analyse | RawSql):
        plan = None if isinstance(answer.intent, RawSql) else answer.intent.plan
        if plan and is_personal(plan, model):
            plan, answer = None, replace(answer, notes=(*answer.notes, say("access.not_kept")))
        method = answer.intent.method if isinstance(answer.intent, Analyse) else None
        memory = Memory(plan=plan, method=method, asker=turn.asker.id, private=private, at=turn.now)
    memory = memory.model_copy(update={"language": pick_language(turn, recall(state), work.services)})
    return {"answer": answer, "private": private, "memory": memory.model_dump_json()}


def _shows_rows_without_a_footer(answer: Answer, model: Model) -> bool:
    return not (answer.result or answer.sections) and bool(answer.sources or find_needs(answer.says, model).rows)


async def clarify(state: State, work: Work) -> State:
    """The choice comes with the turn that resumes it, since a resume value would be stored unmasked."""
    interrupt("clarify")
    return {}
