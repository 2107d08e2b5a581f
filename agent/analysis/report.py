"""A business review: the headline figures, then each analysis that the data allows."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from agent.analysis.change import settle_period
from agent.analysis.checks import check
from agent.analysis.cohorts import answer_retention
from agent.analysis.outlook import answer_forecast
from agent.analysis.queries import attempt_all, bare, bracketed, dates, edit, nothing_fits, number
from agent.analysis.segments import answer_segments
from agent.analysis.shape import headline_metrics
from agent.analysis.units import length
from agent.analysis.unusual import answer_anomalies
from agent.analysis.why import answer_why
from agent.answer import Answer
from agent.insights import conclude
from agent.intent import Analyse
from agent.naming import name_scope
from agent.phrase import Phrase, say
from agent.plan import ByTime, Measure, Named, Plan
from agent.refusal import Refusal
from agent.result import Result
from agent.turn import Scope
from charts.alt import add_alt
from charts.spec import ChartSpec, Tile

MAX_FIGURES = 6
PARTS: dict[str, Callable[[Analyse, Scope], Awaitable[Answer]]] = {
    "why": answer_why,
    "anomalies": answer_anomalies,
    "forecast": answer_forecast,
    "segments": answer_segments,
    "retention": answer_retention,
}


async def answer_report(intent: Analyse, scope: Scope) -> Answer:
    measures = intent.plan.measures or await _pick_figures(intent.plan, scope)
    if not measures:
        raise Refusal(say("analysis.needs_figure"))
    plan = await settle_period(edit(intent.plan, measures=measures), scope)
    plan = edit(plan, compare=plan.compare or "previous")
    result = await scope.run(plan)
    if (
        result.empty
        or not (result.window and result.covered)
        or result.covered[1] < (result.window.start or scope.calendar.now).date()
    ):
        raise nothing_fits(result)
    overview = Answer("answered", "deep_analysis", tuple(conclude(result, scope.calendar)), result=result)
    if faults := check(overview, result, scope):
        raise Refusal(say("report.failed", faults=faults))

    asked = _plan_parts(plan, result, scope)
    answers = await attempt_all(PARTS[each.method](each, scope) for each in asked)
    sections, notes = [], list[Phrase]()
    for each, answer in zip(asked, answers, strict=True):
        part = say(f"report.part.{each.method}")
        if answer is None:
            notes.append(say("report.impossible", part=part))
        elif faults := check(answer, result, scope):
            notes.append(say("report.left_out", part=part, faults=faults))
        else:
            sections.append(_shorten(answer, part))
    return replace(
        overview,
        says=(say("report.title", scope=bracketed(name_scope(result))), *map(_without_scope, overview.says)),
        chart=_draw(result, scope),
        notes=tuple(notes),
        sections=tuple(sections),
        options=next((answer.options for answer in answers if answer), ()),
        intent=intent.model_copy(update={"plan": plan}),
    )


async def _pick_figures(plan: Plan, scope: Scope) -> tuple[Measure, ...]:
    """The first few that the report's filters apply to."""
    metrics = [Named(metric=metric.name) for metric in headline_metrics(scope.view.model)[: 2 * MAX_FIGURES]]
    compile = scope.view.runner.compile
    fits = await attempt_all(compile(edit(plan, measures=(metric,)), scope.calendar) for metric in metrics)
    return tuple(metric for metric, compiled in zip(metrics, fits, strict=True) if compiled)[:MAX_FIGURES]


def _plan_parts(plan: Plan, result: Result, scope: Scope) -> list[Analyse]:
    """A past period gets no forecast, and a short one nothing on who buys, which barely moves in a week."""
    calendar, window, lead = scope.calendar, result.window, bare(plan)
    assert window and window.start and window.end
    parts = [Analyse(method="why", plan=edit(lead, compare=plan.compare)), Analyse(method="anomalies", plan=lead)]
    long = length(window) >= 28
    if calendar.now - window.end < window.end - window.start:
        parts.append(
            Analyse(
                method="forecast", plan=edit(lead, period=None, groups=(ByTime(grain="month" if long else "week"),))
            )
        )
    if long:
        year = edit(lead, period=dates(calendar.shift(window.end, "year", -1), window.end))
        parts += [Analyse(method="segments", plan=year), Analyse(method="retention", plan=year)]
    return parts


def _without_scope(phrase: Phrase) -> Phrase:
    return replace(phrase, args={**phrase.args, "scope": ""})


def _shorten(answer: Answer, part: Phrase) -> Answer:
    """A heading, the findings and the chart. The table is there for whoever asks for that part alone."""
    assert answer.result
    says = (say("report.heading", part=part), *answer.says)
    return replace(answer, says=says, result=replace(answer.result, rows=[]), options=())


def _draw(result: Result, scope: Scope) -> ChartSpec:
    words, row = scope.words, [None if cell is None else number(cell) for cell in result.rows[0]]
    tiles = tuple(
        Tile(
            name=(name := words(column))[:1].upper() + name[1:],
            value=row[at],
            format=column.format,
            better=column.better,
            base=row[at + 1],
            base_name=words(result.base_window),
        )
        for at, column in enumerate(result.columns)
        if column.part == "value" and column.format
    )
    return add_alt(
        ChartSpec(
            kind="kpi",
            title=words(say("report.title", scope="")),
            subtitle=words(say("scope", parts=name_scope(result))),
            language=scope.context.language,
            currency=scope.view.model.currency,
            tiles=tiles,
        )
    )
