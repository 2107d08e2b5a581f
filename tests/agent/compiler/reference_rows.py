"""The shop's rows, read by brute force in plain Python. It shares no code with the compiler.

A view is one row with the rows that it is joined to, by table.
"""

from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from agent import plan as p

PARENTS = {
    "lines": {"orders": "order_id", "products": "product_id"},
    "orders": {"customers": "customer_id", "staff": "staff_id"},
    "customers": {"regions": "region_id"},
    "staff": {"boss": "boss_id"},
    "stock": {"products": "product_id"},
}
TIMES = {"orders": "orders.placed", "lines": "orders.placed", "stock": "stock.taken"}


class Refused(Exception):
    pass


def place(ref):
    return "boss" if "@" in ref else ref.split(".")[0]


def ancestors(table):
    return [table, *(above for parent in PARENTS.get(table, ()) for above in ancestors(parent))]


def children_towards(table, ref):
    """The child tables to go down through before `ref` lies above."""
    if place(ref) in ancestors(table):
        return []
    for child in (name for name in ("lines", "orders", "customers", "stock") if table in PARENTS[name]):
        try:
            return [child, *children_towards(child, ref)]
        except Refused:
            continue
    raise Refused


def local(moment):
    return moment.astimezone(ZoneInfo("America/New_York")).date() if isinstance(moment, datetime) else moment


def add_months(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def floor(day, grain):
    if grain == "week":
        return day - timedelta(days=day.isoweekday() % 7)
    start = day.replace(day=1)
    firsts = {
        "month": range(13),
        "quarter": (1, 4, 7, 10),
        "year": (1,),
        "fiscal_quarter": (2, 5, 8, 11),
        "fiscal_year": (2,),
    }
    while start.month not in firsts[grain]:
        start = add_months(start, -1)
    return start


def move(day, grain, steps):
    if grain == "week":
        return day + timedelta(weeks=steps)
    return add_months(day, steps * {"month": 1, "quarter": 3, "year": 12}[grain.removeprefix("fiscal_")])


def date_part(day, part):
    return {"weekday": day.isoweekday(), "day": day.day, "month": day.month, "quarter": (day.month - 1) // 3 + 1}[part]


def span(period):
    return period and (period.start, period.end + timedelta(days=1))


def read(view, ref):
    row, name = view[place(ref)], ref.partition("@")[0].partition(".")[2] or "name"
    return row and ((row["tier"] or "none") if name == "tier" else row.get(name, row.get("id")))


def identify(view, ref):
    row = view[place(ref)]
    return read(view, ref) if "." in ref.partition("@")[0] else row and row["id"]


def during(view, ref, window):
    day = local(read(view, ref))
    return day is not None and (window is None or window[0] <= day < window[1])


def refs_of(filter_):
    match filter_:
        case p.Logic():
            return [ref for part in filter_.of for ref in refs_of(part)]
        case p.InSegment() | p.Occurrence():
            return ["orders"]
    return [filter_.subject if isinstance(filter_, p.Has) else filter_.field]


class Data:
    def __init__(self, tables, top_of):
        self.tables = {**tables, "boss": tables["staff"]}
        self.top_of = top_of  # the first group's values in a sub-plan's result
        self.views = cache(self.views)

    def view(self, table, row):
        view = {table: row}
        for parent, column in PARENTS.get(table, {}).items():
            view |= self.view(parent, next((r for r in self.tables[parent] if row and r["id"] == row[column]), None))
        return view

    def views(self, table):
        return [self.view(table, row) for row in self.tables[table]]

    def widen(self, views, table, refs):
        for ref in refs:
            parent = table
            for child in children_towards(table, ref):
                if views and child not in views[0]:
                    below, column = self.views(child), PARENTS[child][parent]
                    views = [
                        other | view for view in views for other in below if other[child][column] == view[parent]["id"]
                    ]
                parent = child
        return views

    def passes(self, view, table, filters):
        plain = [each for each in filters if not isinstance(each, p.Logic)]
        wider = self.widen([view], table, [ref for each in plain for ref in refs_of(each)])
        logic = [each for each in filters if isinstance(each, p.Logic)]
        return any(all(self.fits(v, each) for each in plain) for v in wider) and all(
            self.passes(view, table, each.of)
            if each.kind == "all"
            else any(self.passes(view, table, [part]) for part in each.of) == (each.kind == "any")
            for each in logic
        )

    def fits(self, view, filter_):
        match filter_:
            case p.Match():
                return _matches(read(view, filter_.field), filter_.op, filter_.values)
            case p.InSegment():
                return view["orders"] is not None and view["orders"]["shipped"] is None
            case p.During():
                return during(view, filter_.field, span(filter_.period))
            case p.OnPart():
                day = read(view, filter_.field)
                return day is not None and date_part(day, filter_.part) in filter_.values
            case p.Occurrence():
                return self._is_extreme(view, min if filter_.which == "first" else max)
            case p.Among():
                return identify(view, filter_.field) in self.top_of(filter_.plan) - {None}
        mine = identify(view, filter_.subject)
        return mine is not None and any(
            identify(other, filter_.subject) == mine
            and (not filter_.period or during(other, "orders.placed", span(filter_.period)))
            and self.passes(other, "lines", filter_.where)
            for other in self.views("lines")
        )

    def _is_extreme(self, view, pick):
        customer, order = view["customers"], view["orders"]
        if not (customer and order and order["placed"]):
            return False
        times = [o["placed"] for o in self.tables["orders"] if o["customer_id"] == customer["id"] and o["placed"]]
        return order["placed"] == pick(times)


def _matches(value, op, values):
    if value is None:
        return op in ("is_null", "not_in")
    return {
        "in": lambda: value in values,
        "not_in": lambda: value not in values,
        "contains": lambda: values[0].lower() in value,
        "starts_with": lambda: value.startswith(values[0]),
        ">": lambda: value > values[0],
        "<=": lambda: value <= values[0],
        "is_null": lambda: False,
    }[op]()
