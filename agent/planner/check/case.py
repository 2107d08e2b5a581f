"""A plan beside its question, with what every check needs to know of the two."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from agent.frozen import Frozen
from agent.plan import Dates, Logic, Match, Plan, Ref, Relative, Target, walk
from agent.planner.question import Question
from agent.semantic.model import Model
from agent.understand.draft import narrow
from agent.understand.meaning import Meaning
from agent.understand.schema import Schema
from agent.understand.sentence import Sentence, Tag

T = TypeVar("T", bound=Frozen)
Faults = Iterator[str]  # for the log and the benchmark; they quote nothing


@dataclass(frozen=True)
class Case:
    question: Question
    plan: Plan

    @property
    def tags(self) -> Sentence:
        return self.question.tags

    @property
    def model(self) -> Model:
        return self.question.context.model

    @property
    def schema(self) -> Schema:
        return self.question.context.lexicon.schema

    @cached_property
    def inherited(self) -> frozenset[Frozen]:
        return frozenset(walk(self.question.last)) if self.question.last else frozenset()

    def says(self, roles: str) -> bool:
        return self.tags.mentions(roles)

    def said(self, roles: str) -> list[Tag]:
        return [tag for tag in self.tags if tag.has(roles)]

    def every(self, kind: type[T]) -> list[T]:
        return [node for node in walk(self.plan) if isinstance(node, kind)]

    def new(self, kind: type[T]) -> list[T]:
        """Those that the thread's last plan does not account for."""
        old = {self._essence(node) for node in self.inherited}
        return [node for node in self.every(kind) if self._essence(node) not in old]

    def keeps(self, old: Frozen) -> bool:
        return any(self.is_same(old, node) for node in walk(self.plan))

    def is_same(self, one: Frozen, other: Frozen) -> bool:
        return self._essence(one) == self._essence(other)

    def _essence(self, node: Frozen) -> object:
        """The same for two spellings of one period or filter."""
        if isinstance(node, Dates | Relative):
            return self.question.context.calendar.window(node)
        if isinstance(node, Logic) and node.kind == "none" and len(node.of) == 1 and isinstance(node.of[0], Match):
            node = node.of[0].model_copy(update={"op": "not_in"}) if node.of[0].op == "in" else node
        if isinstance(node, Match):
            return self.column(node.field), Target.of(node.field).via, node.op, frozenset(node.values)
        return node

    def column(self, ref: Ref) -> str:
        """The same for a table and for its title."""
        dimension = self.model.dimension(ref)
        return dimension.ref if dimension else ref.partition("@")[0]

    def meanings(self, tag: Tag, kinds: str) -> list[Meaning]:
        """Those that the grammar would consider, given the plan's figures."""
        found = [meaning for meaning in self.question.meanings(tag) if meaning in tag.meant(kinds)]
        if self.says("money"):
            found = narrow(found, lambda it: getattr(self.schema.asset_of(it), "format", None) == "currency")
        return self.question.draft.likeliest(found)

    def names(self, tag: Tag, ref: Ref) -> bool:
        """Whether a word names this table or dimension, by the same role if any."""
        via = Target.of(ref).via
        roles = [(self.schema.table_of(role), (role.name,)) for role in tag.meant("role")]
        nouns = [(it.ref, tag.via) for kind in ("table", "dimension", "event") for it in self.meanings(tag, kind)]
        return any(self.column(name) == self.column(ref) and path == via for name, path in (*roles, *nouns))

    def is_named(self, ref: Ref) -> bool:
        return any(self.names(tag, ref) for tag in self.tags)

    @cached_property
    def negated(self) -> frozenset[Frozen]:
        return frozenset(_list_negated(self.plan))


def _list_negated(plan: Plan) -> Iterator[Frozen]:
    denials = [node for node in walk(plan) if isinstance(node, Logic) and node.kind == "none"]
    for node in walk(plan):
        times = sum(any(inner is node for part in denial.of for inner in walk(part)) for denial in denials)
        if not isinstance(node, Logic) and (times + (isinstance(node, Match) and node.op == "not_in")) % 2:
            yield node
