"""Puts known words in place of the unknown ones, as the language model proposes. The plan is checked against that."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agent.phrase import Phrase, say
from agent.planner.question import Question
from agent.planner.reply import Gloss
from agent.semantic.lineage import assets
from agent.understand.context import Context
from agent.understand.sentence import TERM, Tag
from agent.understand.text import is_han, split
from agent.understand.vocabulary import listed

AGREED = "="  # before a word in `settled`, marks a gloss that the asker agreed to
_KEPT = "value segment period number bound not"
_SHORTEST_ASIDE = 4  # tokens


class Unaccounted(Exception):
    """Some word of the question would be lost."""


@dataclass(frozen=True)
class Guess:
    words: str  # as typed
    means: str  # empty, if they are to be left out
    harmless: bool = False  # a remark that stands apart from the question
    bold: bool = False  # too much to take on trust from any model

    @property
    def phrase(self) -> Phrase:
        return say("planner.read_as" if self.means else "planner.left_out", words=self.words, means=self.means)


@dataclass(frozen=True)
class Reworded:
    question: Question
    guesses: tuple[Guess, ...]

    def apply(self, words: str) -> str:
        for guess in self.guesses:
            words = words.replace(guess.words, guess.means)
        return words


def reword(question: Question, glosses: Iterable[Gloss], stuck: Sequence[str]) -> Reworded:
    """`stuck` are the words that the grammar could not place. Glosses on any others are passed over."""
    placed: dict[range, Guess] = {}
    for gloss in glosses:
        for span in _find(gloss.words, question):
            guess = _judge(span, _spell(gloss.means or "", question.context), question, stuck)
            if guess and not any(_overlap(span, other) for other in placed):
                placed[span] = guess
    text = question.text
    for span in sorted(placed, key=lambda span: -span.start):
        means = placed[span].means
        text = text[: span.start] + (means if is_han(means[:1]) else f" {means} ") + text[span.stop :]
    plain = Question.of(" ".join(text.split()), question.context) if placed else question
    if not _list_kept(question) <= _list_kept(plain):
        raise Unaccounted
    return Reworded(plain, tuple(dict.fromkeys(placed.values())))


def is_distinct(tag: Tag) -> bool:
    """An everyday business word would not stand for another: profit, refund, online."""
    words = split(tag.text)
    runs = ("".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, start + 5))
    return not listed("ordinary").isdisjoint(runs)


def _find(words: str, question: Question) -> list[range]:
    """Only where they begin and end with a token."""
    starts, ends = {token.start for token in question.tokens}, {token.end for token in question.tokens}
    found = re.finditer(re.escape(words.strip()), question.text, re.IGNORECASE) if words.strip() else ()
    return [range(*match.span()) for match in found if match.start() in starts and match.end() in ends]


def _judge(span: range, means: str, question: Question, stuck: Sequence[str]) -> Guess | None:
    words = question.text[span.start : span.stop]
    covered = [tag for tag in question.tags if _overlap(span, question.span(tag))]
    unknown = [tag for tag in covered if tag in question.unknown]
    if split(words) == split(means) or not (unknown or (means and any(tag.text in stuck for tag in covered))):
        return None
    meant = Question.of(means, question.context)
    if meant.unknown:
        return None
    overrules = any(tag.has(TERM) and tag not in unknown for tag in covered)
    adds = sum(tag.has(f"{TERM} period not") for tag in meant.tags) > 1
    bold = overrules or adds or any(map(is_distinct, unknown))
    return Guess(words, means, not (means or bold) and all(_is_in_remark(tag, question) for tag in covered), bold)


def _is_in_remark(tag: Tag, question: Question) -> bool:
    """Whether it is in a sentence of its own that has no bearing on data."""
    stops = [token.start for token in question.tokens if token.text in (".", "!", "?")]
    at = question.span(tag).start
    sentence = range(max((s for s in stops if s < at), default=0), min((s for s in stops if s > at), default=10**6))
    tags = [other for other in question.tags if question.span(other).start in sentence]
    idle = all(
        other.has("unknown") or (other.harmless and not other.has(f"{TERM} only by prep that")) for other in tags
    )
    size = sum(token.start in sentence and token.text.isalnum() for token in question.tokens)
    return idle and size >= _SHORTEST_ASIDE * (2 if tag.chinese else 1) and len(tags) < len(question.tags)


def _spell(means: str, context: Context) -> str:
    """An identifier becomes the label that the grammar knows."""
    ids = (f"{kind}:{means.strip()}" for kind in ("metric", "segment", "dimension", "table"))
    asset = next(filter(None, map(assets(context.model).get, ids)), None)
    return asset.label(context.language) if asset else " ".join(means.split())


def _list_kept(question: Question) -> set[object]:
    """What no gloss may swallow."""
    tags = [
        tag for tag in question.tags if tag.has(_KEPT) and not tag.has("weak partial") and tag not in question.unknown
    ]
    return {
        (question.periods.get(tag), tag.number, tag.has("not"), frozenset(m.value or m.name for m in tag.meant(_KEPT)))
        for tag in tags
    }


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop
