"""Which option a typed reply picks: "2", "the first one", "the rate", 第二个, "yes"."""

from collections.abc import Sequence
from functools import cache

from agent.understand.text import Phrases, load_words, split, tokenise

MAX_REPLY_LENGTH = 120


@cache
def _words() -> Phrases[str]:
    return Phrases(
        (phrase, meaning)
        for words in load_words("picks").values()
        for meaning, phrases in words.items()
        for phrase in phrases
    )


def pick(text: str, options: Sequence[Sequence[str]]) -> int | None:
    """Each option is given as its label and other names. None unless the reply fits exactly one."""
    if len(text) > MAX_REPLY_LENGTH:
        return None
    tokens = [token for token in tokenise(text) if token.text.isalnum()]
    said = [token.text for token in tokens]
    if exact := [at for at, names in enumerate(options) if said in map(_plain, names)]:
        return exact[0] if len(exact) == 1 else None

    spans = list(_words().find(tokens))
    meanings = {span.value[0] for span in spans} - {"filler"}
    known = {at for span in spans for at in range(span.start, span.end)}
    rest = [word for at, word in enumerate(said) if at not in known]
    if not rest:
        return _by_position(meanings, len(options))
    # With a single option, part of its label is more likely a new question than a yes.
    if len(options) == 1 or meanings - {"yes"}:
        return None
    fitting = [at for at, names in enumerate(options) if any(set(rest) <= set(split(name)) for name in names)]
    return fitting[0] if len(fitting) == 1 else None


def _plain(name: str) -> list[str]:
    return [word for word in split(name) if word.isalnum()]


def _by_position(meanings: set[str], count: int) -> int | None:
    positions = {count if meaning == "last" else int(meaning) for meaning in meanings - {"yes"}}
    if not positions:
        return 0 if meanings and count == 1 else None
    position = positions.pop()
    return position - 1 if not positions and position <= count else None
