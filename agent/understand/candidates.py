"""Every span of a message that could be a small word, a term, a period or a number."""

from collections.abc import Iterator, Sequence

from agent.understand.context import Context
from agent.understand.inflection import is_plural, is_verb_form
from agent.understand.lexicon import Lexicon
from agent.understand.meaning import Meaning
from agent.understand.names import words_of
from agent.understand.numbers import find_numbers
from agent.understand.periods import find_periods
from agent.understand.sentence import Tag
from agent.understand.spotting import word_runs
from agent.understand.text import Token, is_han
from agent.understand.vocabulary import equivalents, listed, paraphrases, role_phrases

_KEPT = frozenset(
    {
        "verb",
        "buy",
        "pay",
        "have",
        "gain",
        "count",
        "money",
        "value_word",
        "prep",
        "to",
        "contain",
        "rel",
        "earn",
        "agent_noun",
        "remaining",
        "times",
        "answers_to",
        "many",
    }
)
_KEPT_FOR_HOMONYMS = frozenset(
    {"request", "list", "total", "average", "share", "show_table", "occasion", "sort", "write"}
)
_YIELDING = frozenset({"verb", "pay", "count", "value_word", "yields"})
_IDLE = frozenset({"filler", "occasion"})
_LONGEST_VERB = 4


def words_and_terms(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[Tag]:
    roles = {
        (found.start, found.end): frozenset(found.value)
        for at in range(len(tokens))
        for found in role_phrases().matches(tokens, at)
    }
    hopeless = -1
    for start, end, words in word_runs(tokens, max(lexicon.longest + 1, _LONGEST_VERB), "-_/'&"):
        joined = "".join(words)
        if words[0] == "who" and start and is_plural(tokens[start - 1].text):
            continue  # "customers who bought" is no term "who bought"
        if (
            start == hopeless
            and (start, end) not in roles
            and joined not in paraphrases()
            and joined not in equivalents()
        ):
            continue
        hopeless = hopeless if lexicon.may_open(words) else start
        term = _read_term(words, roles.get((start, end), frozenset()), lexicon)
        if term:
            roles.pop((start, end), None)
            yield Tag(start, end, roles=term[0], meanings=term[1])
        elif end == start + 1 and (tables := lexicon.clipped(words[0])):
            yield Tag(start, end, roles=roles.pop((start, end), frozenset()) | {"clipped"}, meanings=tables)
    yield from (Tag(start, end, roles=found) for (start, end), found in roles.items())


def _read_term(
    words: Sequence[str], roles: frozenset[str], lexicon: Lexicon
) -> tuple[frozenset[str], tuple[Meaning, ...]] | None:
    joined = "".join(words)
    if roles & {"verb", "pay"} and len(words) > 1 and words[-1] in listed("aspects"):
        words = words[:-1]
    meanings = lexicon.terms(words)
    exact = any(not meaning.loose for meaning in meanings)
    # A small word beats a loose match, though filler gives way to a dimension: "by team".
    yields = roles & _YIELDING or (roles <= _IDLE and any(meaning.kind == "dimension" for meaning in meanings))
    if roles and not exact and not yields:
        return None
    verbal = is_verb_form(words[0]) or joined in paraphrases() or bool(roles & {"verb", "pay"})
    if not meanings or (not exact and verbal):
        acts = lexicon.actions(words) if len(words) <= _LONGEST_VERB else ()
        meanings = tuple(dict.fromkeys(meanings + acts))
        if "buy" in roles and is_han(joined):
            meanings = tuple(meaning for meaning in meanings if not lexicon.schema.counts_people(meaning))
        if all(meaning.kind == "event" for meaning in meanings):
            meanings += tuple(found for found in _paraphrase(joined, lexicon) if found not in meanings)
    if words[0].endswith("ing") and not exact:  # to be discounting is not to be discounted
        meanings = tuple(meaning for meaning in meanings if meaning.kind != "segment")
    if is_plural(words[-1]) and any(meaning.kind != "event" for meaning in meanings):
        meanings = tuple(meaning for meaning in meanings if meaning.kind != "event")
    if len(words) > 1 and is_plural(words[-1]) and any(found.kind == "table" for found in lexicon.terms(words[-1:])):
        # "Average orders" is not "the average order".
        meanings = tuple(meaning for meaning in meanings if not lexicon.schema.means_mean(meaning))
    if not meanings and joined in equivalents():
        meanings, verbal = (
            tuple(found for other in equivalents()[joined] for found in lexicon.terms(words_of(other))),
            False,
        )
    if not meanings:
        return None
    # "Bookings" and "shipping cost" are nouns, whatever their endings.
    noun = exact and ((len(words) > 1 and not roles and joined not in paraphrases()) or words[0].endswith("ing"))
    marks = {"verbal"} if verbal and not noun else {"plural"} if is_plural(words[-1]) else set()
    homonym = {f"also_{role}" for role in roles & _KEPT_FOR_HOMONYMS}
    return roles & _KEPT | marks | homonym, meanings


def _paraphrase(verb: str, lexicon: Lexicon) -> tuple[Meaning, ...]:
    """To buy is not to be a buyer, so a count of people is passed over."""
    for formal in map(words_of, paraphrases().get(verb, ())):
        if found := tuple(meaning for meaning in lexicon.actions(formal) if not lexicon.schema.counts_people(meaning)):
            return found
    return ()


def periods_and_numbers(tokens: Sequence[Token], context: Context) -> Iterator[Tag]:
    numbers = {(found.start, found.end): found.value for found in find_numbers(tokens)}
    for found in find_periods(tokens, context.calendar):
        number = numbers.get((found.start, found.end))
        roles = {"period", "weak"} if found.value.weak else {"period"}
        yield Tag(found.start, found.end, roles=frozenset(roles), when=found.value, number=number)
    for (start, end), number in numbers.items():
        marks = {"number"} | ({"weak"} if number.weak else set()) | ({"ordinal"} & {number.kind})
        yield Tag(start, end, roles=frozenset(marks), number=number)


def ordinary_words(tokens: Sequence[Token], known: Sequence[Tag], lexicon: Lexicon) -> Iterator[Tag]:
    """Chinese words that must not be taken apart: listed ones, and the first halves of metrics' names."""
    characters = {tag.start for tag in known if tag.end == tag.start + 1}
    counts = {tag.end for tag in known if tag.has("how_many number")}
    for start, end, words in word_runs(tokens, 4, ""):
        joined = "".join(words)
        half = len(words) == 2 and lexicon.scattered(joined) and not {start, start + 1} <= characters
        counted = start in counts and any(tag.start == start and tag.has("any_thing great") for tag in known)  # 几个人
        if len(words) > 1 and is_han(joined) and not counted and (half or joined in listed("ordinary")):
            yield Tag(start, end, roles=frozenset({"unknown"}))
