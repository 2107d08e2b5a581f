"""Checks raw SQL against its question, as far as literals and columns show. Each complaint is fit for a repair."""

import re
from collections.abc import Iterator, Mapping
from datetime import timedelta

import sqlglot
from sqlglot import exp

from agent.access.columns import columns_in
from agent.planner.question import Question
from agent.semantic.lineage import assets

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_CLAUSES = (exp.Where, exp.Having, exp.Join, exp.Qualify)


def find_complaints(sql: str, dialect: str, reads: Mapping[str, frozenset[str]], question: Question) -> Iterator[str]:
    tree = sqlglot.parse_one(sql, dialect)
    literals = list(tree.find_all(exp.Literal))
    texts = {each.name for each in literals if each.is_string}
    numbers = {float(each.to_py()) for each in literals if each.is_number}
    yield from _check_dates({text[:10] for text in texts if _DATE.match(text)}, question)
    yield from _check_terms(texts, reads, question)

    said = {number.value for tag in question.tags for _, number in tag.tests if not tag.has("mean_bound")}
    said |= {tag.number.value for tag in question.tags if tag.number and not tag.has("weak period")}
    if any(numbers.isdisjoint((number, number / 100)) for number in said):  # the 90th percentile is 0.9
        yield "A number of the question is not used."
    grounds = " ".join((*_list_grounds(question), *map(str, said))).lower()
    for literal in literals:
        tested = isinstance(literal.parent, exp.Predicate) and literal.find_ancestor(*_CLAUSES)
        if tested and not _DATE.match(literal.name) and literal.name.strip("%").lower() not in grounds:
            yield f"Nothing in the question asks for the filter on {literal.sql()[:40]}."
    if question.tags.mentions("by") and not tree.find(exp.Group, exp.Window):
        yield "The question asks for groups."
    if question.tags.mentions("not") and not tree.find(exp.Not, exp.NEQ, exp.Is, exp.Except):
        yield "The question leaves something out, and the query does not."


def _check_dates(written: set[str], question: Question) -> Iterator[str]:
    allowed: set[str] = set()
    for tag, period in question.periods.items():
        window = question.context.calendar.window(period)
        starts = {str(window.start.date())} if window.start else set()
        ends = {str(window.end.date() - timedelta(days)) for days in (0, 1)} if window.end else set()
        allowed |= starts | ends
        if any(side and side.isdisjoint(written) for side in (starts, ends)):
            yield f"Filter “{tag.text}” with the two dates given for it."
    if written - allowed:
        yield "Use no date but those given."


def _check_terms(texts: set[str], reads: Mapping[str, frozenset[str]], question: Question) -> Iterator[str]:
    schema = question.context.lexicon.schema

    def is_read(table: str | None, *fragments: str | None) -> bool:
        return table in reads and columns_in(*fragments) <= reads[table or ""]

    for tag in question.tags:
        values, segments = tag.meant("value"), [schema.model.segments[it.name] for it in tag.meant("segment")]
        metrics = [] if tag.has("table event verbal") else [schema.leaves(it.name) for it in tag.meant("metric")]
        if values and texts.isdisjoint(str(it.value) for it in values):
            yield f"Filter on “{tag.text}”, by its stored value."
        if segments and not any(is_read(it.table, it.where) for it in segments):
            yield f"Apply the segment “{tag.text}” as it is defined."
        if metrics and not any(all(is_read(it.table, it.sql, it.where) for it in leaves) for leaves in metrics):
            yield f"Compute “{tag.text}” as it is defined."


def _list_grounds(question: Question) -> Iterator[str]:
    """Where a literal may come from: the question, its values, and the definitions of its terms."""
    model, schema = question.context.model, question.context.lexicon.schema
    yield from (question.text, "0 1")
    for meaning in (meaning for tag in question.tags for meaning in tag.meanings):
        asset = assets(model).get(meaning.id)
        for each in schema.leaves(meaning.name) if meaning.kind == "metric" else (asset,):
            yield f"{meaning.value} {getattr(each, 'sql', '')} {getattr(each, 'where', '')}"
