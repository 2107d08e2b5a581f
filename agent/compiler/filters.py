"""Filters as conditions. A filter across a one-to-many join becomes a semi-join, so that each row counts once."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from agent.calendar import Window
from agent.compiler import sql
from agent.compiler.errors import NoDate
from agent.compiler.fields import Field, read_identity
from agent.compiler.job import Job
from agent.compiler.reach import Route, routes
from agent.compiler.resolve import find_route
from agent.compiler.source import Source
from agent.compiler.values import write_match
from agent.phrase import say
from agent.plan import Among, During, Filter, Has, InSegment, Logic, Match, Occurrence, OnPart, Ref, Target


class Test(NamedTuple):
    """A condition on the row at the end of a route. It can be written from any table along that route."""

    route: Route
    write: Callable[[Source, Route], str]
    equates: Ref | None = None  # a field that it holds to certain values


class Combined(NamedTuple):
    kind: Literal["any", "all", "none"]
    of: tuple[Bound, ...]


Bound = Test | Combined


def bind(job: Job, table: str, time: Ref | None, filters: Iterable[Filter]) -> list[Bound]:
    return [_bind(job, table, time, each) for each in filters]


def bind_window(job: Job, table: str, date: Ref, window: Window) -> Test:
    return _on_field(job, table, date, lambda field: field.within(window))


def need_date(job: Job, table: str, date: Ref | None) -> Ref:
    if date is None:
        raise NoDate(say("compiler.no_date", subject=job.model.tables[table]))
    return date


def _bind(job: Job, table: str, time: Ref | None, filter_: Filter) -> Bound:
    match filter_:
        case Match():
            test = _on_field(job, table, filter_.field, lambda field: write_match(field, filter_))
            return test._replace(equates=filter_.field if filter_.op == "in" else None)
        case InSegment():
            segment = job.model.segments[filter_.segment]
            route = find_route(job, table, "@".join([segment.table, *filter_.via]))
            return Test(route, lambda source, at: source.read(at, segment.where))
        case During():
            date = need_date(job, table, filter_.field or time)
            return bind_window(job, table, date, job.calendar.window(filter_.period))
        case OnPart():
            date, values = need_date(job, table, filter_.field or time), [str(value) for value in filter_.values]
            return _on_field(job, table, date, lambda field: sql.one_of(field.part(filter_.part), values))
        case Has():
            return _bind_has(job, table, filter_)
        case Among():
            columns, body = job.select_members(job, filter_)
            return _member(find_route(job, table, filter_.field), filter_.field, columns, body)
        case Occurrence():
            return _bind_occurrence(job, table, filter_)
        case Logic():
            return Combined(filter_.kind, tuple(bind(job, table, time, filter_.of)))


def _on_field(job: Job, table: str, ref: Ref, write: Callable[[Field], str]) -> Test:
    return Test(find_route(job, table, ref), lambda source, at: write(Field.read(source, at, ref)))


def _member(route: Route, ref: Ref, columns: list[str], body: str) -> Test:
    return Test(route, lambda source, at: sql.in_query(read_identity(source, at, ref), columns, body))


def _bind_has(job: Job, table: str, has: Has) -> Test:
    # A join named in the subject belongs to whichever side needs it: the figure's table, or the related one.
    bare = has.subject.partition("@")[0]
    is_ours = bool(routes(job.model, table, has.subject))
    inward = routes(job.model, has.table, has.subject)
    is_self_join = any(hop.start == hop.end for route in inward for hop in route)
    is_theirs = bool(inward) and not (is_ours and is_self_join and has.table != Target.of(bare).table)
    ours = has.subject if is_ours and not (is_theirs and table == Target.of(bare).table) else bare
    route = find_route(job, has.table, has.subject if is_theirs or not is_ours else bare)

    related, time = Source(job.schema, has.table), job.model.tables[has.table].time
    if route and not route[-1].back and not Target.of(bare).dimension:
        columns = job.schema.columns(related.alias(route[:-1]), route[-1].start_columns)  # the last join is needless
    else:
        columns = read_identity(related, route, bare)
    tests = bind(job, has.table, time, (*has.where, *([During(period=has.period)] if has.period else [])))
    return _member(find_route(job, table, ours), bare, columns, related.body(write_all(related, tests)))


def _bind_occurrence(job: Job, table: str, occurrence: Occurrence) -> Test:
    date = need_date(job, occurrence.table, job.model.tables[occurrence.table].time)
    to_date, to_owner = find_route(job, occurrence.table, date), find_route(job, occurrence.table, occurrence.per)

    def read(source: Source, at: Route) -> list[str]:
        return [*read_identity(source, at + to_owner, occurrence.per), Field.read(source, at + to_date, date).raw]

    ever = Source(job.schema, occurrence.table)
    *owner, moment = read(ever, ())
    columns = [*owner, f"{'MIN' if occurrence.which == 'first' else 'MAX'}({moment})"]
    body = ever.body() + sql.clause("GROUP BY", owner)
    return Test(
        find_route(job, table, occurrence.table), lambda source, at: sql.in_query(read(source, at), columns, body)
    )


def write_all(source: Source, tests: Iterable[Bound]) -> list[str]:
    """Conditions that must all hold. Those behind the same one-to-many join must hold for the same row there."""
    conditions, behind = [], defaultdict(list)
    for test in tests:
        if gate := _gate(source, test):
            behind[gate].append(rebase(test, len(gate)))
        else:
            conditions.append(_write(source, test))
    for gate, inner in behind.items():
        conditions += [_exists(source, gate, together) for together in _split_rivals(inner)]
    return conditions


def routes_of(test: Bound) -> Iterator[Route]:
    if isinstance(test, Test):
        yield test.route
    else:
        yield from (route for part in test.of for route in routes_of(part))


def rebase(test: Bound, hops: int) -> Bound:
    """The same test, seen from so many hops along its route."""
    if isinstance(test, Test):
        return test._replace(route=test.route[hops:])
    return Combined(test.kind, tuple(rebase(part, hops) for part in test.of))


def _write(source: Source, test: Bound) -> str:
    if isinstance(test, Test):
        return test.write(source, test.route)
    if test.kind == "all":
        return sql.all_of(write_all(source, test.of))
    either = sql.any_of([sql.all_of(write_all(source, [part])) for part in test.of])
    return either if test.kind == "any" else f"NOT COALESCE({either}, FALSE)"


def _gate(source: Source, test: Bound) -> Route | None:
    """The route up to the first one-to-many join that the query has not made, if the whole test lies behind it."""
    if isinstance(test, Combined):
        gates = {_gate(source, part) for part in test.of}
        return gates.pop() if test.kind == "any" and len(gates) == 1 else None
    ways = (test.route[: index + 1] for index, hop in enumerate(test.route) if hop.back)
    return next((way for way in ways if not source.has_joined(way)), None)


def _split_rivals(tests: Sequence[Bound]) -> list[list[Bound]]:
    """No one row is both tea and coffee, so two demands on one field each get a row of their own."""
    counts = Counter(test.equates for test in tests if isinstance(test, Test) and test.equates)
    rivals = [test for test in tests if isinstance(test, Test) and test.equates and counts[test.equates] > 1]
    shared = [test for test in tests if test not in rivals]
    return [[*shared, rival] for rival in rivals] or [shared]


def _exists(source: Source, gate: Route, tests: Sequence[Bound]) -> str:
    hop, schema = gate[-1], source.schema
    child = Source(schema, hop.end)
    ours = schema.columns(source.alias(gate[:-1]), hop.start_columns)
    return sql.in_query(ours, schema.columns(child.alias(()), hop.end_columns), child.body(write_all(child, tests)))
