"""Random plans over the shop. Some cannot be answered, and must be refused."""

from datetime import date, timedelta

from agent import plan as p
from tests.agent.compiler.reference import FORMULAS, METRICS
from tests.agent.compiler.shop import MODEL, NAMES

FIELDS = [
    "customers",
    "customers.tier",
    "regions",
    "regions.name",
    "products",
    "products.kind",
    "orders.status",
    "staff",
]
GRAINS = ["month", "month", "quarter", "year", "fiscal_quarter", "fiscal_year", "week"]
SUMS = ["units", "bulk_units", "order_count", "open_orders", "fees", "shipments", "net"]


class Planner:
    def __init__(self, random):
        self.pick, self.chance, self.random = random.choice, lambda odds: random.random() < odds, random

    def some(self, items, most):
        return self.random.sample(items, self.random.randint(1, most))

    def months(self):
        first = self.random.randint(0, 15)
        ends = (first, min(first + self.pick([1, 3, 6, 12]), 17))
        start, end = (date(2023 + month // 12, month % 12 + 1, 1) for month in ends)
        return p.Dates(start=start, end=end - timedelta(days=1))

    def metric(self):
        return p.Named(metric=self.pick([*METRICS, *FORMULAS]))

    def plain_filter(self):
        return self.pick(
            [
                p.Match(
                    field=self.pick(["customers", "products.name", "staff@staff.boss"]), values=self.some(NAMES, 2)
                ),
                p.Match(field=self.pick(["customers.tier", "products.kind"]), op="not_in", values=[self.pick("ab")]),
                p.Match(field="regions.name", op="contains", values=[self.pick("NBy")]),
                p.Match(field="products.price", op=self.pick([">", "<="]), values=[self.pick([1, 2])]),
                p.Match(field=self.pick(["orders.status", "customers.tier"]), op="is_null"),
                p.InSegment(segment="unshipped"),
                p.During(field="orders.shipped", period=self.months()),
                p.OnPart(part="weekday", values=self.some(range(1, 8), 5), field="orders.shipped"),
            ]
        )

    def filters(self):
        subject, kind = self.pick(["customers", "products", "orders"]), self.random.random()
        has = p.Has(
            subject=subject, table="lines", where=[self.plain_filter()], period=self.pick([None, self.months()])
        )
        if kind < 0.35:
            return []
        if kind < 0.65:
            return list({getattr(f, "field", None): f for f in (self.plain_filter(), self.plain_filter())}.values())
        if kind < 0.8:
            return [p.Logic(kind=self.pick(["any", "all", "none"]), of=[self.plain_filter(), has][: self.pick([1, 2])])]
        best = p.Plan(measures=[p.Named(metric="units")], groups=[p.By(field=subject)], period=self.months(), limit=2)
        first = p.Occurrence(which=self.pick(["first", "last"]), table="orders", per="customers")
        return [self.pick([has, p.Among(field=subject, plan=best), first])]

    def measure(self, groups, *, may_smooth):
        metric = self.metric()
        options = [
            metric,
            metric,
            p.Aggregate(fn="count", field=self.pick(["products", "customers.tier"]), over="lines"),
            p.Aggregate(fn=self.pick(["avg", "max", "sum"]), field="products.price", over=self.pick([None, "lines"])),
            p.Only(of=metric, where=[p.Match(field="orders.status", values=["paid"])]),
            p.Arithmetic(op=self.pick("+-/"), left=metric, right=self.metric()),
            p.Share(of=metric, part=[p.Match(field="customers.tier", op="starts_with", values=["a"])]),
            p.Share(of=metric, within=groups[: self.pick([0, 1])]),
            p.Across(fn=self.pick(["avg", "max"]), of=metric, per=p.By(field="customers.name")),
        ]
        if not any(isinstance(group, p.ByTime | p.ByPart) for group in groups):
            options.append(p.Across(fn=self.pick(["avg", "min"]), of=metric, per=p.ByTime(grain="month")))
        elif may_smooth and any(isinstance(group, p.ByTime) for group in groups):
            options += [p.Running(of=metric), p.Moving(of=metric, periods=3)] * 2
        return self.pick(options)

    def plan(self):
        groups = [p.By(field=field) for field in self.some([*FIELDS, "staff@staff.boss"], 2) if self.chance(0.6)]
        part = p.ByPart(part=self.pick(["weekday", "month", "quarter", "day"]))
        timing = self.pick([[], [], [], [part], *[[p.ByTime(grain=self.pick(GRAINS))]] * 2])
        groups, where = self.random.sample(groups + timing, len(groups + timing)), self.filters()
        period = self.pick([None, self.months()])
        compare = self.pick(["previous", "year"]) if period and self.chance(0.3) else None
        measures = list(
            dict.fromkeys(self.measure(groups, may_smooth=not compare) for _ in range(self.pick([1, 1, 2])))
        )
        plan = p.Plan(measures=measures, groups=groups, where=where, period=period, compare=compare)
        if self.chance(0.08) and not timing:
            return p.Plan(groups=groups or [p.By(field="orders")], where=where)
        return self.ranked(plan) if groups and self.chance(0.4) else plan

    def refined_plan(self):
        """Over the metrics that look back or convert, which the reference does not know."""
        name = self.pick([name for name in MODEL.metrics if name not in METRICS | FORMULAS])
        groups = self.some([p.By(field="products"), p.ByTime(grain=self.pick(GRAINS))], 2)
        return p.Plan(measures=[p.Named(metric=name)], groups=groups, period=self.pick([None, self.months()]))

    def ranked(self, plan):
        figure = p.Named(metric=self.pick(SUMS))
        part = self.pick(["value", "change"]) if plan.compare else "value"
        bar = p.Threshold(of=figure, op=self.pick(["<", ">", ">="]), value=self.pick([2, 5, "average"]), part=part)
        sort = (p.Sort(by=figure, descending=self.chance(0.6), part=part),)
        edits = [
            {"having": (bar,)},
            {"sort": sort, "limit": 3},
            {"sort": sort, "limit": 1, "limit_per": plan.groups[:1]},
        ]
        return plan.model_copy(update={"measures": (figure,), **self.pick(edits)})
