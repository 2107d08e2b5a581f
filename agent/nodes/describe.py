"""Answers that come from the model alone."""

from agent.help import introduce
from agent.state import State, Work


async def describe(state: State, work: Work) -> State:
    return {"answer": introduce(state["scope"])}
