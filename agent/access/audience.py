"""Whether everyone who can read a place may see an answer."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from agent.access.conceal import Concealed, conceal
from agent.access.limits import find_extent
from agent.access.needs import Needs, find_needs, tables_read
from agent.access.rights import Rights, list_rights, rights_of_user
from agent.answer import Answer
from agent.intent import Analyse, Option, Query
from agent.person import Person
from agent.phrase import Phrase
from agent.plan import Ref, Value
from agent.refusal import Refusal
from agent.semantic.model import Model, User
from agent.understand.text import normalise


@dataclass(frozen=True)
class Audience:
    channel: str
    readers: frozenset[Person] | None  # None when they could not be looked up


@dataclass(frozen=True)
class _Shared:
    """What every one of some readers may see."""

    hidden: Concealed
    rows: Mapping[Ref, frozenset[Value]]


_ROSTERS = WeakKeyDictionary[frozenset[Person], LRUCache[tuple[Model, str | None], tuple[_Shared, ...]]]()


def may_post(answer: Answer, asker: Rights | None, audience: Audience | None, model: Model, said: str = "") -> bool:
    """`asker` are the rights that the answer was made under. With no audience, the asker alone is listening.

    `said` is what they typed there, which is no secret from it.
    """
    if audience is None or asker is None:
        return True
    if any(_covers(shared, asker, model) for shared in _find_shared(audience, model)):
        return True
    return all(_may_show(needs, asker, audience, model) for needs in _list_needs(answer, model, said))


def fit_audience(
    answer: Answer, asker: Rights | None, audience: Audience | None, model: Model, said: str = ""
) -> tuple[Answer, bool]:
    """The answer to send, and whether it is for the asker alone. Suggestions are dropped sooner than move it."""
    if audience is None or asker is None or may_post(answer, asker, audience, model, said):
        return answer, False
    if answer.status == "clarify":  # with a choice left out, the rest would mislead
        return answer, True

    def is_open(*things: object) -> bool:
        return _may_show(_find_needs(things, model, said), asker, audience, model)

    def shorten(phrase: Phrase) -> Phrase:
        lists = {
            name: [each for each in arg if is_open(each)] for name, arg in phrase.args.items() if isinstance(arg, list)
        }
        return replace(phrase, args={**phrase.args, **{name: kept for name, kept in lists.items() if kept}})

    says = tuple(shorten(phrase) if phrase.key.startswith("help.") else phrase for phrase in answer.says)
    options = tuple(option for option in answer.options if is_open(*_parts(option)))
    trimmed = replace(answer, says=says, options=options)
    return (trimmed, False) if may_post(trimmed, asker, audience, model, said) else (answer, True)


def _list_needs(answer: Answer, model: Model, said: str) -> Iterator[Needs]:
    words = _find_needs([answer.says, answer.notes], model, said)
    if answer.result or answer.sources:  # the figures in its sentences and its chart come from these
        words.loose.clear()
    elif answer.chart:
        words.loose.append(answer.chart)
    yield words
    plan = answer.intent.plan if isinstance(answer.intent, Query | Analyse) else None
    figures = find_needs([plan, answer.result, answer.change, answer.sources], model)
    if answer.sources:  # a result with no plan of its own was worked out from them
        figures.loose.clear()
        figures.rows.update(table for source in answer.sources for table in tables_read(source, model))
    yield figures
    for option in answer.options:
        yield _find_needs(_parts(option), model, said)
    for section in answer.sections:
        yield from _list_needs(section, model, said)


def _parts(option: Option) -> tuple[object, ...]:
    return (option.label, option.intent.plan) if isinstance(option.intent, Query | Analyse) else (option.label,)


def _find_needs(things: Iterable[object], model: Model, said: str) -> Needs:
    needs = find_needs(things, model)
    needs.loose[:] = [
        each for each in needs.loose if not (isinstance(each, str) and normalise(each) in normalise(said))
    ]
    return needs


def _may_show(needs: Needs, asker: Rights, audience: Audience, model: Model) -> bool:
    if needs == Needs():
        return True
    return any(_allows(shared, needs, asker, model) for shared in _find_shared(audience, model))


def _allows(shared: _Shared, needs: Needs, asker: Rights, model: Model) -> bool:
    if needs.loose:  # what is of unknown origin could be anything that the asker may see
        return _covers(shared, asker, model)
    extents = (find_extent(model, ref) for ref in _tighter(shared, asker))
    limited = (table for extent in extents for table in (*extent.tables, *extent.bypasses.values()))
    return not needs.meets(shared.hidden) and needs.rows.isdisjoint(limited)


def _covers(shared: _Shared, asker: Rights, model: Model) -> bool:
    return not _tighter(shared, asker) and shared.hidden <= conceal(model, asker.hide, asker.pii)


def _tighter(shared: _Shared, asker: Rights) -> list[Ref]:
    """The dimensions on which the asker has rows that some reader lacks."""
    own = dict(asker.rows)
    return [ref for ref, values in shared.rows.items() if not (ref in own and own[ref] <= values)]


def _find_shared(audience: Audience, model: Model) -> tuple[_Shared, ...]:
    """Worked out once for each roster, and forgotten with it, so that a channel's size costs an answer nothing."""
    if audience.readers is None:
        return ()
    channel = model.access.channels.get(audience.channel)
    key, known = (model, channel.role if channel else None), _ROSTERS.setdefault(audience.readers, LRUCache(4))
    if key not in known:
        known[key] = _share(audience.readers, *key)
    return known[key]


def _share(readers: frozenset[Person], model: Model, cleared_for: str | None) -> tuple[_Shared, ...]:
    """By the readers' own rights, and by the channel's if it is cleared. Neither holds if someone present has none."""
    present, found = [person for person in readers if person.standing != "departed"], []
    with suppress(Refusal):
        found.append(_intersect(list_rights(present, model.access), model))
    if cleared_for:
        with suppress(Refusal):
            visitors = list_rights((person for person in present if person.standing != "member"), model.access)
            found.append(_intersect({*visitors, rights_of_user(User(role=cleared_for), model.access)}, model))
    return tuple(found)


def _intersect(everyone: set[Rights], model: Model) -> _Shared:
    hidden, rows = Concealed(), dict[Ref, frozenset[Value]]()
    for hide, pii in {(rights.hide, rights.pii) for rights in everyone}:
        hidden |= conceal(model, hide, pii)
    for ref, values in (row for rights in everyone for row in rights.rows):
        rows[ref] = rows.get(ref, values) & values
    return _Shared(hidden, rows)
