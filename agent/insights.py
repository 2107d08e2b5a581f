"""What a result says, in a sentence or three. Every figure is in the rows or worked out from them."""

from collections.abc import Iterator
from datetime import datetime
from statistics import median

from agent.calendar import Calendar
from agent.naming import name_row, name_scope
from agent.phrase import Figure, Phrase, say
from agent.plan import By, ByPart, ByTime, Moving, Plan, Running
from agent.result import Column, Result
from agent.warehouse.base import Cell, Row

LEADERS = 3  # how many groups a concentration is stated for
OUTLIER_DEVIATIONS = 6  # median absolute deviations: about four standard ones
OUTLIER_MIN_STEPS = 8


def conclude(result: Result, calendar: Calendar, change: Result | None = None) -> list[Phrase]:
    """The conclusion first."""
    plan = result.plan
    if result.empty or not result.rows:
        return list(_nothing(result))
    if plan is None or not plan.measures:
        return [_count_rows(result)]
    if not plan.groups:
        return list(_figures(result, change))
    if is_trend(plan):
        return list(_trend(result, calendar))
    return list(_ranking(result))


def is_trend(plan: Plan) -> bool:
    ranked = plan.limit or plan.having or any(not isinstance(sort.by, ByTime) for sort in plan.sort)
    return len(plan.groups) == 1 and isinstance(plan.groups[0], ByTime) and not ranked


def is_unfinished(result: Result, calendar: Calendar) -> bool:
    """Whether the time axis ends on a step that is still running."""
    for at, column in enumerate(result.columns):
        if isinstance(column.group, ByTime):
            current = calendar.truncate(calendar.now, column.group.grain)
            return any(row[at] and datetime.fromisoformat(str(row[at])) >= current for row in result.rows)
    return False


def _nothing(result: Result) -> Iterator[Phrase]:
    yield say("insight.nothing", scope=_bracketed(result))
    if result.covered:
        yield say("insight.covered", first=result.covered[0], last=result.covered[1])


def _count_rows(result: Result) -> Phrase:
    count = Figure(len(result.rows), "integer")
    if result.plan is None:
        return say("insight.rows", count=count)
    key = "insight.listed_some" if result.truncated else "insight.listed"
    return say(key, count=count, what=result.plan.groups[0], scope=_bracketed(result))


def _bracketed(result: Result) -> Phrase | str:
    scope = name_scope(result)
    return say("insight.scope", scope=scope) if scope else ""


def _values(result: Result) -> list[int]:
    return [at for at, column in enumerate(result.columns) if column.measure and column.part == "value"]


def _figure(column: Column, cell: Cell) -> object:
    if column.format is None or not isinstance(cell, int | float | None):
        return cell
    return Figure(cell, column.format, signed=column.part in ("change", "rate"))


def _figures(result: Result, change: Result | None) -> Iterator[Phrase]:
    row, values = result.rows[0], _values(result)
    if result.base_window:
        yield from (_compared(result, row, at) for at in values)
        return
    figures = [
        say("insight.pair", name=result.columns[at], value=_figure(result.columns[at], row[at])) for at in values
    ]
    if len(values) > 1:
        yield say("insight.figures", figures=figures, scope=_bracketed(result))
        return
    value = _figure(result.columns[0], row[0])
    yield say("insight.figure", name=result.columns[0], scope=_bracketed(result), value=value)
    if change and change.rows and change.rows[0][1]:
        yield say("insight.sentence", it=_movement(change, change.rows[0], 0))


def _compared(result: Result, row: Row, at: int) -> Phrase:
    column = result.columns[at]
    value, movement = _figure(column, row[at]), _movement(result, row, at)
    return say("insight.compared", name=column, scope=_bracketed(result), value=value, movement=movement)


def _movement(result: Result, row: Row, at: int) -> Phrase:
    value, base = row[at : at + 2]
    return describe_move(result.columns[at], value, base, result.base_window)


def describe_move(column: Column, value: Cell, base: Cell, then: object) -> Phrase:
    """A percentage moves by points, and a rate of change means nothing against a base that is not positive."""
    if not (isinstance(value, int | float) and isinstance(base, int | float)):
        return say("insight.no_base", then=then)
    way = "up" if value > base else "down" if value < base else "flat"
    size: object = Figure(abs(value - base), column.format or "decimal")
    if column.format == "percent":
        size = say("insight.points", size=Figure(abs(value - base) * 100))
    elif base > 0:
        size = Figure(abs(value - base) / base, "percent")
    return say(f"insight.{way}", size=size, base=_figure(column, base), then=then)


def _numbers(rows: list[Row], at: int) -> list[tuple[float, Row]]:
    return [(cell, row) for row in rows if isinstance(cell := row[at], int | float)]


def _overall(result: Result, at: int) -> Phrase | None:
    column, total = result.columns[at], result.total
    if total is None or total[at] is None or isinstance(column.measure, Running | Moving):
        return None
    if result.base_window and total[at + 1] is not None:
        return _compared(result, total, at)
    key = "insight.total" if column.additive else "insight.overall"
    return say(key, name=column, scope=_bracketed(result), value=_figure(column, total[at]))


