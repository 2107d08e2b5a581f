"""What a plan over the shop should give, worked out cell by cell in plain Python."""

import operator
from collections import defaultdict
from datetime import timedelta
from functools import cache
from statistics import mean
from typing import NamedTuple

from agent import plan as p
from tests.agent.compiler import reference_rows as r


def column(table, name):
    return lambda views: [view[table][name] for view in views if view[table][name] is not None]


def total(values):
    return lambda views: sum(values(views))


def optional(pick, values):
    return lambda views: pick(values(views)) if values(views) else None


def divide(a, b):
    return a / b if a is not None and b else None


def calculate(op, a, b):
    return divide(a, b) if op == "/" else None if None in (a, b) else a + b if op == "+" else a - b


class Base(NamedTuple):
    table: str
    value: object
    time: str | None
    sums: bool = False
    where: object = lambda view: True


UNITS = total(column("lines", "quantity"))
METRICS = {
    "units": Base("lines", UNITS, "orders.placed", True),
    "bulk_units": Base("lines", UNITS, "orders.placed", True, lambda v: (v["lines"]["quantity"] or 0) > 4),
    "order_count": Base("orders", len, "orders.placed"),
    "open_orders": Base("orders", len, "orders.placed", False, lambda v: v["orders"]["status"] == "open"),
    "buyers": Base("orders", lambda views: len(set(column("orders", "customer_id")(views))), "orders.placed"),
    "fees": Base("orders", total(column("orders", "fee")), "orders.placed", True),
    "mean_fee": Base("orders", optional(mean, column("orders", "fee")), "orders.placed", True),
    "shipments": Base("orders", lambda views: len(column("orders", "shipped")(views)), "orders.shipped"),
    "customer_count": Base("customers", len, None),
    "level": Base("stock", optional(sum, column("stock", "amount")), "stock.taken", True),
}
FORMULAS = {"basket": ("units", "order_count", divide), "net": ("units", "fees", lambda a, b: a - 2 * b)}


class Ask(NamedTuple):
    groups: tuple
    where: tuple
    window: tuple | None
    dated: bool = False
    running: bool = False


class Cells(NamedTuple):
    """A figure by cell, the cells in which it has data, and the steps that it puts on a time axis."""

    at: object
    present: set
    steps: set


def axis_of(groups):
    return next((i for i, group in enumerate(groups) if isinstance(group, p.ByTime)), None)


def with_step(cell, axis, step):
    return (*cell[:axis], step, *cell[axis + 1 :])


def filled(figures, groups, members=()):
    cells = set(members).union(*(figure.present for figure in figures))
    steps, axis = set().union(*(figure.steps for figure in figures)), axis_of(groups)
    if axis is None:
        return cells if groups else {()}
    series = cells if len(groups) > 1 else {(None,)}
    return (cells - set(members)) | {with_step(cell, axis, step) for cell in series for step in steps}


def combined(function, *figures):
    present, steps = (set().union(*parts) for parts in list(zip(*figures, strict=True))[1:])
    return Cells(lambda cell: function(*(figure.at(cell) for figure in figures)), present, steps)


def key_of(view, group, time):
    if not isinstance(group, p.By):
        day = r.local(r.read(view, time))
        return r.floor(day, group.grain) if isinstance(group, p.ByTime) else r.date_part(day, group.part)
    return r.read(view, group.field), r.identify(view, group.field)


