"""Why a figure moved, reports, forecasts, anomalies, segments and retention."""

from dataclasses import replace

from agent.intent import Analyse
from agent.state import State, Work


async def analyse(state: State, work: Work) -> State:
    from agent.analysis import analyse as analysis  # it brings numpy, which a plain question does without

    understood = state["understood"]
    assert isinstance(understood.intent, Analyse)
    answer = await analysis.analyse(understood.intent, state["scope"])
    work.trace.checks += ["cost", *(("retrieval", "sql", "answer") if understood.intent.method == "report" else ())]
    return {"answer": replace(answer, notes=(*understood.notes, *answer.notes))}
