"""Which rules and row limits bear on a table, and along which joins they reach it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from agent.compiler.reach import Hop
from agent.compiler.schema import all_tables
from agent.semantic.model import Join, Model, RowLimit, Rule


@dataclass(frozen=True)
class Policy:
    condition: Rule | RowLimit
    onward: Mapping[str, tuple[Hop, ...]]  # each table it bears on, to the joins that lead towards its own table


@lru_cache(maxsize=256)
def list_policies(model: Model) -> tuple[Policy, ...]:
    conditions: tuple[Rule | RowLimit, ...] = (*model.rules, *model.row_limits)
    if not conditions:
        return ()
    tables = all_tables(model)
    joins = [join for table in tables.values() for join in table.joins.values()]
    joins += [asset for asset in model.withheld if isinstance(asset, Join)]
    incoming = defaultdict(list)
    for join in {join.ref: join for join in joins}.values():
        # A KeyError here is deliberate: a policy whose path is lost must stop the query, not lapse.
        incoming[join.to].append(Hop(join.ref, join.table, join.to, join.via, tables[join.to].key, False, join.is_role))
    return tuple(Policy(condition, _spread(condition, incoming)) for condition in conditions)


def _spread(condition: Rule | RowLimit, incoming: Mapping[str, list[Hop]]) -> dict[str, tuple[Hop, ...]]:
    distance = _distances(condition.table, incoming)
    onward: dict[str, list[Hop]] = {table: [] for table in distance}
    for table in distance:
        for hop in incoming.get(table, ()):
            # In a cycle only the joins that come nearer count: hiding a manager does not hide their staff.
            if distance[hop.end] < distance[hop.start] or hop.end not in _distances(hop.start, incoming):
                onward[hop.start].append(hop)
    if isinstance(condition, RowLimit):
        # A row belongs to whom its plain joins name. Roles decide only where there is nothing else.
        return {table: tuple([hop for hop in hops if not hop.role] or hops) for table, hops in onward.items()}
    return {table: tuple(hops) for table, hops in onward.items()}


def _distances(table: str, incoming: Mapping[str, list[Hop]]) -> dict[str, int]:
    """The tables that lead to a table, and in how many joins."""
    distance, queue = {table: 0}, [table]
    for reached in queue:
        for hop in incoming.get(reached, ()):
            if hop.start not in distance:
                distance[hop.start] = distance[reached] + 1
                queue.append(hop.start)
    return distance
