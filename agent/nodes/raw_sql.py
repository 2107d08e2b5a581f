"""SQL that no compiler wrote passes all five guardrails, runs, and is answered as ungoverned."""

import asyncio
from dataclasses import replace
from datetime import date, datetime
from typing import TYPE_CHECKING

from agent.access.conceal import conceal
from agent.access.mask import mask_error
from agent.access.needs import SqlResult
from agent.answer import Answer
from agent.calendar import midnight
from agent.charting import to_chart_table
from agent.guardrails.cost import check_cost
from agent.guardrails.errors import BadSql
from agent.insights import conclude
from agent.intent import RawSql
from agent.phrase import say
from agent.plan import ByTime, Grain
from agent.result import Column, Result
from agent.state import State, Trace, Work
from agent.turn import Scope
from agent.warehouse.base import Cell, QueryTimeout, WarehouseError
from charts.choose import choose
from charts.spec import ChartSpec

if TYPE_CHECKING:
    from agent.guardrails.check_sql import Checked

CHART_GRAINS: tuple[Grain, ...] = ("year", "quarter", "month", "week", "day", "hour")


async def answer_sql(state: State, work: Work) -> State:
    scope, understood = state["scope"], state["understood"]
    assert isinstance(understood.intent, RawSql)
    checked = await guard_sql(understood.intent, scope, work.trace)
    result = await _execute(checked, scope)
    says, notes = tuple(conclude(result, scope.calendar)), (*understood.notes, say("sql.ungoverned"))
    chart = _chart(result, scope) if understood.intent.show == "answer" else None
    return {"answer": Answer("answered", "query", says, result, chart=chart, notes=notes, intent=understood.intent)}


async def guard_sql(intent: RawSql, scope: Scope, trace: Trace) -> "Checked":
    """Raises BadSql for what its writer can put right, and a plain Refusal over cost."""
    from agent.guardrails.check_sql import CHECKS, check_sql  # most runs see no SQL

    edition, rights = scope.edition, scope.rights
    hidden = conceal(edition.model, rights.hide, rights.pii)
    checked = await asyncio.to_thread(
        check_sql, intent.sql, await scope.view.runner.schema(), hidden, scope.calendar.now
    )
    trace.checks += CHECKS
    try:
        await check_cost(checked.sql, edition, intent)
    except QueryTimeout:
        raise
    except WarehouseError as error:
        await edition.warehouse.estimate("SELECT 1")  # if this fails too, the query is not at fault
        raise BadSql("rejected", cause=mask_error(error)) from None  # planning reads no rows
    trace.checks.append("cost")
    return checked


async def _execute(checked: "Checked", scope: Scope) -> SqlResult:
    limits = scope.edition.limits
    found = await scope.edition.warehouse.run(checked.sql, max_rows=limits.max_rows, timeout=limits.query_timeout)
    columns = tuple(_fit(column, [row[at] for row in found.rows]) for at, column in enumerate(checked.columns))
    return SqlResult(None, checked.sql, columns, found.rows, found.truncated, reads=checked.reads)


def _fit(column: Column, cells: list[Cell]) -> Column:
    kinds = {type(cell) for cell in cells if cell is not None}
    if not kinds <= {int, float}:
        return replace(column, format=None)
    return replace(column, format="integer") if kinds == {int} and column.format == "decimal" else column


def _chart(result: Result, scope: Scope) -> ChartSpec | None:
    """For figures by one or two labels that tell the rows apart."""
    labels = sum(column.format is None for column in result.columns)
    labels_lead = all(column.format is None for column in result.columns[:labels])
    if not (labels_lead and 1 <= labels <= 2 and labels < len(result.columns) and len(result.rows) > 1):
        return None
    if len({row[:labels] for row in result.rows}) < len(result.rows):
        return None
    first = result.columns[0]
    if grain := _find_grain([row[0] for row in result.rows], scope):
        result = replace(result, columns=(replace(first, group=ByTime(grain=grain)), *result.columns[1:]))
        result = replace(result, rows=sorted(result.rows, key=lambda row: str(row[0])))
    table = to_chart_table(result, scope)
    return choose(replace(table, title=scope.words(say("sql.chart_title", figures=result.columns[labels:]))))


def _find_grain(cells: list[Cell], scope: Scope) -> Grain | None:
    """The coarsest unit that every cell is the start of."""
    if not all(isinstance(cell, date) for cell in cells):
        return None
    moments = {
        cell.replace(tzinfo=None) if isinstance(cell, datetime) else midnight(cell)
        for cell in cells
        if isinstance(cell, date)
    }
    return next((g for g in CHART_GRAINS if all(scope.calendar.truncate(each, g) == each for each in moments)), None)
