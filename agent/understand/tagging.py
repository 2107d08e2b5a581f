"""Cuts a message into its likeliest spans: small words, terms, stored values, periods and numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.phrase import Phrase, say
from agent.understand.context import Context
from agent.understand.inflection import is_plural, is_verb_form
from agent.understand.lexicon import Lexicon
from agent.understand.meaning import Meaning
from agent.understand.names import words_of
from agent.understand.numbers import find_numbers
from agent.understand.periods import find_periods
from agent.understand.sentence import Sentence, Tag
from agent.understand.spotting import spot_values, word_runs
from agent.understand.text import Token, is_han, tokenise
from agent.understand.vocabulary import listed, paraphrases, role_phrases

# A term of the model that is also a small word keeps only these of its roles.
_KEPT = frozenset(
    {"verb", "buy", "pay", "have", "gain", "count", "money", "value_word", "prep", "to", "contain", "rel"}
)
_KEPT_FOR_HOMONYMS = frozenset({"request", "list", "total", "average", "share", "show_table", "occasion"})
_YIELDING = frozenset({"verb", "pay", "count", "value_word"})
_IDLE = frozenset({"filler", "occasion"})
_LONGEST_VERB = 4
_MOST_SLIPS = 4


@dataclass(frozen=True)
class Tagged:
    tokens: tuple[Token, ...]
    tags: Sentence
    corrections: tuple[Phrase, ...]


def tag(text: str, context: Context) -> Tagged:
    """Every token lies in exactly one tag. What nothing explains has the role `unknown`."""
    tokens = tokenise(text)
    tags = _segment(text, tokens, context)
    corrected = _correct(tokens, tags, context.lexicon)
    slips = [(old, new) for old, new in zip(tokens, corrected, strict=True) if old != new]
    if slips:
        tags = _segment(text, corrected, context)
    notes = tuple(say("understand.corrected", typed=text[old.start : old.end], word=new.text) for old, new in slips)
    return Tagged(corrected, tags, notes)


def _segment(text: str, tokens: Sequence[Token], context: Context) -> Sentence:
    known = [*_words_and_terms(tokens, context.lexicon), *_quantities(tokens, context)]
    candidates = [*known, *_ordinary(tokens), *spot_values(text, tokens, known, context.lexicon)]
    tags = _best_path(tokens, candidates)
    for found in tags:
        found.text = text[tokens[found.start].start : tokens[found.end - 1].end]
    return tags


def _words_and_terms(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[Tag]:
    roles = {
        (found.start, found.end): frozenset(found.value)
        for at in range(len(tokens))
        for found in role_phrases().matches(tokens, at)
    }
    for start, end, words in word_runs(tokens, max(lexicon.longest + 1, _LONGEST_VERB), "-_/'&"):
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
    meanings = lexicon.terms(words)
    exact = any(not meaning.loose for meaning in meanings)
    # A small word beats a loose match, though filler gives way to a dimension: "by team".
    yields = roles & _YIELDING or (roles <= _IDLE and any(meaning.kind == "dimension" for meaning in meanings))
    if roles and not exact and not yields:
        return None
    verbal = is_verb_form(words[0]) or joined in paraphrases() or bool(roles & {"verb", "pay"})
    if not meanings or (not exact and verbal):
        acts = lexicon.actions(words) if len(words) <= _LONGEST_VERB else ()
        meanings = tuple(dict.fromkeys(meanings + acts)) or _paraphrase(joined, lexicon)
    if not meanings:
        return None
    # "Bookings" and "shipping cost" are nouns, whatever their endings.
    noun = exact and ((len(words) > 1 and not roles and joined not in paraphrases()) or words[0].endswith("ing"))
    marks = {"verbal"} if verbal and not noun else {"plural"} if is_plural(words[-1]) else set()
    homonym = {f"also_{role}" for role in roles & _KEPT_FOR_HOMONYMS}
    return roles & _KEPT | marks | homonym, meanings


def _paraphrase(verb: str, lexicon: Lexicon) -> tuple[Meaning, ...]:
    return next(filter(None, (lexicon.actions(words_of(formal)) for formal in paraphrases().get(verb, ()))), ())


def _quantities(tokens: Sequence[Token], context: Context) -> Iterator[Tag]:
    numbers = {(found.start, found.end): found.value for found in find_numbers(tokens)}
    for found in find_periods(tokens, context.calendar):
        number = numbers.get((found.start, found.end))
        roles = {"period", "weak"} if found.value.weak else {"period"}
        yield Tag(found.start, found.end, roles=frozenset(roles), when=found.value, number=number)
    for (start, end), number in numbers.items():
        yield Tag(start, end, roles=frozenset({"number", "weak"} if number.weak else {"number"}), number=number)


def _ordinary(tokens: Sequence[Token]) -> Iterator[Tag]:
    for start, end, words in word_runs(tokens, 4, ""):
        if len(words) > 1 and is_han(words[0]) and "".join(words) in listed("ordinary"):
            yield Tag(start, end, roles=frozenset({"unknown"}))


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
        rank = 0.9 if candidate.has("weak unknown") else 1.1 if candidate.has("number") else 1.0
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
            fix = None if word in listed("ordinary") else lexicon.speller.correct(word)
        corrected[at] = tokens[at]._replace(text=fix or word)
    return tuple(corrected)
