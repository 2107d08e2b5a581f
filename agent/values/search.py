"""Looks a message's words up, under the asker's rights, among the values that are too many to keep."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from agent.compiler import sql
from agent.compiler.source import Source
from agent.guardrails.cost import check_cost
from agent.intent import Reading, Unsure
from agent.phrase import say
from agent.plan import Ref
from agent.refusal import Refusal
from agent.semantic.model import Dimension
from agent.turn import Scope
from agent.understand.context import Context
from agent.understand.grammar import MAX_CHARACTERS
from agent.understand.sentence import Tag
from agent.understand.tagging import tag
from agent.understand.text import Token, is_han, tokenise
from agent.values.read import read_as_text
from agent.warehouse.base import WarehouseError

MAX_DIMENSIONS = 12  # searched for one message
MAX_MATCHES = 200
MAX_SLICES = 500
LONGEST_VALUE = 24  # tokens
SECONDS = 10


@dataclass(frozen=True)
class Search:
    context: Context  # whose lexicon knows what was found
    unlisted: tuple[Ref, ...] = ()
    searched: tuple[Ref, ...] = ()  # to the end
    unfinished: Dimension | None = None  # the likeliest of those whose search failed or found too many

    def qualify(self, reading: Reading) -> Reading:
        """Words that were not found are called unknown only as far as they could be looked for."""
        if not isinstance(reading, Unsure) or reading.reason.key not in _NOT_FOUND:
            return reading
        named = reading.reason.args.get("term")
        ref = named.ref if isinstance(named, Dimension) else None
        if (ref in self.unlisted and ref not in self.searched) or (self.unfinished and not ref):
            return replace(
                reading, reason=say("values.unchecked", words=reading.unknown, term=named or self.unfinished)
            )
        if ref in self.searched:
            return replace(reading, reason=say("values.not_as_spelled", words=reading.unknown, term=named))
        return reading


_NOT_FOUND = ("understand.unknown", "understand.unknown_value")


async def search_values(text: str, context: Context, scope: Scope, *, failed: bool) -> Search:
    """With `failed`, the message could not be read as it is, so any of its words may be a name."""
    if len(text) > MAX_CHARACTERS:
        return Search(context)
    tokens, tagged = tokenise(text), tag(text, context)
    fields = _likeliest(scope.view.values.unlisted, tagged.tags, context)
    slips = {at for at, pair in enumerate(zip(tokens, tagged.tokens, strict=True)) if pair[0] != pair[1]}
    unplaced = slips | {at for found in tagged.tags.find("unknown partial") for at in range(found.start, found.end)}
    is_named = any(_names(found, fields[0]) for found in tagged.tags)
    suspects = unplaced | {
        at
        for found in tagged.tags
        for at in range(found.start, found.end)
        if (failed or _is_set_apart(found, text, tokens) or (is_named and found.has("value")))
        and tokens[at].text.isalnum()
    }
    if not suspects:
        return Search(context)
    wholes, parts = _list_slices(text, tokens, suspects), list(_list_patterns(text, tokens, unplaced))
    searched = fields[:MAX_DIMENSIONS]
    results = await asyncio.gather(*(_find(it, wholes, parts, scope) for it in searched))
    found = {it.ref: values for it, (values, _) in zip(searched, results, strict=True) if values}
    complete = tuple(it.ref for it, (_, is_all) in zip(searched, results, strict=True) if is_all)
    if found:
        context = replace(context, lexicon=await asyncio.to_thread(context.lexicon.with_values, found))
    unfinished = next((it for it in searched if it.ref not in complete), None)
    return Search(context, scope.view.values.unlisted, complete, unfinished)


def _likeliest(unlisted: Sequence[Ref], tags: Sequence[Tag], context: Context) -> list[Dimension]:
    """Those that the message names, then those that its terms lead to, and titles before the rest."""
    model, schema = context.model, context.lexicon.schema
    tables = {schema.table_of(it) for found in tags for it in found.meant("metric table dimension segment")}

    def rank(it: Dimension) -> tuple[bool, ...]:
        reached = any(schema.reaches(table, it.table) for table in tables)
        return any(_names(found, it) for found in tags), reached, model.tables[it.table].title == it.name

    return sorted(filter(None, map(model.dimension, unlisted)), key=rank, reverse=True)


def _names(found: Tag, dimension: Dimension) -> bool:
    return any(it.name in (dimension.ref, dimension.table) for it in found.meant("table dimension"))


def _is_set_apart(found: Tag, text: str, tokens: Sequence[Token]) -> bool:
    """A name made of ordinary words shows by its capital or its quotes."""
    if not found.start or found.has("period") or found.meanings:
        return False
    return (len(found.text) > 1 and text[tokens[found.start].start].isupper()) or tokens[found.start - 1].text in '"《'


def _list_slices(text: str, tokens: Sequence[Token], suspects: set[int]) -> list[str]:
    """Each stretch of the message that could be a whole value, shortest first."""
    slices = (
        text[tokens[start].start : tokens[start + size - 1].end].lower()
        for size in range(1, LONGEST_VALUE + 1)
        for start in range(len(tokens) - size + 1)
        if not suspects.isdisjoint(range(start, start + size))
    )
    return list(dict.fromkeys(slices))[:MAX_SLICES]


def _list_patterns(text: str, tokens: Sequence[Token], unplaced: set[int]) -> Iterator[str]:
    """For each run of unplaced words, a pattern that lets anything stand between them."""
    for start in sorted(at for at in unplaced if at - 1 not in unplaced):
        end = next(at for at in range(start, len(tokens) + 1) if at not in unplaced)
        words = re.findall(r"[^\W_]+", text[tokens[start].start : tokens[end - 1].end])
        if len(joined := "".join(words)) >= (2 if is_han(joined[:1]) else 3):
            yield f"%{'%'.join(words)}%"


async def _find(dimension: Dimension, wholes: list[str], parts: list[str], scope: Scope) -> tuple[list[str], bool]:
    """The values that fit, and whether they are all. Of too many, only whole ones are given."""
    runner = scope.view.runner
    schema = await runner.schema()
    source, dialect = Source(schema, dimension.table), schema.dialect
    value = read_as_text(source, dimension)
    names = {*wholes, *map(str.lower, dimension.values)}  # those with other names, which the message may use
    whole = sql.one_of(
        dialect.functions.get("lower", "LOWER({0})").format(value), [*map(schema.literal, sorted(names))]
    )
    test = sql.any_of([whole, *(dialect.like.format(value, schema.literal(part)) for part in parts)])
    matches = f"SELECT DISTINCT {value} AS v, CASE WHEN {whole} THEN 0 ELSE 1 END AS part {source.body([test])}"
    query = f"SELECT v, part FROM ({matches}) AS matches ORDER BY part, v LIMIT {MAX_MATCHES + 1}"
    with suppress(Refusal, WarehouseError):
        await check_cost(query, scope.edition)
        found = await runner.warehouse.run(query, max_rows=MAX_MATCHES, timeout=min(SECONDS, runner.timeout))
        return [str(value) for value, part in found.rows if not (part and found.truncated)], not found.truncated
    return [], False
