"""Filters: values, segments, flags, weekdays, and tests on a dimension. Then which of them are negated."""

from agent.plan import Filter, InSegment, Logic, Match, OnPart, Value
from agent.understand.draft import Condition, Draft, narrow, tangled
from agent.understand.inflection import noun_key
from agent.understand.meaning import Meaning
from agent.understand.sentence import JOINER, NOUN, WEEKDAY, Tag, use
from agent.understand.text import split

_LIST_GAP = f"{JOINER} versus prep quote possessive de that nor"


def read_text_tests(draft: Draft) -> None:
    """'Name contains "oak"', "names starting with B"."""
    tags = draft.tags
    for word in tags.find("starts_with ends_with contains starts_after ends_after in_name"):
        backwards = word.has("starts_after ends_after") or (word.has("in_name") and not word.chinese)
        text = (tags.before if backwards else tags.after)(word, "unknown value literal", skip="quote contains verb de")
        spelt = word.has("starts_with ends_with starts_after ends_after in_name") or tags.before(word, "name dimension")
        noun = (
            tags.before(word, "dimension", skip="be not")
            or tags.before(word, "table", skip=_any_but("table"))
            or tags.first("table")
        )
        if not text or text.used or not noun or not spelt:
            continue
        op = (
            "starts_with"
            if word.has("starts_with starts_after")
            else "ends_with"
            if word.has("ends_with ends_after")
            else "contains"
        )
        test = Match(field=draft.ref_of(noun), op=op, values=(text.text,))  # type: ignore[arg-type]
        use(word, text, tags.after(word, "contains"), noun if noun.has("dimension") else None)
        draft.conditions.append(Condition(sorted([word, text], key=lambda tag: tag.start), test))


def _any_but(kind: str) -> str:
    return "name rel be not possessive de prep quote unknown value literal verb"


def pair_roles(draft: Draft) -> None:
    """In "A to B" and A发往B, where a row points twice at one table, A has the role that B has not."""
    tags, lexicon = draft.tags, draft.context.lexicon
    for left in tags.find("value"):
        link = tags.after(left, "towards")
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
    # "How many albums does Queen have" is not about an album called Queen.
    others = narrow(
        tag.meant("value"), lambda value: not (value.target.table in counted and draft.schema.is_title(value.ref))
    )
    found = draft.likeliest(others)
    if len({meaning.ref for meaning in found}) > 1 or any(meaning.loose for meaning in found):
        found = [draft.choose(tag.text, tag.meant("value") if _is_contested(tag, draft) else found)]
    tag.keep(found)
    return found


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


def read_dimension_tests(draft: Draft) -> None:
    """ "Price over 50", "order 10248", "5 star rating", "no coupon code"."""
    tags = draft.tags
    for noun in tags.find(NOUN):
        if noun.has("dated flag verbal") and not noun.has("numeric"):
            continue
        bound = tags.after(noun, "bound", skip="be of prep rel") or tags.before(
            noun, "bound", skip="prep de classifier"
        )
        number = _number_beside(noun, draft)
        if noun.has("numeric") and bound and not bound.used and not bound.has("mean_bound"):
            ref = draft.ref_of(noun, "dimension")
            tests = [
                Match(
                    field=ref, op="in" if op == "=" else "not_in" if op == "!=" else op, values=(_plain(limit.value),)
                )
                for op, limit in bound.tests
            ]
            test = (
                tests[0]
                if len(tests) == 1
                else Match(field=ref, op="between", values=tuple(t.values[0] for t in tests))
            )
            draft.conditions.append(Condition(sorted(use(noun, bound), key=lambda tag: tag.start), test))
            use(tags.after(bound, "money classifier"))
        elif number and number.number:
            ref = draft.ref_of(noun)
            noun.mark("qualified")
            test = Match(field=ref, values=(_plain(number.number.value),))
            draft.conditions.append(Condition(sorted(use(noun, number), key=lambda tag: tag.start), test))
        elif blank := tags.after(noun, "blank", skip="be") or tags.before(noun, "blank"):
            draft.conditions.append(Condition(use(noun, blank), Match(field=draft.ref_of(noun), op="is_null")))


def _number_beside(noun: Tag, draft: Draft) -> Tag | None:
    tags = draft.tags
    shown = [draft.model.dimension(meaning.ref) for meaning in noun.meant("table dimension")]
    if (noun.has("plural clipped") and not noun.has("numeric")) or not any(
        found and found.type == "number" for found in shown
    ):
        return None
    number = tags.after(noun, "number", skip="be of eq count" if noun.has("numeric") else "count")
    if not number and noun.has("numeric") and not tags.mentions("top most"):
        number, owner = tags.before(noun, "number", skip="dash"), tags.after(noun, "table")
        if number and owner:  # "5-star hotels"
            noun.keep(m for m in noun.meanings if any(m.target.table == table.name for table in owner.meant("table")))
            owner.mark("qualified")
            number = number if noun.meanings else None
    return number if number and not number.used else None


def _plain(value: float) -> Value:
    return int(value) if float(value).is_integer() else value


