"""How a result's columns are named and formatted."""

from agent.plan import (
    Across,
    Aggregate,
    Arithmetic,
    By,
    ByTime,
    Group,
    Measure,
    Moving,
    Named,
    Only,
    Running,
    Share,
    Target,
)
from agent.semantic.model import Better, Format, Model

_OPERATIONS = {"+": "plus", "-": "minus", "/": "per"}


def name_group(group: Group) -> str:
    if isinstance(group, By):
        target = Target.of(group.field)
        return target.dimension or (target.via[-1].partition(".")[2] if target.via else target.table)
    return group.grain if isinstance(group, ByTime) else group.part


def name_measure(measure: Measure) -> str:
    match measure:
        case Named():
            return measure.metric
        case Aggregate():
            return f"{measure.fn}_{name_group(By(field=measure.field))}"
        case Arithmetic():
            return f"{name_measure(measure.left)}_{_OPERATIONS[measure.op]}_{name_measure(measure.right)}"
        case Across():
            return f"{measure.fn}_{name_measure(measure.of)}_per_{name_group(measure.per)}"
        case Only():
            return name_measure(measure.of)
    return f"{name_measure(measure.of)}_{measure.kind}"


def make_unique(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        candidates = (f"{name}_{number}" if number > 1 else name for number in range(1, len(names) + 2))
        taken[next(candidate for candidate in candidates if candidate not in taken)] = None
    return list(taken)


def is_numeric(model: Model, measure: Measure) -> bool:
    return format_of(model, measure) is not None


def format_of(model: Model, measure: Measure) -> Format | None:
    match measure:
        case Named():
            return model.metrics[measure.metric].format
        case Aggregate(fn="count"):
            return "integer"
        case Aggregate():
            dimension = model.dimension(measure.field)
            return "decimal" if dimension and dimension.type == "number" else None
        case Arithmetic():
            return _format_of_arithmetic(measure.op, format_of(model, measure.left), format_of(model, measure.right))
        case Share():
            return "percent"
        case Moving() | Across(fn="avg") if format_of(model, measure.of) == "integer":
            return "decimal"
    return format_of(model, measure.of)


def _format_of_arithmetic(op: str, left: Format | None, right: Format | None) -> Format | None:
    if op != "/":
        return left if left == right else "decimal"
    if left == "currency":
        return "percent" if right == "currency" else "currency"
    return "decimal"


def better_of(model: Model, measure: Measure) -> Better:
    match measure:
        case Named():
            return model.metrics[measure.metric].better
        case Arithmetic():
            return better_of(model, measure.left)
        case Only() | Share() | Running() | Moving() | Across():
            return better_of(model, measure.of)
    return "higher"
