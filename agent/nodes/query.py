"""A plan becomes SQL, is checked, and runs."""

from agent.answer import Answer, Route
from agent.guardrails.cost import check_cost
from agent.intent import Query
from agent.state import State, Work


def asked(state: State) -> Query:
    intent = state["understood"].intent
    assert isinstance(intent, Query)
    return intent


async def compile_query(state: State, work: Work) -> State:
    scope = state["scope"]
    return {"compiled": await scope.view.runner.compile(asked(state).plan, scope.calendar)}


async def guard(state: State, work: Work) -> State:
    """The compiler guarantees the other four guardrails."""
    await check_cost(state["compiled"].sql, work.edition, asked(state))
    work.trace.checks.append("cost")
    return {}


async def execute(state: State, work: Work) -> State:
    query = asked(state)
    result = await state["scope"].view.runner.execute(state["compiled"])
    route: Route = "query" if query.plan.groups or query.plan.compare else "lookup"
    return {"draft": Answer("answered", route, result=result, notes=state["understood"].notes, intent=query)}
