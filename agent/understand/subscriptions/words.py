"""A message as a row of words with roles, from which the readers take those that are theirs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from agent.understand.context import Context
from agent.understand.sentence import TERM
from agent.understand.tagging import tag
from agent.understand.text import Phrases, Token, is_han, load_words, tokenise

NOUN = "digest alarm paper"
SLACK = "filler glue"  # may be left over
_CLAIMED = frozenset(f"{NOUN} subscribe send alert pause resume cancel periodic odd elsewhere add".split())


@dataclass(eq=False)
class Word:
    start: int  # tokens
    end: int
    text: str = ""
    roles: frozenset[str] = frozenset()
    zone: str | None = None
    taken: bool = False

    def has(self, names: str) -> bool:
        return not self.roles.isdisjoint(names.split())

    def which(self, names: Iterable[str]) -> str | None:
        return next((name for name in names if name in self.roles), None)


@cache
def _phrases() -> Phrases[str]:
    files = load_words("digests").values()
    roles = [
        (phrase, role)
        for file in files
        for key, found in file["roles"].items()
        for role in key.split()
        for phrase in found
    ]
    zones = [(phrase, f"={zone}") for file in files for zone, found in file["zones"].items() for phrase in found]
    return Phrases([*roles, *zones])


class Words:
    """Looking past either end gives a word with no roles."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, tokenise(text)
        self.row = list(_cut(self.tokens))

    def __getitem__(self, at: int) -> Word:
        return self.row[at] if 0 <= at < len(self.row) else Word(len(self.tokens), len(self.tokens), taken=True)

    def __len__(self) -> int:
        return len(self.row)

    def find(self, roles: str) -> list[int]:
        return [at for at, word in enumerate(self.row) if not word.taken and word.has(roles)]

    def take(self, start: int, end: int | None = None) -> None:
        for word in self.row[max(start, 0) : start + 1 if end is None else end]:
            word.taken = True

    def take_all(self, roles: str) -> list[Word]:
        found = [self.row[at] for at in self.find(roles)]
        for word in found:
            word.taken = True
        return found

    def only(self, roles: str, start: int = 0, end: int | None = None) -> bool:
        """Whether all that is left of a stretch has one of these roles."""
        return all(word.taken or word.has(roles) for word in self.row[start:end])

    def skip(self, at: int, roles: str, step: int = 1) -> int:
        while self[at].has(roles):
            at += step
        return at

    def after_token(self, token: int) -> int:
        """The first word that starts at or after a token."""
        return next((at for at, word in enumerate(self.row) if word.start >= token), len(self.row))

    def is_chinese(self, at: int) -> bool:
        return is_han(self[at].text)

    def rest(self, start: int = 0, end: int | None = None) -> str:
        """What was not taken, as it was typed, without the small words that hung on what was."""
        runs: list[list[Word]] = [[]]
        for word in self.row[start:end]:
            runs.append([]) if word.taken else runs[-1].append(word)
        kept = [run for run in runs if not all(word.has(SLACK) for word in run)]
        for run in kept:
            while run[0].has("filler object and de"):
                del run[0]
            while run[-1].has(SLACK):
                del run[-1]
        return " ".join(self.text[self.tokens[run[0].start].start : self.tokens[run[-1].end - 1].end] for run in kept)

    def yield_to_model(self, context: Context) -> None:
        """A word that is a term of the model, or part of one, is the model's: "subscriptions", "daily active users"."""
        terms = [found for found in tag(self.text, context).tags if found.has(f"{TERM} withheld")]
        for word in self.row:
            for term in (term for term in terms if term.start <= word.start and word.end <= term.end):
                if term.end - term.start > word.end - word.start and not all(each.loose for each in term.meanings):
                    word.roles = frozenset({"term"})
                elif word.roles & _CLAIMED:
                    word.roles |= {"term"}


def _cut(tokens: Sequence[Token]) -> Iterator[Word]:
    at = 0
    while at < len(tokens):
        found = _phrases().match(tokens, at)
        end, roles = (found.end, found.value) if found else (at + 1, ())
        zone = next((role[1:] for role in roles if role[0] == "="), None)
        yield Word(at, end, "".join(token.text for token in tokens[at:end]), frozenset(roles), zone)
        at = end
