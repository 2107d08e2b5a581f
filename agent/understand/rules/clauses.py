"""Relative clauses. In "revenue from customers who bought tea", what was bought picks the customers and no more."""

from agent.understand.draft import Draft
from agent.understand.sentence import Sentence, Tag

_MEASURING = "bound top most sort"


def mark_clauses(draft: Draft) -> None:
    """Marks the words of a clause, where the figure that is asked for stands outside it."""
    tags = draft.tags
    for noun in tags.find("table"):
        clause = _clause_before(noun, tags) if noun.chinese else _clause_after(noun, tags)
        outside = Sentence(tag for tag in tags if tag is not noun and tag not in clause)
        if noun.has("verbal") or not clause.mentions("verbal verb rel") or clause.mentions(_MEASURING):
            continue
        if any(tag.has("metric") and (tag.start > noun.start) == noun.chinese for tag in outside):
            noun.mark("described")
            for tag in clause:
                tag.mark("in_clause")


def _clause_before(noun: Tag, tags: Sentence) -> Sentence:
    link = tags.before(noun, "de")
    earlier = Sentence(tags[: tags.index(link)] if link else ()).cut("comma stop")
    return earlier[-1] if earlier else Sentence()


def _clause_after(noun: Tag, tags: Sentence) -> Sentence:
    opener = tags.after(noun, "rel")
    return Sentence(tags[tags.index(opener) :]).cut("comma stop by")[0] if opener else Sentence()
