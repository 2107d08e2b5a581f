"""Filters on stored values, segments, flags and weekdays, and which of them are alternatives."""

from agent.plan import Filter, InSegment, Logic, Match, OnPart
from agent.understand.draft import Condition, Draft, narrow, tangled
from agent.understand.inflection import noun_key
from agent.understand.meaning import Meaning
from agent.understand.sentence import JOINER, WEEKDAY, Tag, use
from agent.understand.text import split

_ACTING = "verb verbal request aspect prep add"
_LIST_GAP = f"{JOINER} versus prep quote possessive de that nor"


def pair_roles(draft: Draft) -> None:
    """In "A to B" and A发往B, where a row points twice at one table, A has the role that B has not."""
    tags, lexicon = draft.tags, draft.context.lexicon
    for left in tags.find("value"):
        link = tags.after(left, "towards", skip="verb")
        right = tags.after(link or left, "value")
        if not right or left.via or not (link or right.via):
            continue
        named = [meaning.name for meaning in lexicon.terms(["to"]) if meaning.kind == "role"]
        table = left.meant("value")[0].target.table
        joins = [j.ref for t in draft.model.tables.values() for j in t.joins.values() if j.is_role and j.to == table]
        via = right.via or tuple(named[:1])
        if len(joins) == 2 and via and via[0] in joins:
            left.via, right.via = tuple(join for join in joins if join != via[0]), via


def read_values(draft: Draft) -> None:
    tags = draft.tags
    for first in tags.find("value"):
        listed = [first]
        while (following := _next_value(listed[-1], draft)) and _share_field(listed[0], following):
            listed.append(following)
        shared = set.intersection(*({meaning.ref for meaning in tag.meant("value")} for tag in listed)) or {
            meaning.ref for meaning in first.meant("value")
        }
        for tag in listed:
            tag.keep([meaning for meaning in tag.meant("value") if meaning.ref in shared] or tag.meanings)
        lead = _pick_values(first, draft)
        values = [meaning.value for meaning in lead]
        for tag in listed[1:]:
            tag.keep([meaning for meaning in tag.meant("value") if meaning.ref == lead[0].ref] or tag.meanings)
            picked = _pick_values(tag, draft)
            if picked[0].ref != lead[0].ref:
                raise tangled(tag)
            values += [meaning.value for meaning in picked]
        via = next((tag.via for tag in listed if tag.via), ())
        test = Match(
            field="@".join([lead[0].ref, *via]), values=tuple(dict.fromkeys(v for v in values if v is not None))
        )
        draft.conditions.append(Condition(use(*listed), test))
        _take_tally(listed, draft)


def _next_value(tag: Tag, draft: Draft) -> Tag | None:
    following = draft.tags.after(tag, "value", skip=_LIST_GAP)
    if not following or following.used or (following.via and following.via != tag.via):
        return None
    gap = draft.tags.between(tag, following)
    return following if not gap.mentions("prep de") or gap.mentions(f"{JOINER} versus") else None


def _share_field(one: Tag, other: Tag) -> bool:
    return not {meaning.ref for meaning in one.meant("value")}.isdisjoint(
        meaning.ref for meaning in other.meant("value")
    )


def _pick_values(tag: Tag, draft: Draft) -> list[Meaning]:
    """Spellings of one value that differ only in case or accents go together."""
    counted = {
        meaning.name for figure in draft.figures if figure.tag.has("counted") for meaning in figure.tag.meant("table")
    }
    # "How many books does Emma have" is not about a book called Emma.
    others = narrow(
        tag.meant("value"), lambda value: not (value.target.table in counted and draft.schema.is_title(value.ref))
    )
    found = _outermost_names(draft.likeliest(others), draft)
    if len({meaning.ref for meaning in found}) > 1 or any(meaning.loose for meaning in found):
        found = [draft.choose(tag.text, tag.meant("value") if _is_contested(tag, draft) else found)]
    if len(found) > 1 and draft.schema.is_title(found[0].ref):
        found = narrow(found, lambda meaning: meaning.value == tag.text)  # two rows, and one is named as typed
    tag.keep(found)
    return found


