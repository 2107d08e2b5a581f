"""The order of the work. It is fixed: a language model never picks the next step."""

from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Any

import structlog
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from agent.access.mask import mask_error
from agent.answer import Answer, unanswered
from agent.compiler.errors import PlanError
from agent.intent import Option, Query, Unsure
from agent.nodes.analyse import analyse
from agent.nodes.chart import chart
from agent.nodes.command import command
from agent.nodes.consult import consult
from agent.nodes.describe import describe
from agent.nodes.disclose import clarify, disclose
from agent.nodes.explain import explain
from agent.nodes.query import compile_query, execute, guard
from agent.nodes.raw_sql import answer_sql
from agent.nodes.supervise import supervise
from agent.nodes.understand import understand
from agent.phrase import say
from agent.refusal import Refusal
from agent.state import State, Work
from agent.warehouse.base import QueryTimeout, WarehouseError

log = structlog.get_logger()

Node = Callable[[State, Work], Awaitable[State]]
Next = str | Callable[[State], str]

FAILURES = (Refusal, PlanError, WarehouseError)  # those that the asker is told about
ROUTES = {"query": "compile", "sql": "raw_sql", "analyse": "analyse", "describe": "describe", "command": "command"}


def _route(state: State) -> str:
    return ROUTES[state["understood"].intent.kind]


def _route_or_consult(state: State) -> str:
    return _route(state) if "understood" in state else "consult"


def _wait_or_end(state: State) -> str:
    answer = state["answer"]
    return "clarify" if answer and answer.status == "clarify" else END


# Each node and what follows it. A node that settles the answer goes straight to `disclose`.
STEPS: dict[str, tuple[Node, Next]] = {
    "supervise": (supervise, "understand"),
    "understand": (understand, _route_or_consult),
    "consult": (consult, _route),
    "compile": (compile_query, "guard"),
    "guard": (guard, "execute"),
    "execute": (execute, "chart"),
    "chart": (chart, "explain"),
    "explain": (explain, "disclose"),
    "raw_sql": (answer_sql, "disclose"),
    "analyse": (analyse, "disclose"),
    "describe": (describe, "disclose"),
    "command": (command, "disclose"),
    "disclose": (disclose, _wait_or_end),
    "clarify": (clarify, "supervise"),
}


def build_graph(saver: BaseCheckpointSaver[Any]) -> CompiledStateGraph[State, Work]:
    graph = StateGraph(State, context_schema=Work)
    for name, (node, then) in STEPS.items():
        graph.add_node(name, _step(name, node, then))
    return graph.add_edge(START, "supervise").compile(checkpointer=saver)


def _step(name: str, node: Node, then: Next) -> Any:
    async def step(state: State, runtime: Runtime[Work]) -> Command[Any]:
        work, began = runtime.context, perf_counter()
        if work.on_step:
            work.on_step(name)
        try:
            update = await node(state, work)
        except FAILURES as failure:
            stranger = work.turn.overheard and "scope" not in state
            update = {"answer": None if stranger else explain_failure(failure)}
        work.trace.ms[name] = (perf_counter() - began) * 1000
        if "answer" in update and name != "disclose":
            return Command(update=update, goto="disclose")
        return Command(update=update, goto=then if isinstance(then, str) else then(state | update))

    return step


def explain_failure(failure: Refusal | PlanError | WarehouseError) -> Answer:
    if isinstance(failure, Refusal):
        return unanswered(failure.unsure)
    if isinstance(failure, PlanError):
        options = (Option(say("plan", plan=plan), Query(plan=plan)) for plan in failure.alternatives)
        return unanswered(Unsure(failure.reason, tuple(options)))
    # A warehouse's message can quote a row that the asker may not see, so it goes no further than the operator.
    log.warning("warehouse failed", cause=mask_error(failure))
    return Answer("error", says=(say("warehouse.slow" if isinstance(failure, QueryTimeout) else "warehouse.failed"),))
