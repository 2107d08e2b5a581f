"""A unit that the question names must be the figure's own: no other currency, no count in dollars."""

from agent.phrase import say
from agent.semantic.model import Dimension, Metric
from agent.understand.draft import Draft, Unclear, tangled
from agent.understand.sentence import Sentence, Tag, use
from agent.understand.vocabulary import listed

_CURRENCIES = ("usd", "eur", "gbp", "cny")


def check_currency(draft: Draft) -> None:
    own = draft.model.currency.upper()
    for tag in draft.tags:
        numbers = [tag.number, *(number for _, number in tag.tests)]
        named = {code.upper() for code in _CURRENCIES if tag.has(code)}
        named |= {number.currency for number in numbers if number and number.currency}
        dollars = named == {"USD"} and own.endswith("D")
        if named - {own} and not dollars:
            raise Unclear(say("understand.other_currency", currency=own))


def take_units(draft: Draft) -> None:
    tags, formats = draft.tags, {draft.format_of(measure) for measure in draft.measures}
    priced = any(number.kind == "money" for tag in tags for _, number in tag.tests)
    if formats & {"currency", None} or tags.mentions("numeric") or priced:
        tags.take("money pay")
    if (word := tags.first("money")) and word.has("how_much") and formats == {"integer"}:
        raise tangled(word)
    use(*(word for word in tags.find("pay") if _says_how_paid(word, tags)))
    if formats - {"currency", "integer"} or any(map(draft.schema.is_duration, draft.metrics)):
        use(*(word for word in tags.find("duration") if _is_own_unit(word, draft)))
    use(*(word for word in tags.find("time_unit") if tags.before(word, "bound") and _is_own_unit(word, draft)))
    if draft.measures_levels:
        tags.take("last remaining")  # "the latest stock" is what a level gives anyway
    if "integer" in formats:
        tags.take("times")
    if "percent" in formats:
        tags.take("rate")


def _says_how_paid(word: Tag, tags: Sentence) -> bool:
    return bool(tags.before(word, "value") if word.chinese else tags.after(word, "value", skip="by prep rel request"))


def _is_own_unit(word: Tag, draft: Draft) -> bool:
    """ "How many hours" is not answered in minutes."""
    unit = next((unit for unit in ("days", "hours", "minutes", "seconds") if word.has(f"in_{unit}")), None)
    columns = [
        found
        for tag in draft.tags
        for meaning in tag.meant("dimension")
        if (found := draft.model.dimension(meaning.ref))
    ]
    assets: list[Metric | Dimension] = [*draft.metrics, *columns]
    texts = (
        (*one.labels.values(), *one.synonyms, *one.description.values(), one.name, one.sql or "") for one in assets
    )
    said = " ".join(text for own in texts for text in own)
    return unit is None or any(name in said.lower() for name in listed(f"unit_{unit}"))
