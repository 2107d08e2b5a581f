"""The FROM clause. Every table is read through a Source, so no query can leave out a rule or a row limit."""

from collections.abc import Iterable

import sqlglot
from sqlglot import exp

from agent.compiler import sql
from agent.compiler.policy import Policy, list_policies
from agent.compiler.reach import Hop, Route
from agent.compiler.schema import Schema
from agent.compiler.traits import is_strict
from agent.semantic.model import RowLimit, Rule


def governed_relation(schema: Schema, table: str) -> exp.Expr:
    """A query for the rows of a table that this reader may see, with all its physical columns. The tree is new."""
    return sqlglot.parse_one(_governed(schema, table), dialect=schema.dialect_name)


def _governed(schema: Schema, table: str) -> str:
    source = Source(schema, table)
    return sql.select([f"{source.alias(())}.*"], source.body())


class Source:
    """A table, and only those joins that something asks for."""

    def __init__(self, schema: Schema, table: str) -> None:
        self.schema = schema
        self.table = table
        self._policies = list_policies(schema.model)
        self._aliases: dict[tuple[Route, bool], str] = {}
        self._clauses = [f"FROM {schema.relation(table)} AS {self._new_alias((), False)}"]

    def table_at(self, route: Route) -> str:
        return route[-1].end if route else self.table

    def alias(self, route: Route) -> str:
        return self._join(route, filtered=bool(self._policies) and not all(map(self._is_vetted, route)))

    def has_joined(self, route: Route) -> bool:
        return (route, False) in self._aliases or (route, True) in self._aliases

    def key(self, route: Route) -> list[str]:
        return self.schema.columns(self.alias(route), self.schema.tables[self.table_at(route)].key)

    def read(self, route: Route, fragment: str) -> str:
        """A fragment's value at the end of a route: null where the route leads to no row."""
        alias = self.alias(route)
        value = self.schema.row(self.table_at(route), fragment).on(alias)
        if not route or is_strict(fragment):
            return value
        return f"CASE WHEN {self._end_of(route, alias)} IS NOT NULL THEN {value} END"

    def attach(self, clause: str) -> None:
        self._clauses.append(clause)

    def body(self, conditions: Iterable[str] = ()) -> str:
        """FROM and WHERE. Call it last, once every join has been asked for."""
        guards = [self._guard(policy, ()) for policy in self._policies if self.table in policy.onward]
        return " ".join(self._clauses) + sql.clause("WHERE", [*guards, *conditions], " AND ")

    def _is_vetted(self, hop: Hop) -> bool:
        """Whether permitted rows can lead only to permitted rows by this join."""
        return all(hop in policy.onward.get(hop.start, ()) for policy in self._policies if hop.end in policy.onward)

    def _join(self, route: Route, *, filtered: bool) -> str:
        if alias := self._aliases.get((route, filtered)):
            return alias
        hop, schema = route[-1], self.schema
        start = self.alias(route[:-1]) if filtered else self._join(route[:-1], filtered=False)
        alias = self._new_alias(route, filtered)
        needs_guard = filtered and not self._is_vetted(hop)
        relation = f"({_governed(schema, hop.end)})" if needs_guard else schema.relation(hop.end)
        pairs = zip(schema.columns(alias, hop.end_columns), schema.columns(start, hop.start_columns), strict=True)
        on = " AND ".join(f"{theirs} = {ours}" for theirs, ours in pairs)
        self._clauses.append(f"{'JOIN' if hop.back else 'LEFT JOIN'} {relation} AS {alias} ON {on}")
        return alias

    def _new_alias(self, route: Route, filtered: bool) -> str:
        initial = self.table_at(route)[0].lower()
        alias = initial if "a" <= initial <= "z" else "t"
        if alias in self._aliases.values():
            alias += str(len(self._aliases) + 1)
        self._aliases[route, filtered] = alias
        return alias

    def _end_of(self, route: Route, alias: str) -> str:
        return self.schema.columns(alias, route[-1].end_columns)[0]

    def _guard(self, policy: Policy, route: Route) -> str:
        """That the row at the end of a route passes a policy. Guards look at unfiltered rows."""
        condition, alias = policy.condition, self._join(route, filtered=False)
        if self.table_at(route) == condition.table:
            return self._test(condition, route, alias)
        hops = policy.onward[self.table_at(route)]
        guards = [self._guard(policy, (*route, hop)) for hop in hops]
        if isinstance(condition, Rule) or len(hops) == 1:
            return sql.all_of(guards)
        # Of several joins, one must lead to a permitted row, and none to any other.
        unset = [[f"{column} IS NULL" for column in self.schema.columns(alias, hop.start_columns)] for hop in hops]
        harmless = [sql.any_of([*nulls, guard]) for nulls, guard in zip(unset, guards, strict=True)]
        return sql.all_of([*harmless, sql.any_of(guards)])

    def _test(self, condition: Rule | RowLimit, route: Route, alias: str) -> str:
        if isinstance(condition, Rule):
            test = self.schema.row(condition.table, condition.where).on(alias)
            return sql.any_of([f"{self._end_of(route, alias)} IS NULL", test]) if route else test
        fragment = self.schema.row(condition.table, condition.sql)
        values = [str(value) if fragment.stored == "text" else value for value in condition.values]
        test = sql.one_of(fragment.on(alias), [self.schema.literal(value) for value in values])
        needs_row = route and not is_strict(condition.sql)
        return sql.all_of([f"{self._end_of(route, alias)} IS NOT NULL", test]) if needs_row else test
