"""From a person to what they may see."""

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
    if listed := access.users.get(person.id) or access.users.get((person.email or "").lower()):
        return rights_of_user(listed, access)
    if person.standing != "member" or access.default is None:
        raise Refusal(say("access.not_listed"))
    if not person.email and any("@" in name for name in access.users):
        raise Refusal(say("access.no_email"))  # they might be one of those listed with fewer rights
    return rights_of_user(User(role=access.default), access)


def rights_of_user(user: User, access: Access) -> Rights:
    role = access.roles[user.role]
    rows = set()
    for ref, allowed in role.rows.items():
        if isinstance(allowed, str) and not user.attributes.get(allowed):
            raise Refusal(say("access.no_attribute", attribute=allowed))
        rows.add((ref, frozenset(user.attributes[allowed] if isinstance(allowed, str) else allowed)))
    return Rights(frozenset(rows), frozenset(role.hide), "pii" in role.see)
