"""Conversions: each row of the result counts once, under the latest row of the base that led to it."""

from agent.compiler import sql
from agent.compiler.fields import Field
from agent.compiler.figures import Leaf, Outcome, is_zero_when_empty
from agent.compiler.filters import bind, write_all
from agent.compiler.frame import Frame
from agent.compiler.job import Job
from agent.compiler.resolve import find_route
from agent.compiler.source import Source
from agent.compiler.translate import own_columns
from agent.plan import Group
from agent.semantic.fragments import parse_fragment


def scan_outcome(
    job: Job, base: Source, leaf: Leaf, outcome: Outcome, keys: dict[Group, list[str]], conditions: list[str]
) -> Frame:
    """`keys` and `conditions` are already written for the `base`."""
    schema, conversion = job.schema, outcome.conversion
    source = Source(schema, outcome.rows.table)
    began, ended = _read_date(job, base, leaf.rows.time), _read_date(job, source, outcome.rows.time)
    began_at, ended_at = (d.shown if began.is_instant and ended.is_instant else d.step("day") for d in (began, ended))
    columns = [f"{source.alias(())}.*", "ROW_NUMBER() OVER () AS _row", f"{ended_at} AS _at"]
    if conversion.days:
        columns.append(f"{schema.dialect.add_days.format(ended.step('day'), -conversion.days)} AS _after")
    own = write_all(source, bind(job, source.table, outcome.rows.time, outcome.rows.filters))
    own += [source.read((), outcome.where)] if outcome.where else []
    results = job.define("results", sql.select(columns, source.body(own)))

    links = [
        f"{results}.{schema.name(theirs)} = {base.alias(())}.{schema.name(ours)}" for ours, theirs in conversion.match
    ]
    links.append(f"{began_at} <= {results}._at")
    links += [f"{began.step('day')} > {results}._after"] if conversion.days else []
    base.attach(f"JOIN {results} ON {' AND '.join(links)}")
    names = {column: f"_key{index}" for index, column in enumerate(c for group in keys.values() for c in group)}
    # Between base rows of the same moment the groups decide, so that the answer is the same every time.
    order = ", ".join([f"{began.shown} DESC", *(schema.dialect.order.format(column, "ASC") for column in names)])
    # Not `.*`, with which ClickHouse renames the columns that the base has too.
    used = {schema.name(it.name, quoted=it.this.quoted): None for it in own_columns(parse_fragment(str(leaf.what)))}
    columns = [*(f"{results}.{name} AS {name}" for name in used), *(f"{it} AS {name}" for it, name in names.items())]
    columns.append(f"ROW_NUMBER() OVER (PARTITION BY {results}._row ORDER BY {order}) AS _nearest")
    pairs = job.define("pairs", sql.select(columns, base.body(conditions)))

    grouped = {group: [f"{pairs}.{names[column]}" for column in columns] for group, columns in keys.items()}
    value = schema.aggregate(source.table, str(leaf.what), None, False).on(pairs)
    grouping = sql.clause("GROUP BY", (column for columns in grouped.values() for column in columns))
    body = f"FROM {pairs} WHERE _nearest = 1{grouping}"
    return Frame(body, grouped, {leaf: f"COALESCE({value}, 0)" if is_zero_when_empty(leaf) else value}, "COUNT(*)")


def _read_date(job: Job, source: Source, date: str | None) -> Field:
    return Field.read(source, find_route(job, source.table, date or ""), date or "")
