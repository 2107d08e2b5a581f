import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from agent.store.checkpoints import Saver


class State(TypedDict):
    said: Annotated[list[str], operator.add]


def build(database):
    def reply(state):
        return {"said": [interrupt("which?") if state["said"][-1] == "unclear" else "ok"]}

    return StateGraph(State).add_node(reply).add_edge(START, "reply").compile(checkpointer=Saver(database))


def chat(name):
    return {"configurable": {"thread_id": name}}


async def test_an_interrupt_is_resumed_by_another_saver(database):
    asked = await build(database).ainvoke({"said": ["unclear"]}, chat("a"), durability="exit")
    assert asked["__interrupt__"][0].value == "which?"
    resumed = await build(database).ainvoke(Command(resume="this"), chat("a"), durability="exit")
    assert resumed == {"said": ["unclear", "this"]}


async def test_a_turn_runs_from_the_checkpoint_it_is_given(database):
    graph = build(database)
    await graph.ainvoke({"said": ["one"]}, chat("a"), durability="exit")
    committed = (await graph.aget_state(chat("a"))).config
    await graph.ainvoke({"said": ["never committed"]}, chat("a"), durability="exit")
    await graph.ainvoke({"said": ["elsewhere"]}, chat("b"), durability="exit")
    assert await graph.ainvoke({"said": ["two"]}, committed, durability="exit") == {"said": ["one", "ok", "two", "ok"]}
