"""A result as the table that charts are chosen from."""

from agent.insights import is_unfinished
from agent.naming import name_cell, name_scope
from agent.phrase import say
from agent.plan import ByPart, ByTime, Share
from agent.result import Column, Result
from agent.turn import Scope
from charts import table as charted

MAX_ROWS = 5000  # more than any picture can show


def to_chart_table(result: Result, scope: Scope, history: Result | None = None) -> charted.Table:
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
        share=bool(plan and any(isinstance(measure, Share) for measure in plan.measures)),
        partial=result.truncated or len(result.rows) > MAX_ROWS or bool(plan and (plan.limit or plan.having)),
        total=total if isinstance(total, int | float) else None,
        history=[cell if isinstance(cell := row[1], int | float) else None for row in history.rows] if history else (),
    )


def _column(column: Column, result: Result, scope: Scope) -> charted.Column:
    label = scope.words(result.base_window if column.part == "base" and result.base_window else column)
    if isinstance(column.group, ByTime):
        return charted.Column(label, "time", grain=column.group.grain)
    if column.group or column.format is None:
        return charted.Column(label, "category", ordered=isinstance(column.group, ByPart))
    return charted.Column(
        label, "figure", format=column.format, better=column.better, additive=column.additive, part=column.part
    )
