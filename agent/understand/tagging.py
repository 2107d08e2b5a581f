"""Cuts a message into its likeliest spans: small words, terms, stored values, periods and numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.phrase import Phrase, say
from agent.understand.candidates import ordinary_words, periods_and_numbers, words_and_terms
from agent.understand.context import Context
from agent.understand.lexicon import Lexicon
from agent.understand.periods import Anchored, Problem
from agent.understand.sentence import UNIT, Sentence, Tag
from agent.understand.spotting import spot_values
from agent.understand.text import Token, is_han, tokenise
from agent.understand.vocabulary import listed

# A term of the model that is also a small word keeps only these of its roles.
_MOST_SLIPS = 4


@dataclass(frozen=True)
class Tagged:
    tokens: tuple[Token, ...]
    tags: Sentence
    corrections: tuple[Phrase, ...]


def tag(text: str, context: Context) -> Tagged:
    """Every token lies in exactly one tag. What nothing explains has the role `unknown`."""
    tokens = _merge_tally(tokenise(text))
    tags = _segment(text, tokens, context)
    corrected = _correct(tokens, tags, context.lexicon)
    slips = [(old, new) for old, new in zip(tokens, corrected, strict=True) if old != new]
    if slips:
        tags = _segment(text, corrected, context)
    notes = tuple(say("understand.corrected", typed=text[old.start : old.end], word=new.text) for old, new in slips)
    return Tagged(corrected, tags, notes)


def _merge_tally(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    """7、8两个月 is 7、8月."""
    texts = [token.text for token in tokens]
    for at in range(3, len(texts) - 2):
        if texts[at - 1].isdigit() and texts[at - 3].isdigit() and "".join(texts[at : at + 3]) in listed("tallies"):
            return (*tokens[:at], tokens[at + 2]._replace(start=tokens[at].start), *tokens[at + 3 :])
    return tokens


def _segment(text: str, tokens: Sequence[Token], context: Context) -> Sentence:
    words = list(words_and_terms(tokens, context.lexicon))
    quantities = list(periods_and_numbers(tokens, context))
    values = list(spot_values(text, tokens, [*words, *quantities], context.lexicon))
    names = [value for value in values if value.has("vouched") and _cuts_period(value, quantities)]
    if names := names + [
        word
        for word in words
        if _is_weekdays(word, quantities)
        or _parts_periods(word, quantities, tokens)
        or _ends_in_period(word, quantities)
        or _is_movement(word, words, quantities)
    ]:
        quantities = list(periods_and_numbers(_blank(tokens, names), context))
    idioms = [word for word in words if word.has(f"filler now {UNIT}") and word.end > word.start + 1]
    quantities = [found for found in quantities if not _is_idiom(found, idioms)]
    words = [word for word in words if word.meanings or not _cuts_period(word, quantities, whole=False)]
    words = [word for word in words if not _hides_value(word, values, words, text[tokens[word.end - 1].start :])]
    dated = {found.start for found in quantities if found.when} | {
        found.start + 1 for found in quantities if found.when
    }
    words = [word for word in words if not (word.has("membership") and word.end in dated)]  # "did it fall in May"
    tags = _best_path(
        tokens, [*words, *quantities, *ordinary_words(tokens, [*words, *quantities], context.lexicon), *values]
    )
    for found in tags:
        found.text = text[tokens[found.start].start : tokens[found.end - 1].end]
    return tags


def _hides_value(word: Tag, values: Sequence[Tag], words: Sequence[Tag], last_word_on: str) -> bool:
    """ "For us" is filler, but not in "for US" or "for us customers"."""
    if not word.has("filler") or not any(word.start < v.start < v.end == word.end for v in values):
        return False
    before_noun = any(noun.start == word.end and noun.has("table") and not noun.has("verbal") for noun in words)
    return last_word_on[0].isascii() and (last_word_on[:2].isupper() or before_noun)


def _cuts_period(span: Tag, quantities: Sequence[Tag], whole: bool = True) -> bool:
    """Whether it takes some of a period's words: the 年 of 去年 is not that of 年平均."""
    for period in quantities:
        overlaps = span.start < period.end and period.start < span.end
        nested = period.start <= span.start and span.end <= period.end
        around = span.start <= period.start and period.end <= span.end
        if period.when and not period.has("weak") and overlaps and (whole or not (nested or around)):
            return True
    return False


