"""A plan in the making. Rules take tags from its sentence and fill it in, or raise `Unclear`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from agent.compiler.reach import base_tables, reach
from agent.intent import Option, Reword, Unsure
from agent.phrase import Phrase, Stored, say
from agent.plan import By, ByTime, Filter, Group, Logic, Match, Measure, Named, Period, Plan, Ref, Sort, Threshold, walk
from agent.semantic.model import Format, Metric, Model
from agent.understand.context import Context
from agent.understand.inflection import noun_key
from agent.understand.meaning import Meaning
from agent.understand.schema import Schema
from agent.understand.sentence import Sentence, Tag
from agent.understand.text import split

MOST_OPTIONS = 6


class Unclear(Exception):
    def __init__(self, reason: Phrase, options: Sequence[Option] = (), unknown: Sequence[str] = ()) -> None:
        self.unsure = Unsure(reason, tuple(options), tuple(unknown))


def tangled(*tags: Tag) -> Unclear:
    """Words that are known, but whose place the rules cannot tell. A language model may yet."""
    words = [tag.text for tag in tags if tag.text]
    return Unclear(say("understand.unplaced", words=words), unknown=words)


def unspoken(roles: str = "") -> Tag:
    """The place of what the message did not say, but inherits or implies."""
    return Tag(-1, -1, roles=frozenset({"unspoken", *roles.split()}), used=True)


@dataclass(eq=False)
class Figure:
    tag: Tag
    measure: Measure


@dataclass(eq=False)
class Grouping:
    tag: Tag
    group: Group


@dataclass(eq=False)
class Condition:
    tags: list[Tag]
    test: Filter
    negated: bool = False

    @property
    def tag(self) -> Tag:
        return self.tags[0]

    def is_versus(self, tags: Sentence) -> bool:
        return tags.between(self.tag, self.tags[-1]).mentions("versus")

    @property
    def filter(self) -> Filter:
        if not self.negated:
            return self.test
        if isinstance(self.test, Match) and self.test.op == "in":
            return self.test.model_copy(update={"op": "not_in"})
        return Logic(kind="none", of=self.test.of if self.test.kind == "any" else (self.test,))


@dataclass(eq=False)
class Draft:
    text: str
    tags: Sentence
    context: Context
    last: Plan | None = None  # the plan that this message edits, if it is a follow-up
    subject: Tag | None = None  # the noun that is counted, listed or ranked
    anchors: list[str] = field(default_factory=list)  # the tables from which other words must be reached
    fact: str | None = None  # where the subject's doings are recorded
    figures: list[Figure] = field(default_factory=list)
    groupings: list[Grouping] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    period: Period | None = None
    time: Ref | None = None
    compare: Literal["previous", "year"] | Period | None = None
    having: list[Threshold] = field(default_factory=list)
    sort: list[Sort] = field(default_factory=list)
    limit: int | None = None
    limit_per: list[Group] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)

    @property
    def model(self) -> Model:
        return self.context.model

    @property
    def schema(self) -> Schema:
        return self.context.lexicon.schema

    @property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(dict.fromkeys(figure.measure for figure in self.figures))

    @property
    def groups(self) -> tuple[Group, ...]:
        return tuple(dict.fromkeys(grouping.group for grouping in self.groupings))

    @property
    def where(self) -> tuple[Filter, ...]:
        return tuple(dict.fromkeys(condition.filter for condition in self.conditions))

    @property
    def axis(self) -> ByTime | None:
        return next((group for group in self.groups if isinstance(group, ByTime)), None)

    @property
    def measures_levels(self) -> bool:
        """Whether every figure is an amount held at a moment, as stock is."""
        return bool(self.leaves) and all(map(self.schema.is_level, self.leaves))

    @property
    def metrics(self) -> list[Metric]:
        return [metric for measure in self.measures if (metric := self.metric_of(measure))]

    @property
    def leaves(self) -> list[Metric]:
        """The aggregates that the named metrics are built from."""
        return [leaf for metric in self.metrics for leaf in self.schema.leaves(metric.name)]

    def metric_of(self, measure: Measure) -> Metric | None:
        return self.model.metrics[measure.metric] if isinstance(measure, Named) else None

    def format_of(self, measure: Measure) -> Format | None:
        metric = self.metric_of(measure)
        return self.schema.format_of(metric) if metric else None

    def plan(self) -> Plan:
        return Plan(
            measures=self.measures,
            groups=self.groups,
            where=self.where,
            period=self.period,
            time=self.time,
            compare=self.compare,
            having=tuple(self.having),
            sort=tuple(self.sort),
            limit=self.limit,
            limit_per=tuple(self.limit_per),
        )

    def figure_at(self, tag: Tag | None) -> Figure | None:
        return next((figure for figure in self.figures if figure.tag is tag), None)

    def group_by(self, tag: Tag, group: Group) -> None:
        tag.used = True
        self.groupings.append(Grouping(tag, group))

    def tables_of(self, measures: Sequence[Measure]) -> list[str]:
        return list(dict.fromkeys(table for measure in measures for table in base_tables(self.model, measure)))

    def decide(self, word: str, choices: Mapping[str, Phrase], reason: Phrase | None = None) -> str:
        """What the asker settled for this word. If they have not yet, they are asked."""
        settled, typed, word = self.context.settled, word, noun_key(split(word))
        if len(choices) == 1:
            return next(iter(choices))
        if settled.get(word) in choices:
            return settled[word]
        options = [
            Option(label, Reword(text=self.text, settled={**settled, word: choice}))
            for choice, label in list(choices.items())[:MOST_OPTIONS]
        ]
        raise Unclear(reason or say("understand.ambiguous", word=typed), options)

    def choose(self, word: str, meanings: Sequence[Meaning], reason: Phrase | None = None) -> Meaning:
        asset = self.schema.asset_of
        found = narrow(
            list(dict.fromkeys(meanings)),
            lambda meaning: asset(meaning).status != "deprecated",
            lambda meaning: self.context.domain is not None and self._domain_of(meaning) == self.context.domain,
        )
        if len(found) == 1:
            return found[0]
        choice = self.decide(word, {meaning.id: self.label(meaning) for meaning in found}, reason)
        return next(meaning for meaning in found if meaning.id == choice)

    def likeliest(self, meanings: Sequence[Meaning]) -> list[Meaning]:
        """Only what the figures can reach counts, many-to-one first. Then an exact name, then `preferred`."""
        schema, anchors = self.schema, self.anchors
        own = (
            [found.name for found in self.subject.meant("table") if not schema.is_fact(found.name)]
            if self.subject
            else []
        )
        in_use = {node.field for node in walk(self.last) if isinstance(node, Match | By)} if self.last else set()
        return narrow(
            meanings,
            lambda meaning: all(schema.reaches(anchor, schema.table_of(meaning)) for anchor in anchors),
            lambda meaning: any(reach(self.model, anchor, schema.table_of(meaning)) for anchor in anchors),
            lambda meaning: not meaning.loose,
            lambda meaning: meaning.kind != "dimension",
            lambda meaning: meaning.ref in in_use,
            lambda meaning: meaning.kind == "dimension" and schema.table_of(meaning) in own,
            lambda meaning: getattr(schema.asset_of(meaning), "preferred", False),
        )

    def resolve(self, tag: Tag, kinds: str) -> Meaning:
        meaning = self.choose(tag.text, self.likeliest(tag.meant(kinds)))
        tag.keep([meaning, *(other for other in tag.meanings if other not in tag.meant(kinds))])
        return meaning

    def ref_of(self, tag: Tag, kinds: str = "table dimension role") -> Ref:
        meaning = self.resolve(tag, kinds)
        if meaning.kind == "role":
            return f"{self.schema.table_of(meaning)}@{meaning.name}"
        return "@".join([meaning.ref, *tag.via])

    def label(self, meaning: Meaning) -> Phrase:
        asset = self.schema.asset_of(meaning)
        if meaning.kind == "value":
            return say("understand.value_option", term=asset, value=Stored(meaning.ref, meaning.value))
        if meaning.kind == "dimension" and not asset.labels:
            return say("understand.column_option", term=asset, table=self.model.tables[meaning.target.table])
        return say("understand.term_option", term=asset)

    def _domain_of(self, meaning: Meaning) -> str | None:
        return self.schema.asset_of(meaning).domain or self.model.tables[self.schema.table_of(meaning)].domain


def alternatives(test: Filter) -> tuple[Filter, ...]:
    """The cases of a filter that lets several through."""
    if isinstance(test, Match) and test.op == "in" and len(test.values) > 1:
        return tuple(test.model_copy(update={"values": (value,)}) for value in test.values)
    return test.of if isinstance(test, Logic) and test.kind == "any" else ()


def narrow(meanings: Sequence[Meaning], *tests: Callable[[Meaning], bool]) -> list[Meaning]:
    """Applies each test in turn, unless it would leave nothing."""
    found = list(meanings)
    for test in tests:
        if len(found) > 1:
            found = [meaning for meaning in found if test(meaning)] or found
    return found
