"""A result as the table that charts are chosen from."""

from dataclasses import replace

from agent.insights import is_unfinished
from agent.naming import name_cell, name_scope
from agent.phrase import say
from agent.plan import ByPart, ByTime, Share
from agent.result import Column, Result
from agent.turn import Scope
from charts import table as charted

MAX_ROWS = 5000  # more than any picture can show


def to_chart_table(result: Result, scope: Scope, history: Result | None = None) -> charted.Table:
    asked, result = result.plan, _without_echoes(result)
    plan, words, model = result.plan, scope.words, scope.view.model
    columns = [_column(column, result, scope) for column in result.columns]
    named = [
        source if column.role == "category" else None for column, source in zip(columns, result.columns, strict=True)
    ]
    rows = [
        [words(name_cell(source, cell)) if source else cell for source, cell in zip(named, row, strict=True)]
        for row in result.rows[:MAX_ROWS]
    ]
    title = (
        words(say("chart.title_by" if plan.groups else "chart.title", what=plan.measures, groups=plan.groups))
        if plan
        else ""
    )
    first = next((at for at, column in enumerate(columns) if column.role == "figure"), None)
    total = result.total[first] if result.total and first is not None else None
    return charted.Table(
        columns,
        rows,
        title=title[:1].upper() + title[1:],
        subtitle=words(say("scope", parts=name_scope(result))),
        language=scope.context.language,
        currency=model.currency,
        fiscal_year_starts=model.fiscal_year_starts,
        unfinished=is_unfinished(result, scope.calendar),
        ranking=bool(plan and (plan.limit or any(not isinstance(sort.by, ByTime) for sort in plan.sort))),
        share=bool(asked and any(isinstance(measure, Share) for measure in asked.measures)),
        partial=result.truncated or len(result.rows) > MAX_ROWS or bool(plan and (plan.limit or plan.having)),
        total=total if isinstance(total, int | float) else None,
        history=[cell if isinstance(cell := row[1], int | float) else None for row in history.rows] if history else (),
    )


def _without_echoes(result: Result) -> Result:
    """A share of the total has the shape of its figure, so the picture needs only the figure."""
    plan = result.plan
    if not (plan and plan.groups):
        return result
    echoes = [each for each in plan.measures if isinstance(each, Share) and each.of in plan.measures and not each.part]
    if not echoes:
        return result
    kept = [at for at, column in enumerate(result.columns) if column.measure not in echoes]
    return replace(
        result,
        plan=plan.model_copy(update={"measures": tuple(each for each in plan.measures if each not in echoes)}),
        columns=tuple(result.columns[at] for at in kept),
        rows=[tuple(row[at] for at in kept) for row in result.rows[: MAX_ROWS + 1]],
        total=result.total and tuple(result.total[at] for at in kept),
    )


def _column(column: Column, result: Result, scope: Scope) -> charted.Column:
    compared = result.plan and len(result.plan.measures) == 1 and result.base_window
    periods = (
        {"value": result.window, "base": result.base_window}
        if compared and result.plan and result.plan.groups
        else {"base": result.base_window}
    )
    label = scope.words((column.measure and periods.get(column.part)) or column)
    if isinstance(column.group, ByTime):
        return charted.Column(label, "time", grain=column.group.grain)
    if column.group or column.format is None:
        return charted.Column(label, "category", ordered=isinstance(column.group, ByPart))
    return charted.Column(
        label, "figure", format=column.format, better=column.better, additive=column.additive, part=column.part
    )
