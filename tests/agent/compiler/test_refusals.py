"""Each reason for which a plan cannot be answered, and what is offered in its place."""

import pytest

from agent import plan as p
from agent.compiler import errors as e
from agent.compiler.compile import check_plan
from agent.semantic.load import parse_model
from tests.agent.compiler.shop import CALENDAR, MODEL
from tests.agent.compiler.shorthand import days, group, is_in, metric, none, plan

FEES, MAY = metric("fees"), days("2024-05-01", "2024-05-31")
LAST_PLACED = p.Aggregate(fn="max", field="orders.placed")


def where(field, op, *values):
    return plan("units", where=[p.Match(field=field, op=op, values=values)])


def nested(depth):
    return none(nested(depth - 1)) if depth else is_in("orders.status", "paid")


REFUSALS = [
    (e.UnknownName, "unknown_name", plan("profit")),
    (e.UnknownName, "unknown_name", plan("fees", "orders.fee")),  # a column that the model does not mention
    (e.Unreachable, "unreachable", plan("level", "customers")),
    (e.NoDate, "no_date", plan("customer_count", period=MAY)),
    (e.FanOut, "fan_out", plan("fees", "products.kind")),
    (e.BadPeriod, "reversed_period", plan("fees", period=days("2024-05-31", "2024-05-01"))),
    (e.BadPeriod, "off_calendar", plan("fees", period=days("0001-01-01"))),
    (e.BadPeriod, "compare_needs_period", plan("fees", compare="previous")),
    (e.BadPeriod, "compare_needs_period", plan("growth")),
    (e.BadPeriod, "no_hours", plan("shipments", "hour", period=MAY)),
    (e.BadPeriod, "only_by", plan("monthly_fees", "day")),
    (e.BadPeriod, "whole_steps", plan("monthly_fees", period=days("2024-05-02", "2024-05-31"))),
    (e.FuturePeriod, "future_period", plan("fees", period=days("2024-07-01", "2024-07-31"))),
    (e.BadValue, "not_number", where("products.price", ">", "cheap")),
    (e.BadValue, "not_date", where("orders.shipped", "in", "May")),
    (e.BadValue, "not_timestamp", where("orders.placed", "contains", "5")),
    (e.BadValue, "value_count", where("products.price", "between", 1)),
    (e.BadValue, "reversed_range", where("products.price", "between", 2, 1)),
    (e.BadValue, "bad_text", where("orders.status", "in", "a\0")),
    (e.BadValue, "bad_part", plan("fees", where=[p.OnPart(part="month", values=[13])])),
    (e.BadValue, "bad_threshold", plan("fees", "staff", having=[p.Threshold(of=FEES, op=">", value=float("inf"))])),
    (e.BadValue, "not_a_date", plan("fees", p.ByTime(grain="day", field="orders.status"))),
    (e.BadValue, "not_summable", plan([p.Aggregate(fn="sum", field="orders.status")])),
    (e.BadValue, "not_numeric", plan([p.Share(of=LAST_PLACED)], "staff")),
    (e.BadValue, "unlike_members", plan("fees", where=[p.Among(field="staff", plan=plan("fees", "customers"))])),
    (e.BadShape, "nothing_asked", plan()),
    (e.BadShape, "no_title", where("orders", "in", "7")),
    (e.BadShape, "not_grouped", plan("fees", "staff", limit=1, limit_per=[group("customers")])),
    (e.BadShape, "per_is_grouped", plan([p.Across(of=FEES, per=group("month"))], "month")),
    (e.BadShape, "needs_axis", plan([p.Running(of=FEES)])),
    (e.BadShape, "needs_comparison", plan("fees", "staff", sort=[p.Sort(by=FEES, part="rate")])),
    (e.BadShape, "running_balance", plan([p.Running(of=metric("level"))], "month")),
    (e.BadShape, "cannot_nest", plan([p.Running(of=metric("units_ever"))], "month")),
    (e.BadShape, "one_axis", plan("units_ever", "orders.placed")),
    (e.BadShape, "compare_pinned", plan("fees", period=MAY, compare="year", where=[p.During(period=MAY)])),
    (e.TooLarge, "too_complex", plan("fees", where=[nested(20)])),
    (e.TooLarge, "too_many_values", where("orders.status", "in", *range(10_001))),
    (e.TooLarge, "too_many_steps", plan("fees", "hour", period=days("2020-01-01"))),
]


def refuse(plan_, model=MODEL):
    with pytest.raises(e.PlanError) as caught:
        check_plan(plan_, model, CALENDAR)
    return caught.value


@pytest.mark.parametrize(("kind", "key", "refused"), REFUSALS, ids=[key for _, key, _ in REFUSALS])
def test_a_refusal_names_its_cause(kind, key, refused):
    error = refuse(refused)
    assert (type(error), error.reason.key) == (kind, f"compiler.{key}")


@pytest.mark.parametrize(
    ("refused", "offered"),
    [
        (plan("fees", "products.kind"), plan("units", "products.kind")),
        (plan("fees", "products.kind"), plan("fees")),
        (plan("customer_count", period=MAY), plan("customer_count")),
        (plan("fees", period=days("2024-05-31", "2024-05-01")), plan("fees", period=MAY)),
        (plan("growth"), plan("growth", period=p.Relative(unit="month", ago=1))),
        (plan("monthly_fees", "day"), plan("monthly_fees", "month")),
        (plan([p.Running(of=FEES)]), plan([p.Running(of=FEES)], "month")),
    ],
)
def test_a_refusal_offers_what_works(refused, offered):
    assert offered in refuse(refused).alternatives


FLIGHTS = """
tables:
  ports: {key: id, title: name}
  flights: {joins: {origin: {to: ports, via: origin_id}, destination: {to: ports, via: destination_id}}}
metrics: {trips: {table: flights, sql: count(*)}}
"""


def test_two_equally_good_paths_are_a_choice():
    error = refuse(plan("trips", "ports"), parse_model({"flights.yaml": FLIGHTS}))
    assert isinstance(error, e.AmbiguousPath)
    assert error.alternatives == (plan("trips", "ports@flights.origin"), plan("trips", "ports@flights.destination"))
