"""Says what the result shows, and what might be asked next."""

from dataclasses import replace

from agent.analysis.pace import add_pace
from agent.insights import conclude
from agent.phrase import say
from agent.state import State, Work
from agent.suggest import suggest_next


async def explain(state: State, work: Work) -> State:
    draft, scope = state["draft"], state["scope"]
    assert draft.result is not None
    says = tuple(conclude(draft.result, scope.calendar, draft.change))
    planner = work.services.planner
    if planner and (prose := await planner.comment(draft.result, scope, work.tab)):
        says = (*says, say("planner.prose", text=prose))
    return {"answer": await add_pace(replace(draft, says=says, options=suggest_next(draft.result, scope)), scope)}