def _is_idiom(period: Tag, idioms: Sequence[Tag]) -> bool:
    """ "Quick one before the call" holds no "one before"."""
    anchored = period.when and isinstance(period.when.meaning, Anchored)
    if period.when and period.when.meaning == Problem("vague"):
        return any(
            idiom.has(f"now {UNIT}") and (idiom.start, idiom.end) == (period.start, period.end) for idiom in idioms
        )
    return bool(anchored) and any(idiom.has("filler") and idiom.start < period.start < idiom.end for idiom in idioms)


def _is_movement(word: Tag, terms: Sequence[Tag], quantities: Sequence[Tag]) -> bool:
    """The "fall" of "did revenue fall in 2020" is no season."""
    if (
        not word.has("fall")
        or word.chinese
        or not any(found.when and found.start == word.start for found in quantities)
    ):
        return False
    dated = any(found.number and found.start == word.end for found in quantities)  # "revenue fall 2020"
    return not dated and any(term.meanings and term.end == word.start for term in terms)


def _blank(tokens: Sequence[Token], spans: Sequence[Tag]) -> list[Token]:
    hidden = {at for span in spans for at in range(span.start, span.end)}
    return [token._replace(text="_") if at in hidden else token for at, token in enumerate(tokens)]


def _parts_periods(word: Tag, quantities: Sequence[Tag], tokens: Sequence[Token]) -> bool:
    """In "this year for last year's best" the "for" stands between two periods."""
    owning = (found for found in quantities if found.when and tokens[found.end - 2].text == "'")
    return word.has("purpose of") and any(found.start < word.start < found.end for found in owning)


def _ends_in_period(word: Tag, quantities: Sequence[Tag]) -> bool:
    """A metric called "revenue MTD" keeps its last word."""
    exact = any(not meaning.loose for meaning in word.meant("metric"))
    return (
        exact and not word.chinese and any(found.when and word.start < found.start < word.end for found in quantities)
    )


def _is_weekdays(word: Tag, quantities: Sequence[Tag]) -> bool:
    """A 周末 that is no one weekend is every weekend."""
    unread = [
        found for found in quantities if found.when and (found.when.as_of or isinstance(found.when.meaning, Problem))
    ]
    return word.has("on_6") and word.has("on_7") and any(found.end == word.end for found in unread)


def _weight(candidate: Tag) -> float:
    """Longer spans win. Among equals: a value vouched for, a period, a term, a small word, a number."""
    size = candidate.end - candidate.start
    loose = bool(candidate.meanings) and all(meaning.loose for meaning in candidate.meanings)
    if candidate.has("value"):
        rank = 1.5 if candidate.has("vouched") else 0.95 if candidate.has("partial") else 1.25
    elif candidate.has("period"):
        rank = 1.12 if candidate.has("weak") else 1.4
    elif candidate.has("clipped"):
        rank = 1.0
    elif candidate.meanings:
        rank = 1.15 if loose else 1.3
    else:
        rank = 0.9 if candidate.has("weak unknown") else 1.1 if candidate.has("number how_many") else 1.0
    return size * size * rank


def _best_path(tokens: Sequence[Token], candidates: list[Tag]) -> Sentence:
    ending: list[list[Tag]] = [[] for _ in range(len(tokens) + 1)]
    for candidate in candidates:
        ending[candidate.end].append(candidate)
    scores, choices = [0.0], []
    for end, token in enumerate(tokens, 1):
        stray = Tag(end - 1, end, roles=frozenset({"unknown" if token.text.isalnum() else "filler"}))
        options = [(scores[found.start] + _weight(found), found) for found in ending[end]]
        score, choice = max([*options, (scores[-1] - 4 * stray.has("unknown"), stray)], key=lambda option: option[0])
        scores.append(score)
        choices.append(choice)
    path, end = Sentence(), len(tokens)
    while end:
        path.append(choices[end - 1])
        end = path[-1].start
    path.reverse()
    return path


def _correct(tokens: tuple[Token, ...], tags: Sentence, lexicon: Lexicon) -> tuple[Token, ...]:
    corrected = list(tokens)
    characters = [token.text for token in tokens]
    strays = [found.start for found in tags.find("unknown") if found.end == found.start + 1]
    for at in strays if len(strays) <= 3 * _MOST_SLIPS else ():
        word = tokens[at].text
        if is_han(word):
            fix = lexicon.speller.correct_chinese(characters, at)
        else:
            fix = None if word in listed("ordinary") or word in listed("common") else lexicon.speller.correct(word)
        corrected[at] = tokens[at]._replace(text=fix or word)
    return tuple(corrected)
