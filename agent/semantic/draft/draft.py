"""From a warehouse's catalogue to a first model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatch

from agent.semantic.draft.entry import Draft
from agent.semantic.draft.keys import find_key, find_links
from agent.semantic.draft.metrics import draft_metrics
from agent.semantic.draft.names import strip_filing
from agent.semantic.draft.shape import Shape
from agent.semantic.draft.survey import Surveyed, name_tables, survey
from agent.semantic.draft.tables import draft_table
from agent.semantic.probe import gather_few
from agent.warehouse.base import Relation, Warehouse, WarehouseError


async def draft_model(warehouse: Warehouse, name: str, patterns: Sequence[str] = ()) -> Draft:
    """With patterns, such as `sales.*`, only the tables that fit one."""
    skipped: dict[str, str] = {}

    async def survey_or_skip(name: str, relation: Relation) -> Surveyed | None:
        try:
            return await survey(warehouse, name, relation)
        except WarehouseError as error:
            skipped[name] = str(error).partition("\n")[0]
            return None

    relations = name_tables([it for it in await warehouse.relations() if _is_wanted(it, patterns)])
    surveyed = await gather_few(survey_or_skip(*item) for item in relations.items())
    tables = [table for table in surveyed if table and table.fields]
    if not tables:
        causes = "".join(f"\n{table}: {cause}" for table, cause in skipped.items())
        raise WarehouseError(f"The warehouse shows no readable table{' that fits' if patterns else ''}.{causes}")
    nouns = Counter(strip_filing(table.noun) for table in tables)
    tables = [replace(it, noun=noun) if nouns[noun := strip_filing(it.noun)] == 1 else it for it in tables]
    keys = dict(zip(tables, await gather_few(find_key(warehouse, table, tables) for table in tables), strict=True))
    links = await gather_few(find_links(warehouse, table, keys) for table in tables)
    shapes = {table.name: Shape(table, keys[table], found) for table, found in zip(tables, links, strict=True)}
    uses = Counter(field.words for shape in shapes.values() for field in shape.free)
    entries = {name: draft_table(shape, shapes, uses) for name, shape in shapes.items()}
    return Draft(name, entries, draft_metrics(shapes, entries), skipped)


def _is_wanted(relation: Relation, patterns: Sequence[str]) -> bool:
    names = (relation.name, f"{relation.schema}.{relation.name}")
    return not patterns or any(fnmatch(name.lower(), pattern.lower()) for name in names for pattern in patterns)
