"""Outline a plan: the figures that it shows, tests and sorts by, and the groups to take them over."""

import operator
from dataclasses import dataclass, replace
from functools import cached_property

from agent.calendar import Window
from agent.compiler.compare import compared_windows, expand_base
from agent.compiler.errors import BadShape
from agent.compiler.expand import Scope, expand
from agent.compiler.figures import Figure, Rows, combine, is_zero_when_empty, leaves
from agent.compiler.job import Job
from agent.compiler.reach import home_table, reach
from agent.frozen import Frozen
from agent.phrase import say
from agent.plan import (
    Aggregate,
    By,
    ByPart,
    ByTime,
    Group,
    Logic,
    Match,
    Measure,
    Part,
    Period,
    Plan,
    Target,
    list_sorts,
)

GROUPS = (By, ByTime, ByPart)
_TESTS = {"=": operator.eq, "!=": operator.ne, ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


@dataclass(frozen=True)
class Outline:
    job: Job
    plan: Plan

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """With those that are only sorted by, which a listed table must decide: its orders, latest first."""
        plan = self.plan
        unshown = [sort.by for sort in plan.sort if isinstance(sort.by, GROUPS) and sort.by not in plan.groups]
        tables = [group.field for group in plan.groups if isinstance(group, By) and "." not in group.field]
        for group in unshown:
            fields = [(table, group.field or plan.time or self.job.model.tables[table].time) for table in tables]
            if not any(field and reach(self.job.model, table, field) == "one" for table, field in fields):
                raise BadShape(say("compiler.not_grouped", group=group))
        return tuple(dict.fromkeys([*plan.groups, *unshown]))

    @cached_property
    def scope(self) -> Scope:
        plan = self.plan
        return Scope(self.groups, plan.where, plan.period, plan.time, self.window_of)

    def window_of(self, period: Period | None) -> Window:
        if self.plan.compare:
            return compared_windows(self.job, self.plan, period)[0]
        return self.job.calendar.window(period)

    def figure(self, measure: Measure, part: Part = "value") -> Figure:
        if part == "value":
            return expand(self.job, measure, self.scope)
        if not self.plan.compare:
            raise BadShape(say("compiler.needs_comparison"))
        base = expand_base(self.job, self.plan, measure, self.scope)
        if part == "base":
            return base
        return combine("a - b" if part == "change" else "(a - b) / abs(b)", self.figure(measure), base)

    @cached_property
    def shown(self) -> list[tuple[Measure, Part, Figure]]:
        parts: tuple[Part, ...] = ("value", "base", "change", "rate") if self.plan.compare else ("value",)
        return [(measure, part, self.figure(measure, part)) for measure in self.plan.measures for part in parts]

    @cached_property
    def tests(self) -> list[tuple[Figure, str, Figure | float | str]]:
        return [
            (self.figure(t.of, t.part), t.op, self.figure(t.value, t.part) if isinstance(t.value, Frozen) else t.value)
            for t in self.plan.having
        ]

    @cached_property
    def order(self) -> list[tuple[Figure | Group, bool]]:
        """What to sort by and whether descending, ending with every group so that ties fall in one order."""
        sorts = list_sorts(self.plan)
        order = {s.by if isinstance(s.by, GROUPS) else self.figure(s.by, s.part): s.descending for s in sorts}
        return [*order.items(), *((group, False) for group in self.groups if group not in order)]

    @cached_property
    def figures(self) -> list[Figure]:
        found = [figure for _, _, figure in self.shown]
        found += [side for test in self.tests for side in (test[0], test[2]) if not isinstance(side, float | int | str)]
        found += [by for by, _ in self.order if not isinstance(by, GROUPS)]
        return list(dict.fromkeys(found)) or [self._count_records()]

    def _count_records(self) -> Figure:
        """Records are the groups of a count that is not shown."""
        first = self.plan.groups[0]
        if not (field := first.field or self.plan.time):
            raise BadShape(say("compiler.nothing_asked"))
        scope, target = replace(self.scope, groups=self.plan.groups), Target.of(field)
        if target.via and not target.dimension:
            blank = Logic(kind="none", of=(Match(field=field, op="is_null"),))
            scope = replace(scope, filters=(*scope.filters, blank))
        return expand(self.job, Aggregate(fn="count", field=home_table(field)), scope)

    @cached_property
    def rows_of_none(self) -> Rows | None:
        """If the question is about having little or none, the rows of which a group may have none."""
        plan = self.plan
        wanted = [
            figure
            for (figure, op, value), threshold in zip(self.tests, plan.having, strict=True)
            if isinstance(value, float | int) and threshold.part in ("value", "base") and _TESTS[op](0, value)
        ]
        if plan.sort and plan.sort[0].part == "value" and not isinstance(first := self.order[0][0], GROUPS):
            is_bottom = plan.limit and not plan.sort[0].descending
            wanted += [first] if is_bottom or not (plan.measures or plan.having or plan.limit) else []
        figure = next(filter(is_zero_when_empty, wanted), None)
        return replace(leaves(figure)[0].rows, filters=plan.where) if figure else None
