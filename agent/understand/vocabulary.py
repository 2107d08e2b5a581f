"""The small words of both languages, each with the roles it can play. They live in words/*/grammar.yaml."""

from functools import cache

from agent.understand.text import Phrases, load_words, split

_LANGUAGES = tuple(load_words("grammar").values())

# A word with any of these roles cannot change an answer by being left over.
SOFT = frozenset(_LANGUAGES[0]["soft_roles"])
# A word with no other roles than these is dropped before the rules read the sentence.
IDLE = frozenset(_LANGUAGES[0]["idle_roles"])


@cache
def role_phrases() -> Phrases[str]:
    return Phrases(
        (phrase, role)
        for words in _LANGUAGES
        for roles, phrases in words["roles"].items()
        for role in roles.split()
        for phrase in phrases
    )


@cache
def listed(topic: str) -> frozenset[str]:
    """The phrases of one list of both files, each with its tokens run together."""
    return frozenset("".join(split(phrase)) for words in _LANGUAGES for phrase in words.get(topic, ()))


@cache
def named_days() -> frozenset[str]:
    """Feast days and seasons, which a business may also have as the names of its campaigns."""
    languages = load_words("periods").values()
    lists = [words["vague"] for words in languages]
    lists += [names for words in languages for topic in words if "holiday" in topic for names in words[topic].values()]
    return frozenset("".join(split(name)) for names in lists for name in names)


@cache
def paraphrases() -> dict[str, list[str]]:
    """Everyday verbs, each with the more formal ones that a model may use in its place."""
    return _by_phrase("paraphrases")


@cache
def equivalents() -> dict[str, list[str]]:
    """Plain nouns, each with others that mean the same in any business."""
    return _by_phrase("equivalents")


@cache
def measured() -> dict[str, list[str]]:
    """Chinese measure words, each with the nouns that it counts when none is said."""
    return _by_phrase("measured")


def _by_phrase(topic: str) -> dict[str, list[str]]:
    return {
        "".join(split(phrase)): formal.split(", ")
        for words in _LANGUAGES
        for formal, phrases in words.get(topic, {}).items()
        for phrase in phrases
    }


@cache
def countries() -> dict[str, tuple[str, ...]]:
    """Each name of a country in lower case, with all of its names."""
    languages = load_words("countries")
    rows = [(name, *(other for words in languages.values() for other in words[name])) for name in languages["en"]]
    return {name.lower(): row for row in rows for name in row}


@cache
def english_words() -> frozenset[str]:
    """Every word that the readers of questions and periods know."""
    found: set[str] = set()
    pending = [load_words(topic)["en"] for topic in ("periods", "numbers")] + [_LANGUAGES[0]["roles"]]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            found.update(word for word in split(item) if word.isalpha())
        else:
            pending.extend([*item, *item.values()] if isinstance(item, dict) else item)
    return frozenset(found)
