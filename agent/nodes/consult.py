"""What the grammar could not read goes to the language model, if there is one."""

from agent.answer import unanswered
from agent.intent import Unsure
from agent.state import State, Work


async def consult(state: State, work: Work) -> State:
    planner, (text, context, unsure) = work.services.planner, state["stuck"]
    assert planner is not None
    reading = await planner.read(text, context, unsure, state["scope"], work.tab)
    return {"answer": unanswered(reading)} if isinstance(reading, Unsure) else {"understood": reading}
