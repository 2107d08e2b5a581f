"""Answers that come from the model alone."""

from agent.answer import Answer
from agent.help import introduce
from agent.intent import Describe
from agent.knowledge import define, tell_freshness
from agent.phrase import say
from agent.refusal import Refusal
from agent.relations import tell_impact, tell_joins, tell_lineage
from agent.semantic.lineage import assets
from agent.semantic.model import Note
from agent.state import State, Work

RELATIONS = {"joins": tell_joins, "lineage": tell_lineage, "impact": tell_impact}


async def describe(state: State, work: Work) -> State:
    scope, intent = state["scope"], state["understood"].intent
    assert isinstance(intent, Describe)
    if intent.topic == "help":
        return {"answer": await introduce(scope)}
    if intent.topic == "freshness":
        return {"answer": await tell_freshness(scope)}
    known = assets(scope.view.model)
    if not intent.about or not all(name in known for name in intent.about):
        raise Refusal(say("knowledge.gone"))
    about = [known[name] for name in intent.about]
    if intent.topic in RELATIONS and not any(isinstance(asset, Note) for asset in about):
        return {"answer": Answer("answered", "relations", tuple(RELATIONS[intent.topic](about, scope.view.model)))}
    return {"answer": await define(about, scope)}