def _outermost_names(found: list[Meaning], draft: Draft) -> list[Meaning]:
    """A band's name is the band's, though its own album and its songs' credits repeat it."""
    schema = draft.schema
    whole = [one for one in found if schema.is_title(one.ref) and not one.loose]
    return [
        one
        for one in whole
        if all(
            other == one
            or (
                other.value == one.value
                and other.target.table in schema.below(one.target.table)
                and not schema.is_fact(other.target.table)
            )
            for other in found
        )
    ] or found


def _is_contested(tag: Tag, draft: Draft) -> bool:
    return draft.context.settled.get(noun_key(split(tag.text))) in {meaning.id for meaning in tag.meanings}


def _take_tally(listed: list[Tag], draft: Draft) -> None:
    """ "A, B and C, these three countries"."""
    tally = draft.tags.after(listed[-1], "number", skip="that comma")
    if tally and tally.number and tally.number.value == len(listed) > 1:
        use(tally)


def read_segments(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find(f"segment flag {WEEKDAY}"):
        test: Filter
        if tag.has("segment"):
            test = InSegment(segment=draft.resolve(tag, "segment").name, via=tag.via)
        elif tag.has("flag"):
            if tags.before(tag, "by") and not tags.after(tag, "table"):
                continue
            flag = draft.model.dimension(ref := draft.ref_of(tag, "dimension"))
            test = Match(field=ref, values=(True if flag and flag.type == "boolean" else 1,))
        else:
            test = OnPart(part="weekday", values=tuple(day for day in range(1, 8) if tag.has(f"on_{day}")))
        draft.conditions.append(Condition(use(tag), test))


def unite_alternatives(draft: Draft) -> None:
    """ "A or B" is a union. So is "A and B" when one row cannot be both, as with two regions."""
    draft.conditions.sort(key=lambda condition: condition.tag.start)
    for left, right in reversed(list(zip(draft.conditions, draft.conditions[1:], strict=False))):
        gap = draft.tags.between(left.tags[-1], right.tag)
        if (
            draft.tags.before(left.tag, "both", skip=_ACTING)
            and gap.only(_ACTING)
            and _is_one_list(left.test, right.test)
        ):
            left.test = _unite(left.test, (right.test,))  # 既看过A又看过B
            left.tags += right.tags
            draft.conditions.remove(right)
            continue
        abreast = not gap and left.tag.chinese and draft.tags.mentions("respectively various versus")  # 线上线下各
        if (
            not (abreast or gap.mentions(f"{JOINER} versus"))
            or not gap.only(f"{JOINER} versus prep be de qualified")
            or (gap.mentions("figure") and not gap.mentions("or"))
        ):
            continue
        if gap.mentions("or versus") or (
            columns_of(left.test, draft) & columns_of(right.test, draft) and not _is_range(left)
        ):
            members = right.test.of if right.test.kind == "any" else (right.test,)
            left.test = _unite(left.test, members)
            left.tags += right.tags
            draft.conditions.remove(right)


def _is_one_list(one: Filter, other: Filter) -> bool:
    return isinstance(one, Match) and isinstance(other, Match) and one.field == other.field


def _is_range(condition: Condition) -> bool:
    return isinstance(condition.test, Match) and condition.test.op != "in"


def _unite(first: Filter, rest: tuple[Filter, ...]) -> Filter:
    return Logic(kind="any", of=(first, *rest))


def columns_of(test: Filter, draft: Draft) -> set[str]:
    """What a filter looks at. Two filters that look at the same thing are alternatives."""
    match test:
        case Match():
            return {test.field}
        case OnPart():
            return {test.part}
        case Logic():
            return set().union(*(columns_of(member, draft) for member in test.of))
        case InSegment() if segment := draft.model.segments.get(test.segment):
            words = set("".join(c if c.isalnum() or c == "_" else " " for c in segment.where).split())
            dimensions = draft.model.tables[segment.table].dimensions.values()
            return {"@".join([found.ref, *test.via]) for found in dimensions if found.sql.strip('"') in words}
    return set()
