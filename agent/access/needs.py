"""What someone must be allowed, to be shown a plan, a phrase or a result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from agent.access.conceal import Concealed
from agent.calendar import Window
from agent.compiler.reach import base_tables, routes
from agent.frozen import Frozen
from agent.phrase import Phrase, Step, Stored
from agent.plan import InSegment, Match, Named, Ref, Target, walk
from agent.result import Column, Result
from agent.semantic.model import Dimension, Join, Metric, Model, Note, Segment, Table

# The plain text in these is the model's own, and open to whoever may see the assets that it describes.
_QUOTING_THE_MODEL = ("define.", "help.", "knowledge.", "relations.")


@dataclass(frozen=True, kw_only=True)
class SqlResult(Result):
    """The result of raw SQL, which has no plan to tell what it read."""

    reads: Mapping[str, frozenset[str]]  # columns by table


@dataclass
class Needs:
    names: Concealed = field(default_factory=Concealed)  # what must not be concealed from them
    rows: set[str] = field(default_factory=set)  # the tables whose rows it shows something of
    loose: list[object] = field(default_factory=list)  # text and figures that do not say where they are from

    def meets(self, hidden: Concealed) -> bool:
        return any(not mine.isdisjoint(getattr(hidden, kind)) for kind, mine in vars(self.names).items())


def find_needs(things: Iterable[object], model: Model) -> Needs:
    needs = Needs()
    for thing in things:
        _add(thing, model, needs)
    return needs


def _add(thing: object, model: Model, needs: Needs) -> None:
    match thing:
        case Phrase() if thing.key.startswith(_QUOTING_THE_MODEL):
            _add([arg for arg in thing.args.values() if not _is_text(arg)], model, needs)
        case Phrase():
            _add(list(thing.args.values()), model, needs)
        case list() | tuple():
            for each in thing:
                _add(each, model, needs)
        case Result():
            _add_result(thing, model, needs)
        case Column():
            _add([thing.group, thing.measure], model, needs)
        case Stored():
            _add_ref(thing.field, model, needs)
            needs.rows.add(Target.of(thing.field).table)
        case Frozen():
            for node in walk(thing):
                _add_node(node, model, needs)
        case Metric() | Segment() | Table() | Dimension() | Join() | Note():
            _add_asset(thing, needs)
        case None | bool() | Window() | Step() | "":
            pass
        case _:
            needs.loose.append(thing)


def _is_text(arg: object) -> bool:
    return all(map(_is_text, arg)) if isinstance(arg, list | tuple) else isinstance(arg, str | int | Mapping)


def _add_asset(asset: Metric | Segment | Table | Dimension | Join | Note, needs: Needs) -> None:
    match asset:
        case Metric():
            needs.names.metrics.add(asset.name)
        case Segment():
            needs.names.segments.add(asset.name)
        case Dimension():
            needs.names.dimensions.add(asset.ref)
        case Join():
            needs.names.tables.update((asset.table, asset.to))
        case Note():
            needs.names.notes.add(asset.name)
        case Table():
            needs.names.tables.add(asset.name)


def _add_node(node: Frozen, model: Model, needs: Needs) -> None:
    for name in ("field", "time", "subject", "per", "table", "over"):
        if isinstance(ref := getattr(node, name, None), str):
            _add_ref(ref, model, needs)
    match node:
        case Named():
            needs.names.metrics.add(node.metric)
            needs.names.tables.update(base_tables(model, node))
            if metric := model.metrics.get(node.metric):
                needs.names.dimensions.update(filter(None, [metric.time]))
                _add([*(Named(metric=name) for name in metric.built_on), *metric.filters], model, needs)
        case InSegment():
            needs.names.segments.add(node.segment)
            if segment := model.segments.get(node.segment):
                needs.names.tables.add(segment.table)
        case Match() if node.values:
            needs.rows.add(Target.of(node.field).table)


def _add_ref(ref: Ref, model: Model, needs: Needs) -> None:
    target = Target.of(ref)
    needs.names.tables.update((target.table, *(join.partition(".")[0] for join in target.via)))
    if dimension := model.dimension(ref):
        needs.names.dimensions.add(dimension.ref)
    elif target.table in model.tables:
        needs.names.columns.update((target.table, key.lower()) for key in model.tables[target.table].key)


def _add_result(result: Result, model: Model, needs: Needs) -> None:
    if isinstance(result, SqlResult):
        needs.rows.update(result.reads)
        needs.names.tables.update(result.reads)
        for table, columns in result.reads.items():
            needs.names.columns.update((table, column) for column in columns)
            needs.names.dimensions.update(
                each.ref for each in model.tables[table].dimensions.values() if each.name.lower() in columns
            )
    elif result.plan:
        _add(result.plan, model, needs)
        _add(result.notes, model, replace(needs, loose=[]))  # their dates come from the same rows
        needs.rows.update(tables_read(result.plan, model))
    else:
        needs.loose.append(result)


def tables_read(plan: Frozen, model: Model) -> set[str]:
    """Those that it names, and any on the way between two of them."""
    named = find_needs([plan], model).names.tables & model.tables.keys()
    between = (route for start in named for end in named - {start} for route in routes(model, start, end))
    return named | {hop.end for route in between for hop in route}
