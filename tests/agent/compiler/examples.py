"""Checks a plan against SQL written apart from the compiler, on one set of the shop's data."""

from datetime import date, datetime
from random import Random

from tests.agent.compiler.shop import CALENDAR, make_data, script

# `o` and `l` are orders and lines with each order's day in New York. Today is Wednesday, 12 June 2024.
SCRIPT = f"""{script(make_data(Random(5)))}
insert into orders select 100 + n, 1 + n % 5, 1 + n % 3, timestamptz '2024-06-12 18:00Z' - n * interval '41 hours',
    null, 'paid', n from generate_series(0, 59) as series(n);
insert into lines select id, 1, 1 + id % 4, 1 + id % 7 from orders where id >= 100;
insert into customers values (20, 'eve', 'a', 1);
create view o as select *, cast(placed at time zone 'America/New_York' as date) as d from orders;
create view l as select lines.*, d, customer_id, status from lines left join o on o.id = order_id;
"""


def plain(rows):
    def cell(value):
        if isinstance(value, datetime):
            return value.date()
        return value if value is None or isinstance(value, str | date) else round(float(value), 7) + 0.0

    return [tuple(map(cell, row)) for row in rows]


async def check(runner, plan, sql):
    """Rows are compared in order if the SQL ends by ordering them."""
    result = await runner.run(plan, CALENDAR)
    ours, theirs = plain(result.rows), plain((await runner.warehouse.run(sql, max_rows=9999, timeout=20)).rows)
    assert any(row[-1] for row in theirs), "the example shows nothing"
    if "order by" not in sql.rpartition(")")[2]:
        ours, theirs = sorted(ours, key=repr), sorted(theirs, key=repr)
    assert ours == theirs
    return result


def series(start, end, step):
    return (
        f"(select cast(s as date) as t from generate_series(date '{start}', date '{end}', interval '1 {step}') g(s)) ts"
    )
