"""Tests on a field that name no stored value: on its text, its size, or whether it is there."""

from agent.plan import Match, Value
from agent.understand.draft import Condition, Draft
from agent.understand.sentence import NOUN, Tag, use

_AROUND_TEXT = "name rel be not possessive de prep quote unknown value verb"


def read_text_tests(draft: Draft) -> None:
    """'Name contains "oak"', "names starting with B"."""
    tags = draft.tags
    for word in tags.find("starts_with ends_with contains starts_after ends_after in_name"):
        backwards = word.has("starts_after ends_after") or (word.has("in_name") and not word.chinese)
        text = (tags.before if backwards else tags.after)(word, "unknown value literal", skip="quote contains verb de")
        spelt = word.has("starts_with ends_with starts_after ends_after in_name") or tags.before(word, "name dimension")
        noun = (
            tags.before(word, "dimension", skip="be not")
            or tags.before(word, "table", skip=_AROUND_TEXT)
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
        test = Match(field=draft.ref_of(noun), op=op, values=(text.text,))
        use(word, text, tags.after(word, "contains"), noun if noun.has("dimension") else None)
        draft.conditions.append(Condition(sorted([word, text], key=lambda tag: tag.start), test))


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
