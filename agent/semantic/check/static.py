"""Checks that need no warehouse, and that loading leaves out because the model works without them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations

from agent.compiler.compile import check_plan
from agent.compiler.errors import PlanError
from agent.phrase import Phrase
from agent.semantic.model import Asset, Dimension, Example, Metric, Model, Table
from agent.semantic.problems import Problem
from agent.understand.inflection import noun_key
from agent.understand.text import split

_UNLESS_MEANT = "If that is not meant, remove it from one."

Wording = Callable[[Phrase], str]


def check_alone(model: Model, word: Wording) -> Iterator[Problem]:
    yield from _find_collisions(model)
    yield from _find_value_collisions(model)
    yield from _check_users(model)
    for example in list_examples(model):
        try:
            if example.plan:
                check_plan(example.plan, model)
        except PlanError as error:
            yield Problem(example.origin, f"“{example.question}” no longer answers: {word(error.reason)}")


def list_examples(model: Model) -> list[Example]:
    """Each once, however many languages it is given in."""
    return list({example.origin: example for example in reversed(model.examples)}.values())


def _find_collisions(model: Model) -> Iterator[Problem]:
    dimensions = [it for table in model.tables.values() for it in table.dimensions.values()]
    users: dict[str, dict[int, tuple[str, Asset]]] = defaultdict(dict)
    for asset in (*model.metrics.values(), *model.segments.values(), *model.tables.values(), *dimensions):
        for word in (*(asset.labels.values() or [asset.label("en")]), *asset.synonyms):
            users[noun_key(split(word))].setdefault(id(asset), (word, asset))
    for sharing in users.values():
        pairs = combinations(sharing.values(), 2)
        if clash := next(((word, a, b) for (_, a), (word, b) in pairs if _collide(a, b)), None):
            yield _report_collision(*clash)


def _report_collision(word: str, first: Asset, second: Asset) -> Problem:
    text = f"“{word}” names both {_show(first)} ({first.origin}) and {_show(second)}"
    if all(isinstance(asset, Metric) and word in asset.labels.values() for asset in (first, second)):
        return Problem(second.origin, f"{text}, so a choice between them would show it twice. Change one label.")
    return Problem(second.origin, f"{text}, so the bot may have to ask. {_UNLESS_MEANT}", warning=True)


def _collide(first: Asset, second: Asset) -> bool:
    """Not when the rest of a question settles it: a table and its count, or two tables' columns."""
    if first.domain and second.domain and first.domain != second.domain:
        return False
    if isinstance(first, Dimension) and isinstance(second, Dimension):
        return first.table == second.table and first.preferred == second.preferred
    if isinstance(first, Table) and isinstance(second, Dimension):
        return False
    return not (
        isinstance(first, Metric) and isinstance(second, Table) and (first.sql or "").lower().startswith("count")
    )


def _show(asset: Asset) -> str:
    return f"{type(asset).__name__.lower()} `{asset.ref if isinstance(asset, Dimension) else asset.name}`"


def _find_value_collisions(model: Model) -> Iterator[Problem]:
    for dimension in (it for table in model.tables.values() for it in table.dimensions.values()):
        owners = {value.casefold(): value for value in dimension.values}
        for value, names in dimension.values.items():
            for name in names:
                if (other := owners.setdefault(name.casefold(), value)) != value:
                    text = f"“{name}” names both `{other}` and `{value}` of `{dimension.ref}`. {_UNLESS_MEANT}"
                    yield Problem(dimension.origin, text, warning=True)


def _check_users(model: Model) -> Iterator[Problem]:
    access = model.access
    for key, user in access.users.items():
        for attribute in access.roles[user.role].rows.values():
            if isinstance(attribute, str) and not user.attributes.get(attribute):
                text = f"{key} gets no answers: role `{user.role}` needs `{attribute}`. Add it to that user."
                yield Problem("access", text, warning=True)
    if not access.default and not access.users:
        yield Problem("access", "Nobody gets answers. Set a `default` role, or list `users`.", warning=True)