def unite_alternatives(draft: Draft) -> None:
    """ "A or B" is a union. So is "A and B" when one row cannot be both, as with two regions."""
    draft.conditions.sort(key=lambda condition: condition.tag.start)
    for left, right in reversed(list(zip(draft.conditions, draft.conditions[1:], strict=False))):
        gap = draft.tags.between(left.tags[-1], right.tag)
        if (
            not gap.mentions(f"{JOINER} versus")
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


def negate(draft: Draft) -> None:
    """A negation covers the filter next to it, and those listed with that one."""
    tags, conditions = draft.tags, draft.conditions
    conditions.sort(key=lambda condition: condition.tag.start)
    for word in tags.find("not except_after"):
        if word.has("never") or (word.has("none") and word is tags[0] and tags.after(word, "comma instead")):
            continue
        covered = _covered_after(word, draft) if word.has("not") else []
        if not covered and word.has("except_after"):
            covered = _covered_before(word, draft)
        if not covered:
            continue
        closer = tags.after(covered[-1].tags[-1], "except_after", skip=f"de {NOUN}")
        following = tags.after(covered[-1].tags[-1], "value segment")
        if following and following.start > word.start and not word.has("prefix") and not closer:
            raise tangled(word)  # "excluding German tea": both, or only the first?
        use(word, closer if closer and not closer.has("not") else None, *tags.find("other"))
        for condition in covered:
            condition.negated = True
            condition.tags.append(word)
            condition.tags.sort(key=lambda tag: tag.start)


def _covered_after(word: Tag, draft: Draft) -> list[Condition]:
    skip = "be prep all that quote dash" + (
        f" {NOUN} rel verb verbal figure of de" if word.has("except") else " verb" * (not draft.fact)
    )
    nearest = next((c for c in draft.conditions if c.tag.start >= word.end and not c.negated), None)
    if not nearest or not draft.tags.between(word, nearest.tag).only(skip):
        return []
    covered = [nearest]
    for condition in draft.conditions[draft.conditions.index(nearest) + 1 :]:
        gap = draft.tags.between(covered[-1].tags[-1], condition.tag)
        if word.has("prefix") or not gap.mentions("and or") or not gap.only(f"{JOINER} prep de qualified"):
            break
        covered.append(condition)
    return covered


def _covered_before(word: Tag, draft: Draft) -> list[Condition]:
    covered: list[Condition] = []
    edge, skip = word, f"de {NOUN} all add again be that quote figure"
    for condition in reversed([c for c in draft.conditions if c.tags[-1].end <= word.start and not c.negated]):
        gap = draft.tags.between(condition.tags[-1], edge)
        if not gap.only(skip) or (covered and not gap.mentions("and or")):
            break
        covered.insert(0, condition)
        edge, skip = condition.tag, f"{JOINER} de qualified"
    return covered


def read_the_rest(draft: Draft) -> None:
    """ "A vs the rest" sets a filter beside its opposite. After an answer, "the others" turns it round."""
    tags, word = draft.tags, draft.tags.first("other")
    for side in draft.conditions:
        link = tags.before(side.tag, "and or versus") if side.tag.has("none") else None
        if link and (both := tags.before(link, "with_word")):  # "with and without"
            side.test, side.negated = Logic(kind="any", of=(side.test, side.filter)), False
            both.mark("respectively")
    if not word:
        return
    noun = tags.after(word, NOUN)
    said = [condition for condition in draft.conditions if condition.tag.start < word.start]
    if said and (tags.between(said[-1].tags[-1], word).mentions("versus") or tags.mentions("versus respectively")):
        side = said[-1]
        side.test = Logic(kind="any", of=(side.filter, Condition([], side.test, not side.negated).filter))
        side.negated = False
        side.tags += use(word, noun)
    elif draft.last and not said and len(kept := draft.last.where) == 1 and isinstance(kept[0], Match):
        draft.conditions.append(Condition(use(word), kept[0], negated=True))
        draft.last = draft.last.model_copy(update={"where": ()})


def read_presence(draft: Draft) -> None:
    """ "Orders with a coupon" and "tickets with no agent" test whether a row points at anything."""
    tags = draft.tags
    for noun in tags.find(NOUN):
        word = tags.before(noun, "none", skip="verb") or tags.before(noun, "rel have", skip="")
        if (
            not word
            or word.used
            or noun.has("qualified verbal plural")
            or word.has("which who")
            or noun is draft.subject
        ):
            continue
        tables = {draft.schema.table_of(meaning) for meaning in noun.meant(NOUN)}
        owner = tags.before(word, "table", skip="be rel verb") or tags.after(noun, "table", skip="de")
        listing = not word.has("none") and (not draft.figures or noun.has("dated") or tags.mentions("top most"))
        if (
            listing
            or not owner
            or not any(draft.schema.reaches(found.name, table) for found in owner.meant("table") for table in tables)
        ):
            continue
        blank = Match(field=draft.ref_of(noun), op="is_null")
        draft.conditions.append(Condition(use(word, noun), blank, negated=not word.has("none")))
