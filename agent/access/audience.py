"""Whether everyone who can read a place may see an answer."""

from dataclasses import dataclass
from functools import lru_cache

from agent.access.rights import Rights, rights_of, rights_of_user
from agent.answer import Answer
from agent.person import Person
from agent.refusal import Refusal
from agent.semantic.model import Model, User


@dataclass(frozen=True)
class Audience:
    channel: str
    readers: frozenset[Person] | None  # None when they could not be looked up


def may_post(answer: Answer, asker: Rights | None, audience: Audience | None, model: Model) -> bool:
    """With no audience, the asker alone is listening."""
    if audience is None or asker is None or _holds_no_data(answer):
        return True
    return all(reader is not None and reader.covers(asker) for reader in _rights_present(audience, model))


def _holds_no_data(answer: Answer) -> bool:
    filled = any(phrase.args for phrase in (*answer.says, *answer.notes))
    return not (filled or answer.result or answer.chart or answer.options or answer.sections)


@lru_cache(maxsize=256)
def _rights_present(audience: Audience, model: Model) -> frozenset[Rights | None]:
    """None stands for anyone who may see nothing."""
    if audience.readers is None:
        return frozenset([None])
    channel = model.access.channels.get(audience.channel)

    def find(person: Person) -> Rights | None:
        try:
            if channel and channel.role and person.standing == "member":
                return rights_of_user(User(role=channel.role), model.access)
            return rights_of(person, model.access)
        except Refusal:
            return None

    return frozenset(find(person) for person in audience.readers if person.standing != "departed")
