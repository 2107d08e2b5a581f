"""How one table reaches another: by many-to-one joins, only across a one-to-many, or not at all."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from agent.plan import Aggregate, Arithmetic, Measure, Named, Ref, Target
from agent.semantic.model import Model

MAX_ROUTES = 8  # more equally good routes than this are no longer a choice that a person can make


class Hop(NamedTuple):
    """A join, walked from `start` to `end`. Walked `back`, it leads from one row to many."""

    join: str  # `table.join`
    start: str
    end: str
    start_columns: tuple[str, ...]
    end_columns: tuple[str, ...]
    back: bool
    role: bool


Route = tuple[Hop, ...]


def fans_out(route: Route) -> bool:
    return any(hop.back for hop in route)


def reach(model: Model, table: str, ref: Ref) -> Literal["one", "many"] | None:
    """Whether a row of `table` has one `ref`, may have many, or has nothing to do with it."""
    found = routes(model, table, ref)
    if not found:
        return None
    return "many" if fans_out(found[0]) else "one"


@lru_cache(maxsize=65_536)
def routes(model: Model, table: str, ref: Ref) -> tuple[Route, ...]:
    """The equally best routes from a table to a Ref's table: many-to-one before any other, then the shortest.

    A route goes down to child rows, if it must, and then up. It never goes up and then down: two tables that
    merely share a parent say nothing about each other's rows, unless a `Has` filter relates them.
    """
    target = Target.of(ref)
    found = _search(model, table, target, descend=False) or _search(model, table, target, descend=True)
    in_order = tuple(route for route in found if _named_joins(route, target.via) == target.via)
    return in_order or found


def pinned(model: Model, table: str, ref: Ref) -> tuple[Ref, ...]:
    """The ways to make a Ref mean one route: one for each equally good route, or else for each role."""
    found = routes(model, table, ref)
    if not found:
        roles = [f"{ref}@{hop.join}" for hops in _hops(model).values() for hop in hops if hop.role and not hop.back]
        return tuple(role for role in roles if reach(model, table, role) == "one")[:MAX_ROUTES]
    shared = set.intersection(*(set(route) for route in found))
    via = Target.of(ref).via
    name = ref.partition("@")[0]
    return tuple(
        "@".join([name, *(hop.join for hop in route if hop not in shared or hop.join in via)]) for route in found
    )


def base_tables(model: Model, measure: Measure) -> tuple[str, ...]:
    """The tables whose rows a measure aggregates, in order of use. An unknown metric has none."""
    match measure:
        case Named(metric=name):
            metric = model.metrics.get(name)
            if metric and metric.table:
                return (metric.table,)
            parts: list[Measure] = [Named(metric=name) for name in metric.inputs] if metric else []
        case Aggregate():
            return (measure.over or home_table(measure.field),)
        case Arithmetic():
            parts = [measure.left, measure.right]
        case _:
            parts = [measure.of]
    return tuple(dict.fromkeys(table for part in parts for table in base_tables(model, part)))


def home_table(ref: Ref) -> str:
    """The table from which a Ref can be read with no other context: managers are found from their staff."""
    target = Target.of(ref)
    return target.via[0].partition(".")[0] if target.via else target.table


def _named_joins(route: Route, via: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(hop.join for hop in route if hop.join in via)


class _Place(NamedTuple):
    table: str
    unused: tuple[str, ...]  # the named joins still to walk
    descending: bool


def _search(model: Model, table: str, target: Target, *, descend: bool) -> tuple[Route, ...]:
    """Breadth first, keeping every shortest route."""
    frontier: dict[_Place, list[Route]] = {_Place(table, target.via, descend): [()]}
    seen = set(frontier)
    while frontier:
        arrived = [at for at in frontier if at.table == target.table and not at.unused]
        if arrived:
            return tuple(route for at in arrived for route in frontier[at])[:MAX_ROUTES]
        following: dict[_Place, list[Route]] = defaultdict(list)
        for at, so_far in frontier.items():
            for hop, place in _moves(model, at):
                onward = [(*route, hop) for route in so_far[:MAX_ROUTES] if not _retraces(route, hop)]
                if onward and place not in seen:
                    following[place] += onward
        seen.update(following)
        frontier = following
    return ()


def _retraces(route: Route, hop: Hop) -> bool:
    return bool(route) and route[-1].join == hop.join and route[-1].back != hop.back


def _moves(model: Model, at: _Place) -> Iterator[tuple[Hop, _Place]]:
    for hop in _hops(model).get(at.table, ()):
        named = hop.join in at.unused
        if (hop.back and not at.descending) or (hop.role and not named):
            continue
        unused = list(at.unused)
        if named:
            unused.remove(hop.join)
        yield hop, _Place(hop.end, tuple(unused), hop.back)


@lru_cache(maxsize=256)
def _hops(model: Model) -> Mapping[str, list[Hop]]:
    hops = defaultdict(list)
    for table in model.tables.values():
        for join in table.joins.values():
            if parent := model.tables.get(join.to):
                hops[table.name].append(Hop(join.ref, table.name, join.to, join.via, parent.key, False, join.is_role))
                if join.to != table.name:  # a self join names the manager, never the people managed
                    hops[join.to].append(Hop(join.ref, join.to, table.name, parent.key, join.via, True, join.is_role))
    return dict(hops)
