"""From a person to what they may see."""

from collections.abc import Iterable
from dataclasses import dataclass

from agent.person import Person
from agent.phrase import say
from agent.plan import Ref, Value
from agent.refusal import Refusal
from agent.semantic.model import Access, User


@dataclass(frozen=True)
class Rights:
    """People with equal rights get equal answers, so caches are keyed on this."""

    rows: frozenset[tuple[Ref, frozenset[Value]]] = frozenset()
    hide: frozenset[str] = frozenset()
    pii: bool = False


def rights_of(person: Person, access: Access) -> Rights:
    """Raises Refusal for someone who has none."""
    if person.standing == "departed":
        raise Refusal(say("access.not_listed"))
    if listed := _find_listed(person, access):
        return rights_of_user(listed, access)
    if person.standing != "member" or access.default is None:
        raise Refusal(say("access.not_listed"))
    if not person.email and any("@" in name for name in access.users):
        raise Refusal(say("access.no_email"))  # they might be one of those listed with fewer rights
    return rights_of_user(User(role=access.default), access)


def list_rights(people: Iterable[Person], access: Access) -> set[Rights]:
    """The distinct rights among many people, most of whom are alike. Raises Refusal if anyone has none."""
    kinds = {(id(_find_listed(person, access)), person.standing, bool(person.email)): person for person in people}
    return {rights_of(person, access) for person in kinds.values()}


def _find_listed(person: Person, access: Access) -> User | None:
    return access.users.get(person.id) or access.users.get((person.email or "").lower())


def rights_of_user(user: User, access: Access) -> Rights:
    role = access.roles[user.role]
    rows = set()
    for ref, allowed in role.rows.items():
        if isinstance(allowed, str) and not user.attributes.get(allowed):
            raise Refusal(say("access.no_attribute", attribute=allowed))
        rows.add((ref, frozenset(user.attributes[allowed] if isinstance(allowed, str) else allowed)))
    return Rights(frozenset(rows), frozenset(role.hide), "pii" in role.see)
