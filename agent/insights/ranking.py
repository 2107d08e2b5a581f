"""Sentences about groups: the leader, its share, and what moved most."""

from collections import defaultdict
from collections.abc import Iterator

from agent.calendar import Calendar
from agent.insights.figures import (
    as_figure,
    bracket_scope,
    count_rows,
    describe_move,
    is_level,
    numbered_rows,
    tell_overall,
    value_columns,
)
from agent.insights.span import keep_whole
from agent.naming import name_cell, name_row
from agent.phrase import Figure, Phrase, say
from agent.plan import By, ByPart, ByTime, Sort, find_deciding_sort
from agent.result import Column, Result
from agent.warehouse.base import Cell, Row

LEADERS = 3  # how many groups a concentration is stated for


def tell_ranking(result: Result, calendar: Calendar) -> Iterator[Phrase]:
    plan = result.plan
    assert plan is not None
    sort = find_deciding_sort(plan)
    at, descending = _ranked_column(result, sort)
    column = result.columns[at]
    ranked = sorted(numbered_rows(result.rows, at), key=lambda pair: pair[0], reverse=descending)
    by_figure = bool(sort and sort.by == column.measure)
    # With a limit in each group, the row cap may leave out whole groups.
    cut_by_another = ((plan.limit or result.truncated) and not by_figure) or (result.truncated and plan.limit_per)
    if plan.having or plan.limit_per or cut_by_another or not ranked:
        yield count_rows(result) if len(plan.groups) == 1 else _title(result)
        if not ranked or cut_by_another or len(ranked) == 1:
            yield from _ties(result)
            return
    elif _is_trend_by_group(result, at):
        yield from _trend_by_group(result, at)
        return
    best = ranked[0][0]
    leaders = [row for value, row in ranked if is_level(value, best)]
    alone = len(result.rows) == 1 and not plan.limit
    yield _lead(result, column, best, leaders, "only" if alone else "highest" if descending else "lowest")
    # A short step that is still the highest of the sums would be so in full, too.
    if not (descending and column.additive and column.part == "value") and not keep_whole(leaders, result, calendar):
        yield say("insight.part_step", who=name_row(result, leaders[0]))
    yield from _ties(result)
    if alone and plan.compare and column.part == "value":
        yield say("insight.sentence", it=describe_move(column, best, ranked[0][1][at + 1], _name_base(result)))
    if alone or plan.having or plan.limit_per:
        return
    if column.part == "value" and (overall := tell_overall(result, at)):
        yield overall
    if plan.compare and column.part == "value":
        yield from _movers(result, at)
    elif descending and len(plan.groups) == 1 and isinstance(plan.groups[0], By | ByPart):
        yield from _shares(result, at, ranked)


def _lead(result: Result, column: Column, best: float, leaders: list[Row], way: str) -> Phrase:
    who = [name_row(result, row) for row in leaders[:LEADERS]]
    if len(leaders) > LEADERS or (result.tied and len(leaders) == len(result.rows)):
        who.append(say("insight.others"))
    key = f"insight.{way}_tied" if len(who) > 1 else f"insight.{way}"
    lead = say(key, who=who, name=column, scope=bracket_scope(result), value=as_figure(column, best))
    return say("insight.of_these", it=lead) if result.plan and result.plan.having else lead


def _ties(result: Result) -> Iterator[Phrase]:
    if result.tied:
        yield say("insight.tied", who=name_row(result, result.rows[-1]), count=Figure(result.tied, "integer"))


def _ranked_column(result: Result, sort: Sort | None) -> tuple[int, bool]:
    """The figure that the question ranks by, and whether the highest comes first."""
    for at, column in enumerate(result.columns):
        if sort and column.measure == sort.by and column.part == sort.part:
            return at, sort.descending
    return value_columns(result)[0], True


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


def _title(result: Result) -> Phrase:
    plan = result.plan
    assert plan is not None
    if plan.limit_per:
        return say("insight.leaders", what=plan.measures, groups=plan.limit_per, scope=bracket_scope(result))
    return say("insight.table", what=plan.measures, groups=plan.groups, scope=bracket_scope(result))


def _is_trend_by_group(result: Result, at: int) -> bool:
    plan = result.plan
    assert plan is not None
    whole = not (plan.limit or plan.sort or result.truncated) and result.columns[at].additive and result.total
    return bool(whole) and sorted(isinstance(group, ByTime) for group in plan.groups) == [False, True]


def _trend_by_group(result: Result, at: int) -> Iterator[Phrase]:
    """Its largest cell says little: the reader wants the whole, and which line lies highest."""
    yield tell_overall(result, at) or _title(result)
    series = int(isinstance(result.columns[0].group, ByTime))
    sums: dict[Cell, float] = defaultdict(float)
    for value, row in numbered_rows(result.rows, at):
        sums[row[series]] += value
    # Two rows of a table may share a title, and then their sum would be no one's figure.
    distinct = len({row[:2] for row in result.rows}) == len(result.rows)
    (best, most), *others = sorted(sums.items(), key=lambda pair: -pair[1])
    if distinct and others and others[0][1] < most:
        who = name_cell(result.columns[series], best)
        yield say("insight.leads", who=who, value=as_figure(result.columns[at], most))


def _name_base(result: Result) -> object:
    """On a time axis each step has a base of its own, which the whole base period would misname."""
    stepped = any(isinstance(column.group, ByTime) for column in result.columns)
    return result.base_window if result.base_window and not stepped else say("insight.before")


def _movers(result: Result, at: int) -> Iterator[Phrase]:
    changes = sorted(numbered_rows(result.rows, at + 2), key=lambda pair: pair[0])
    if result.truncated or (result.plan and result.plan.limit) or not changes:
        return  # a larger move may lie among the rows left out
    column = result.columns[at]
    for way, (change, row) in (("rose", changes[-1]), ("fell", changes[0])):
        if change and (change > 0) == (way == "rose"):
            movement = describe_move(column, row[at], row[at + 1], _name_base(result))
            # Beside a percentage, "most" would be taken for the fastest.
            size = say("insight.by", size=as_figure(column, abs(change))) if column.format != "percent" else ""
            yield say(f"insight.{way}_most", who=name_row(result, row), by=size, movement=movement)
