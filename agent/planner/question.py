"""A question as the grammar tags it. This, and not the language model, says what was asked."""

from dataclasses import dataclass
from functools import cached_property

from agent.plan import Dates, Plan, Relative
from agent.understand.context import Context
from agent.understand.draft import Draft
from agent.understand.grammar import Show, take_display
from agent.understand.inflection import noun_key
from agent.understand.meaning import Meaning
from agent.understand.periods import Anchored, Problem, anchor, in_context
from agent.understand.rules.pipeline import PREPARE
from agent.understand.sentence import Sentence, Tag
from agent.understand.tagging import tag
from agent.understand.text import Token, split


@dataclass(frozen=True)
class Question:
    draft: Draft
    tokens: tuple[Token, ...]
    show: Show
    chart: str | None

    @classmethod
    def of(cls, text: str, context: Context) -> "Question":
        tagged = tag(text, context)
        draft = Draft(text, tagged.tags, context, notes=list(tagged.corrections))
        show, chart = take_display(draft.tags)
        for rule in PREPARE:
            rule(draft)
        return cls(draft, tagged.tokens, show, chart)

    @property
    def text(self) -> str:
        return self.draft.text

    @property
    def tags(self) -> Sentence:
        return self.draft.tags

    @property
    def context(self) -> Context:
        return self.draft.context

    @property
    def last(self) -> Plan | None:
        """The plan that it follows up. A complete question has none."""
        return self.draft.last

    @cached_property
    def unknown(self) -> list[Tag]:
        return [it for it in self.tags if it.has("unknown") or (it.when and isinstance(it.when.meaning, Problem))]

    @cached_property
    def periods(self) -> dict[Tag, Dates | Relative]:
        calendar, before = self.context.calendar, self.last.period if self.last else None
        meanings = {it: in_context(it.when, before, calendar).meaning for it in self.tags if it.when}
        found = {it: meaning for it, meaning in meanings.items() if isinstance(meaning, Dates | Relative)}
        base = next(iter(found.values()), before)
        for it, meaning in meanings.items():
            if isinstance(meaning, Anchored) and (period := anchor(meaning, base, calendar)):
                found[it] = period
        return found

    def meanings(self, tag: Tag) -> list[Meaning]:
        """The one that the asker picked for this word, or else all."""
        picked = self.context.settled.get(noun_key(split(tag.text)))
        return [meaning for meaning in tag.meanings if meaning.id == picked] or list(tag.meanings)

    def span(self, tag: Tag) -> range:
        """Where a tag stands in the text."""
        return range(self.tokens[tag.start].start, self.tokens[tag.end - 1].end)
