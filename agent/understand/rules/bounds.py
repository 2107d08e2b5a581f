"""Bounds: "at least 30", "5万以上" and "between 10 and 20" each become one tag."""

from agent.plan import Order
from agent.understand.draft import Draft
from agent.understand.meaning import Meaning
from agent.understand.numbers import Number
from agent.understand.sentence import UNIT, Sentence, Tag, use

_ORDERS: dict[str, Order] = {
    "gt": ">",
    "ge": ">=",
    "lt": "<",
    "le": "<=",
    "eq": "=",
    "ge_after": ">=",
    "le_after": "<=",
}
_OPPOSITES: dict[Order, Order] = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "!="}
_UNITS = f"classifier money times {UNIT} clipped"


def join_bounds(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("times_1 times_2"):
        tag.number = Number(1 if tag.has("times_1") else 2)
        tag.mark("number times")
    for tag in tags.find("number"):
        if tag in tags and tag.number and not _join_range(tag, tag.number, tags):
            _join_sign(tag, tag.number, tags)


def join_wordy_bounds(draft: Draft) -> None:
    """Bounds with no number: "no stock", "above average", "bigger than France"."""
    tags = draft.tags
    for word in tags.find("none number lacking"):
        if word.number and word.number.value:
            continue
        if (metric := tags.after(word, "metric")) and all(_is_level(meaning, draft) for meaning in metric.meanings):
            word.roles, word.tests = frozenset({"bound"}), (("=", Number(0)),)
    for tag in tags.find("average"):
        if sign := tags.before(tag, "gt lt ge le than meets", skip="all each table de total dash"):
            order = _order_of(sign) or ("<" if tags.after(tag, "lesser") else ">")
            use(tags.after(tag, "comparative"))
            tags.absorb(tag, sign, *tags.between(sign, tag))
            tag.roles, tag.tests = frozenset({"bound", "mean_bound"}), ((order, Number(0)),)
    for sign in tags.find("gt lt"):
        if tags.after(sign, "metric" if sign.has("prep") else "value segment period metric", skip="prep possessive"):
            sign.mark("versus than comparative" + " lesser" * sign.has("lt"))


def _is_level(meaning: Meaning, draft: Draft) -> bool:
    """To have no stock is to have a stock of 0, where to have no sales is to have no rows."""
    return meaning.kind == "metric" and draft.schema.is_level(draft.model.metrics[meaning.name])


def _join_range(tag: Tag, low: Number, tags: Sentence) -> bool:
    link = tags.after(tag, "to", skip="money classifier")
    high = tags.after(link, "number") if link else None
    opener = tags.before(tag, "between")
    if not link or not high or not high.number or (link.has("and") and not opener):
        return False
    tag.tests = ((">=", low), ("<=", high.number))
    tag.roles = frozenset({"bound"})
    tags.absorb(tag, *tags.between(tag, high), high, *([opener] if opener else []))
    return True


def _join_sign(tag: Tag, number: Number, tags: Sentence) -> None:
    leading = tags.before(tag, "gt ge lt le eq")
    if not leading and (early := tags.before(tag, "ge", skip="verb verbal")) and early.chinese:
        leading = early  # 至少下了5单
    trailing = tags.after(tag, "ge_after le_after", skip=f"{_UNITS} table metric numeric")
    if trailing and trailing.has("and") and trailing.start != tag.end:
        trailing = None  # "5 orders plus returns"
    signs = [sign for sign in (leading, trailing) if sign]
    order = _order_of(signs[-1]) if signs else None
    if not order and number.value == 0 and (verb := tags.before(tag, "be")) and tags.before(verb, "metric"):
        order = "="
    if not order and _is_all_that_was_done(tag, tags):
        order = "="
    if not order:
        return
    if leading and (negation := tags.before(leading, "not")):
        order = _OPPOSITES[order]
        signs.append(negation)
    tag.tests, tag.roles = ((order, number),), tag.roles - {"number", "weak"} | {"bound"}
    tags.absorb(tag, *signs)


def _is_all_that_was_done(number: Tag, tags: Sentence) -> bool:
    """只下过一单 is exactly one."""
    verb = tags.before(number, "verb verbal", skip="aspect")
    return bool(verb and tags.before(verb, "only") and (number.has("times") or tags.after(number, "times clipped")))


def _order_of(sign: Tag) -> Order | None:
    return next((order for role, order in _ORDERS.items() if sign.has(role)), None)
