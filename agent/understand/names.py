"""Every way to call a model's assets: labels, synonyms, identifiers, and the short forms people make of them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agent.semantic.model import Asset, Dimension, Metric, Model, Table
from agent.understand.inflection import is_verb_form, noun_key
from agent.understand.meaning import Meaning
from agent.understand.text import is_han, split
from agent.understand.vocabulary import listed

Words = tuple[str, ...]
Name = tuple[Words, Meaning]
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def words_of(name: str) -> Words:
    return tuple(word for word in split(_CAMEL.sub(" ", name)) if word.isalnum())


def given_names(asset: Asset) -> list[Words]:
    """Its labels, then its synonyms. An asset with no label goes by its identifier."""
    names = [*(asset.labels.values() or [asset.name]), *asset.synonyms]
    return [words for name in names if (words := words_of(name))]


def list_names(model: Model) -> Iterator[Name]:
    for metric in model.metrics.values():
        yield from _names(metric, Meaning("metric", metric.name), _shorten_metric(metric, model))
    for segment in model.segments.values():
        yield from _names(segment, Meaning("segment", segment.name), _shorten_segment(segment))
    for table in model.tables.values():
        yield from _names(table, Meaning("table", table.name), _shorten_table(table))
        for join in table.joins.values():
            if join.is_role:
                yield from _names(join, Meaning("role", join.ref), (words_of(column) for column in join.via))
            else:
                yield words_of(join.name), Meaning("table", join.to, loose=True)
        for dimension in table.dimensions.values():
            yield from _name_dimension(dimension, table)
    for asset in model.withheld:
        meaning = Meaning("withheld", asset.name)
        yield from _names(asset, meaning, _tails(asset) if isinstance(asset, Dimension) else iter(()))


def list_heads(model: Model) -> Iterator[Name]:
    """A metric goes by its last word where nothing else does: "nights" for room nights, 收入 for 客房收入."""
    for metric in model.metrics.values():
        for words in given_names(metric):
            if is_han(words[-1]) and len(words) > 3 and words[-1] not in listed("count_tails") and words[-1] != "率":
                yield words[-2:], Meaning("metric", metric.name, loose=True)
            elif len(words) == 2 and not is_han(words[-1]) and not is_verb_form(words[-1]):
                yield words[-1:], Meaning("metric", metric.name, loose=True)


def trim(words: Words, heads: str = "", tails: str = "") -> Words:
    """The name without a listed beginning and ending, such as "total" and "amount"."""
    for size in (3, 2, 1):
        if heads and len(words) > size and "".join(words[:size]) in listed(heads):
            words, heads = words[size:], ""
        if tails and len(words) > size and "".join(words[-size:]) in listed(tails):
            words, tails = words[:-size], ""
    return words


def _names(asset: Asset, meaning: Meaning, short: Iterator[Words]) -> Iterator[Name]:
    yield from ((words, meaning) for words in given_names(asset))
    loose = replace(meaning, loose=True)
    yield words_of(asset.name), loose
    yield from ((words, loose) for words in short if len("".join(words)) > 1)


def _name_dimension(dimension: Dimension, table: Table) -> Iterator[Name]:
    meaning = Meaning("dimension", dimension.ref)
    yield from _names(dimension, meaning, _shorten_dimension(dimension, table))
    if dimension.type in ("date", "timestamp"):
        for words in (*given_names(dimension), words_of(dimension.name)):
            verb = trim(words, "date_words", "date_words")
            if verb != words:
                yield verb, Meaning("event", dimension.ref, loose=True)


def _shorten_dimension(dimension: Dimension, table: Table) -> Iterator[Words]:
    for words in (*given_names(dimension), words_of(dimension.name)):
        if dimension.type == "boolean":
            yield trim(words, "flag_words", "flag_words")
        elif dimension.name != table.title:
            yield trim(words, tails="name_words")
    if dimension.type != "boolean":
        yield from _tails(dimension)


def _tails(dimension: Dimension) -> Iterator[Words]:
    """A compound goes by its last word: "country" for the billing country."""
    for words in given_names(dimension):
        yield from (words[start:] for start in range(1, len(words)) if not is_han(words[-1]) or len(words) - start > 1)


def _shorten_table(table: Table) -> Iterator[Words]:
    for words in (*given_names(table), words_of(table.name)):
        yield trim(words, "table_affixes", "table_affixes")
        if len(words) > 1 and not is_han(words[-1]) and words[-1] not in listed("too_general") and words[0] != "who":
            yield words[-1:]


def _shorten_segment(segment: Asset) -> Iterator[Words]:
    return (trim(words, "flag_words") for words in given_names(segment))


def _shorten_metric(metric: Metric, model: Model) -> Iterator[Words]:
    table = model.tables.get(metric.table or "")
    nouns = given_names(table) if table else []
    for words in (*given_names(metric), words_of(metric.name)):
        yield trim(words, heads="metric_heads")
        yield trim(words, tails="metric_tails")
        yield (core := trim(words, "metric_heads", "metric_tails"))
        if is_han(words[0]) and len(words) > 4 and metric.format == "percent":
            yield words[:-1]  # 目标完成, for 目标完成率
        if metric.where and (metric.sql or "").lower().startswith("count"):
            # A count of "late deliveries" over a table of parcels is also "late parcels".
            for noun in nouns:
                if is_han(noun[0]) and is_han(core[0]) and len(core) > 2:
                    yield core[:2] + noun
                elif not is_han(noun[0]) and not is_han(core[0]) and noun_key(core[-1:]) != noun_key(noun):
                    yield core[:-1] + noun if len(core) > 1 else ()
