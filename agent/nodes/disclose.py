"""Who may see the answer, what the thread remembers of it, and the wait for a click."""

from langgraph.types import interrupt
from pydantic import TypeAdapter

from agent.access.audience import may_post
from agent.intent import Analyse, Intent, Query
from agent.nodes.supervise import pick_language
from agent.state import Memory, State, Work, recall

INTENT: TypeAdapter[Intent] = TypeAdapter(Intent)


async def disclose(state: State, work: Work) -> State:
    turn, answer, scope, memory = work.turn, state["answer"], state.get("scope"), recall(state)
    if turn.seed:
        memory = Memory(plan=turn.seed, at=turn.now, language=memory.language)
    if answer is None:
        return {"memory": memory.model_dump_json()}
    private = not may_post(answer, scope.rights if scope else None, turn.audience, work.edition.model)
    if answer.status == "answered" and isinstance(answer.intent, Query | Analyse):
        memory = Memory(plan=answer.intent.plan, asker=turn.asker.id, private=private, at=turn.now)
    language = pick_language(turn, recall(state), work.services)
    return {"private": private, "memory": memory.model_copy(update={"language": language}).model_dump_json()}


async def clarify(state: State, work: Work) -> State:
    return {"picked": INTENT.validate_json(interrupt("clarify"))}