def _trend(result: Result, calendar: Calendar) -> Iterator[Phrase]:
    at = _values(result)[0]
    column, steps = result.columns[at], _numbers([row for row in result.rows if row[0]], at)
    steps.sort(key=lambda step: str(step[1][0]))
    if not steps:
        yield _count_rows(result)
        return

    def point(step: tuple[float, Row]) -> dict[str, object]:
        return {"when": name_row(result, step[1]), "value": _figure(column, step[0])}

    yield _overall(result, at) or say("insight.latest", name=column, scope=_bracketed(result), **point(steps[-1]))
    whole = _whole_steps(result, steps, calendar)
    if len(whole) < 2 or isinstance(column.measure, Running):
        return
    (before, before_row), (last, _) = whole[-2:]
    yield say(
        "insight.step", movement=describe_move(column, last, before, name_row(result, before_row)), **point(whole[-1])
    )
    if len(whole) > 2 and len({value for value, _ in whole}) > 1:
        peak = max(steps, key=lambda step: step[0])
        odd, usual = _outlier(whole)
        if odd is not peak:
            yield say("insight.peak", **point(peak))
        if odd:
            yield say("insight.outlier", usual=_figure(column, usual), **point(odd))


def _whole_steps(result: Result, steps: list[tuple[float, Row]], calendar: Calendar) -> list[tuple[float, Row]]:
    """A step that the period or the data covers only in part would read as a rise or a fall."""
    group, window = result.columns[0].group, result.window
    assert isinstance(group, ByTime)
    starts, ends = [window and window.start], [window and window.end, calendar.now]
    if result.covered:
        starts.append(calendar.truncate(result.covered[0], "day"))
        ends.append(calendar.shift(calendar.truncate(result.covered[1], "day"), "day", 1))
    first, last = max(filter(None, starts), default=datetime.min), min(filter(None, ends))
    begins = [datetime.fromisoformat(str(row[0])) for _, row in steps]
    return [
        s for s, at in zip(steps, begins, strict=True) if first <= at and calendar.shift(at, group.grain, 1) <= last
    ]


def _outlier(steps: list[tuple[float, Row]]) -> tuple[tuple[float, Row] | None, float]:
    usual = median(value for value, _ in steps)
    spread = median(abs(value - usual) for value, _ in steps)
    furthest = max(steps, key=lambda step: abs(step[0] - usual))
    stands_out = len(steps) >= OUTLIER_MIN_STEPS and spread and abs(furthest[0] - usual) > OUTLIER_DEVIATIONS * spread
    return furthest if stands_out else None, usual


def _ranked_column(result: Result) -> tuple[int, bool]:
    """The figure that the question ranks by, and whether the highest comes first."""
    for sort in result.plan.sort[:1] if result.plan else ():
        for at, column in enumerate(result.columns):
            if column.measure == sort.by and column.part == sort.part:
                return at, sort.descending
    return _values(result)[0], True


def _ranking(result: Result) -> Iterator[Phrase]:
    plan = result.plan
    assert plan is not None
    at, descending = _ranked_column(result)
    column = result.columns[at]
    ranked = sorted(_numbers(result.rows, at), key=lambda pair: pair[0], reverse=descending)
    by_figure = not plan.sort or plan.sort[0].by == column.measure
    cut_by_another = (plan.limit or result.truncated) and not by_figure
    if plan.having or plan.limit_per or cut_by_another or not ranked:
        yield _count_rows(result) if len(plan.groups) == 1 else say("insight.table", plan=plan)
        return
    best = ranked[0][0]
    leaders = [name_row(result, row) for value, row in ranked if value == best]
    alone = len(result.rows) == 1 and not plan.limit
    key = "only" if alone else ("highest" if descending else "lowest") + ("" if len(leaders) == 1 else "_tied")
    who = leaders if len(leaders) <= LEADERS else [*leaders[:LEADERS], say("insight.others")]
    yield say(f"insight.{key}", who=who, name=column, scope=_bracketed(result), value=_figure(column, best))
    if alone:
        return
    if column.part == "value" and (overall := _overall(result, at)):
        yield overall
    if descending and len(plan.groups) == 1 and isinstance(plan.groups[0], By | ByPart):
        yield from _shares(result, at, ranked)


def _shares(result: Result, at: int, ranked: list[tuple[float, Row]]) -> Iterator[Phrase]:
    column, total = result.columns[at], result.total[at] if result.total else None
    if not (
        column.additive and column.part == "value" and column.format != "percent" and isinstance(total, int | float)
    ):
        return
    if total <= 0 or ranked[-1][0] < 0 or sum(value for value, _ in ranked) > total * 1.000001:
        return
    who, share = name_row(result, ranked[0][1]), Figure(ranked[0][0] / total, "percent")
    if len(ranked) > LEADERS + 1:
        top = Figure(sum(value for value, _ in ranked[:LEADERS]) / total, "percent")
        yield say("insight.concentration", who=who, share=share, count=LEADERS, top=top)
    else:
        yield say("insight.share", who=who, share=share)
