"""A plan's names, as the model's assets and routes."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from agent.compiler.errors import AmbiguousPath, BadShape, UnknownName, Unreachable
from agent.compiler.job import Job
from agent.compiler.reach import Route, pinned, routes
from agent.frozen import Frozen
from agent.phrase import say
from agent.plan import By, InSegment, Plan, Ref, Target
from agent.semantic.model import Dimension, Model

T = TypeVar("T")


def find(assets: Mapping[str, T], name: str) -> T:
    if name not in assets:
        raise UnknownName(say("compiler.unknown_name", name=name[:80]))
    return assets[name]


def find_dimension(model: Model, ref: Ref) -> Dimension:
    """For a table, its title."""
    target = Target.of(ref)
    table = find(model.tables, target.table)
    if not (name := target.dimension or table.title):
        raise BadShape(say("compiler.no_title", table=table))
    return find(table.dimensions, name)


def find_route(job: Job, table: str, ref: Ref) -> Route:
    """The one best route. Between equally good ones the asker chooses."""
    model = job.model
    found = routes(model, table, ref) or routes(model, table, _without_foreign_joins(model, table, ref))
    if len(found) == 1:
        return found[0]
    names = {"table": model.tables[table], "field": By(field=ref)}
    if choices := pinned(model, table, ref):
        raise AmbiguousPath(say("compiler.two_paths", **names), tuple(_pin(job.plan, ref, one) for one in choices))
    others = tuple(group for group in job.plan.groups if group.field != ref)
    raise Unreachable(say("compiler.unreachable", **names), (job.plan.model_copy(update={"groups": others}),))


def _without_foreign_joins(model: Model, table: str, ref: Ref) -> Ref:
    """A path chosen for one fact table does not bind another, which cannot take it. A role binds all."""
    name, *via = ref.split("@")
    joins = [model.tables[owner].joins[join] for owner, _, join in (each.partition(".") for each in via)]
    return "@".join(
        [name, *(join.ref for join in joins if join.is_role or routes(model, table, f"{join.to}@{join.ref}"))]
    )


def _pin(plan: Plan, ref: Ref, choice: Ref) -> Plan:
    target, via = Target.of(ref), Target.of(choice).via

    def changes(node: Frozen) -> dict[str, object]:
        if isinstance(node, InSegment):
            return {"via": via} if node.via == target.via and not target.dimension else {}
        return {name: choice for name in ("field", "subject", "per", "time") if vars(node).get(name) == ref}

    rewritten = rewrite(plan, changes)
    # Where the plan does not name the Ref, it is a figure's own date.
    return rewritten if rewritten != plan else plan.model_copy(update={"time": choice})


def rewrite(node: Any, changes: Callable[[Frozen], Mapping[str, object]]) -> Any:
    """A plan or part of one, with some fields of each node replaced."""
    if isinstance(node, tuple):
        return tuple(rewrite(item, changes) for item in node)
    if not isinstance(node, Frozen):
        return node
    children = {name: rewrite(value, changes) for name, value in vars(node).items()}
    return node.model_copy(update={**children, **changes(node)})