class Reference:
    def __init__(self, tables):
        self.data = r.Data(tables, cache(lambda plan: {cell[0][1] for cell, _ in self.ranked(plan)}))
        self.figure = cache(self.figure)

    def rows(self, plan):
        def show(cell):
            return [key[0] if isinstance(key, tuple) else key for key in cell]

        return [(*show(cell), *values) for cell, values in self.ranked(plan)]

    def total(self, plan, measure):
        dated = any(not isinstance(group, p.By) for group in plan.groups)
        return self.figure(measure, Ask((), plan.where, r.span(plan.period), dated)).at(())

    def ranked(self, plan):
        first = plan.groups[0].field if plan.groups and not plan.measures else ""
        measures = plan.measures or [p.Aggregate(fn="count", field=first.partition("@")[0].split(".")[0])]
        parts = ("value", "base", "change", "rate") if plan.compare else ("value",)
        figures = {(m, part): self.part(plan, m, part) for m in measures for part in parts}
        members = self.members(plan)
        is_ranking = plan.limit and len(plan.groups) > 1 and not self.wants_none(plan)
        with_data = filled([f._replace(steps=set()) if is_ranking else f for f in figures.values()], plan.groups)
        cells = filled(figures.values(), plan.groups, members) if members else with_data
        if "@" in first:
            cells = {cell for cell in cells if cell[0][0] is not None}
        for bar in plan.having:
            at, test = figures[bar.of, bar.part].at, {"<": operator.lt, ">": operator.gt, ">=": operator.ge}[bar.op]
            named = [i for i, group in enumerate(plan.groups) if isinstance(group, p.By)]
            real = [cell for cell in with_data if all(_parts(cell[i])[-1] is not None for i in named)]
            known = [at(cell) for cell in real if at(cell) is not None]
            value = mean(known or [0]) if bar.value == "average" else bar.value
            cells = {cell for cell in cells if at(cell) is not None and test(at(cell), value)}
        cells = sorted(cells, key=lambda cell: [(part is None, part) for key in cell for part in _parts(key)])
        if plan.limit:
            sort = plan.sort[0] if plan.sort else p.Sort(by=measures[0])
            at, sign = figures[sort.by, sort.part].at, -1 if sort.descending else 1
            cells.sort(key=lambda cell: (at(cell) is None, sign * (at(cell) or 0)))
            taken = defaultdict(list)
            for cell in cells:
                taken[cell[: len(plan.limit_per)]].append(cell)
            cells = [cell for best in taken.values() for cell in best[: plan.limit]]
        return [(cell, [figure.at(cell) for figure in figures.values() if plan.measures]) for cell in cells]

    @staticmethod
    def wants_none(plan):
        is_little = any(bar.op == "<" and bar.value != "average" and bar.part == "value" for bar in plan.having)
        return is_little or any(not sort.descending and sort.part == "value" for sort in plan.sort)

    def members(self, plan):
        """The groups that exist, whether or not they have data."""
        fields = [group.field for group in plan.groups if isinstance(group, p.By)]
        if not fields or not self.wants_none(plan) or any(isinstance(group, p.ByPart) for group in plan.groups):
            return set()
        base = METRICS[FORMULAS.get(plan.measures[0].metric, [plan.measures[0].metric])[0]]
        homes = [r.place(f) for f in fields if all(r.place(other) in r.ancestors(r.place(f)) for other in fields)]
        if not homes or homes[0] == base.table or (homes[0] == "orders" and axis_of(plan.groups) is not None):
            return set()
        above = r.ancestors(homes[0])
        own = [each for each in plan.where if all(r.place(ref) in above for ref in r.refs_of(each))]
        bosses = {row["boss_id"] for row in self.data.tables["staff"]}
        return {
            tuple(key_of(view, group, None) if isinstance(group, p.By) else None for group in plan.groups)
            for view in self.data.views(homes[0])
            if self.data.passes(view, homes[0], own)
            and all(r.identify(view, field) is not None for field in fields if r.place(field) == homes[0])
            and (homes[0] != "orders" or not plan.period or r.during(view, base.time, r.span(plan.period)))
            and (homes[0] != "boss" or view["boss"]["id"] in bosses)
        }

    def part(self, plan, measure, part):
        ask = Ask(plan.groups, plan.where, r.span(plan.period))
        value = self.figure(measure, ask)
        if part == "value":
            return value
        base = self.base(plan, measure, ask)
        change = combined(lambda a, b: calculate("-", a, b), value, base)
        return {"base": base, "change": change, "rate": combined(lambda a, b: divide(a, b and abs(b)), change, base)}[
            part
        ]

    def base(self, plan, measure, ask):
        (start, end), axis = ask.window, axis_of(plan.groups)
        if any(isinstance(each, p.During) and self.times(measure) & {each.field} for each in _positive(plan.where)):
            raise r.Refused
        months = 12 if plan.compare == "year" else (end.year - start.year) * 12 + end.month - start.month
        grain, steps = "month", -months
        if axis is not None and (plan.compare == "previous" or plan.groups[axis].grain == "week"):
            grain, steps = plan.groups[axis].grain, -1 if plan.compare == "previous" else -52
        window = r.move(start, grain, steps), r.move(end, grain, steps)
        base = self.figure(measure, ask._replace(window=window))
        if axis is None:
            return base
        ours, theirs = (self.covered(self.times(measure), w, plan.groups[axis].grain) for w in (ask.window, window))
        likes = {step: like for step in ours if (like := r.move(step, grain, steps)) in theirs}
        present = {with_step(c, axis, step) for c in base.present for step in likes if likes[step] == c[axis]}
        return Cells(
            lambda c: base.at(with_step(c, axis, likes[c[axis]])) if c[axis] in likes else None, present, set()
        )

    def bases(self, measure):
        if isinstance(measure, p.Named):
            return [METRICS[name] for name in FORMULAS.get(measure.metric, [measure.metric])[:2]]
        if isinstance(measure, p.Aggregate):
            return [_aggregate(measure)]
        parts = (measure.left, measure.right) if isinstance(measure, p.Arithmetic) else (measure.of,)
        return [base for part in parts for base in self.bases(part)]

    def times(self, measure):
        return {base.time for base in self.bases(measure)}

    def covered(self, times, window, grain, filters=()):
        steps = set()
        for time in times:
            table = r.place(time)
            days = [r.local(r.read(view, time)) for view in self.data.views(table) if r.read(view, time)]
            own = [each for each in filters if set(r.refs_of(each)) == {time}]
            for offset in range((max(days) - min(days)).days + 1 if days else 0):
                view = {table: {time.partition(".")[2]: (day := min(days) + timedelta(days=offset))}}
                if r.during(view, time, window) and (not own or self.data.passes(view, table, own)):
                    steps.add(r.floor(day, grain))
        return steps

    def figure(self, measure, ask):
        match measure:
            case p.Named() if measure.metric in FORMULAS:
                *names, function = FORMULAS[measure.metric]
                return combined(function, *(self.figure(p.Named(metric=name), ask) for name in names))
            case p.Named() | p.Aggregate():
                return self.aggregate(self.bases(measure)[0], ask)
            case p.Only():
                return self.figure(measure.of, ask._replace(where=ask.where + measure.where))
            case p.Arithmetic():
                sides = (self.figure(side, ask) for side in (measure.left, measure.right))
                return combined(lambda a, b: calculate(measure.op, a, b), *sides)
            case p.Share():
                return self.share(measure, ask)
            case p.Running():
                return self.figure(measure.of, ask._replace(running=True))
            case p.Moving():
                return self.moving(measure, ask)
        return self.across(measure, ask)

    def share(self, share, ask):
        whole = self.figure(share.of, ask)
        if share.part:
            return combined(divide, self.figure(p.Only(of=share.of, where=share.part), ask), whole)
        dated = any(not isinstance(group, p.By) for group in ask.groups)
        coarse = self.figure(share.of, ask._replace(groups=share.within, dated=dated))
        return whole._replace(at=lambda cell: divide(whole.at(cell), coarse.at(cell[: len(share.within)])))

    def moving(self, moving, ask):
        axis = axis_of(ask.groups)
        grain = ask.groups[axis].grain
        start = ask.window and r.floor(ask.window[0], grain)
        inner = self.figure(moving.of, ask._replace(window=start and (r.move(start, grain, -2), ask.window[1])))
        cells = filled([inner], ask.groups)

        def at(cell):
            earlier = sorted(c[axis] for c in cells if with_step(c, axis, cell[axis]) == cell and c[axis] <= cell[axis])
            values = [inner.at(with_step(cell, axis, step)) for step in earlier[-3:] if cell in cells]
            return optional(mean, list)([value for value in values if value is not None])

        return Cells(at, {cell for cell in cells if not start or cell[axis] >= start}, set())

    def across(self, across, ask):
        groups = (*ask.groups, across.per)
        inner, values = self.figure(across.of, ask._replace(groups=groups)), defaultdict(list)
        over_time = isinstance(across.per, p.ByTime)
        for cell in filled([inner], groups) if over_time else inner.present:
            if cell[-1] != (None, None):
                values[cell[:-1]].append(inner.at(cell))
        pick = optional({"avg": mean, "min": min, "max": max}[across.fn], lambda vs: [v for v in vs if v is not None])
        nothing = inner.at(None) if over_time else None
        return Cells(
            lambda c: pick(values[c]) if c in values else nothing, set(values), set() if over_time else inner.steps
        )

    def aggregate(self, base, ask):
        table, fields = base.table, [group.field for group in ask.groups if group.field]
        dated, axis = ask.dated or ask.window or len(fields) < len(ask.groups), axis_of(ask.groups)
        repeats = [r.children_towards(table, field) for field in fields]
        for each in ask.where:
            for ref in r.refs_of(each):
                r.children_towards(table, ref)
        if (dated and not base.time) or (base.sums and any(repeats)) or (ask.running and table == "stock"):
            raise r.Refused
        views = [
            v for v in self.data.views(table) if base.where(v) and (not dated or r.during(v, base.time, ask.window))
        ]
        views = _last_snapshots(views, ask.groups) if table == "stock" else views
        cells = defaultdict(dict)
        for view in self.data.widen(views, table, fields):
            if self.data.passes(view, table, ask.where):
                cells[tuple(key_of(view, group, base.time) for group in ask.groups)][id(view[table])] = view

        def when(cell):
            return [key for key, group in zip(cell, ask.groups, strict=True) if not group.field]

        def at(cell):
            if table == "stock" and cell and cell not in cells and when(cell) in map(when, cells):
                return 0
            if not ask.running:
                return base.value(list(cells.get(cell, {}).values()))
            so_far = [c for c in cells if with_step(c, axis, cell[axis]) == cell and c[axis] <= cell[axis]]
            return base.value([view for c in so_far for view in cells[c].values()])

        steps = set() if axis is None else self.covered({base.time}, ask.window, ask.groups[axis].grain, ask.where)
        return Cells(at, set(cells), steps)


def _aggregate(measure):
    table, field = measure.over or r.place(measure.field), measure.field

    def values(views):
        return [value for view in views if (value := r.identify(view, field)) is not None]

    count = len if field == table else lambda views: len(set(values(views)))
    value = {"count": count, "sum": total(values), "avg": optional(mean, values), "max": optional(max, values)}
    return Base(table, value[measure.fn], r.TIMES.get(table), measure.fn in ("sum", "avg"))


def _last_snapshots(views, groups):
    last = {}
    for view in sorted(views, key=lambda view: view["stock"]["taken"]):
        last[tuple(key_of(view, g, "stock.taken") for g in groups if not g.field)] = view["stock"]["taken"]
    return [view for view in views if view["stock"]["taken"] in last.values()]


def _positive(filters):
    return [f for each in filters for f in (each.of if getattr(each, "kind", "") in ("any", "all") else [each])]


def _parts(key):
    return key if isinstance(key, tuple) else (key,)
