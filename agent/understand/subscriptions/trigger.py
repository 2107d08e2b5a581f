"""What sets an alert off: "drops below 100k", "falls by more than 20%", "looks unusual", 低于10万."""

from typing import Literal

from babel.numbers import get_currency_symbol

from agent.phrase import say
from agent.refusal import Refusal
from agent.subscribing import Limit, Trigger, Unusual
from agent.understand.numbers import Number, find_numbers
from agent.understand.subscriptions.words import Word, Words

_BEFORE = "link fall rise under over to"
_SIGNS = frozenset("$€£¥")
_OPS: dict[tuple[bool, bool], Literal[">", ">=", "<", "<="]] = {
    (True, False): ">",
    (True, True): ">=",
    (False, False): "<",
    (False, True): "<=",
}


def take_trigger(words: Words, currency: str) -> Trigger | None:
    """The last test in the sentence. An earlier one belongs to the content: "orders over 500 drop below 10"."""
    for found in reversed(find_numbers(words.tokens)):
        at, end = words.after_token(found.start), words.after_token(found.end)
        start = words.skip(at - 1, _BEFORE, -1) + 1
        end += words[end].has("trailing")
        said = [word for word in words.row[start:end] if word.has(_BEFORE)]
        if words[at].taken or not any(word.has("fall rise under over") for word in said):
            continue
        signs = {word.text for word in words.row[at:end]} & _SIGNS
        if found.value.currency not in (None, currency) or (
            signs and signs.isdisjoint(get_currency_symbol(currency, "en"))
        ):
            raise Refusal(say("subscribe.other_currency"))
        words.take(start, end)
        return _limit(said, found.value)
    odd = [at for at in words.find("odd") if not words[at].has("term")]
    if not odd:
        return None
    start, end = words.skip(odd[0], "odd link fall rise", -1) + 1, words.skip(odd[0], "odd link fall rise")
    way = next((word.which(("fall", "rise")) for word in words.row[start:end] if word.has("fall rise")), None)
    words.take(start, end + words[end].has("in on"))
    return Unusual(way=None if way is None else "low" if way == "fall" else "high")


def _limit(said: list[Word], number: Number) -> Limit:
    def has(roles: str) -> bool:
        return any(word.has(roles) for word in said)

    percent = number.kind == "percent"
    # "Rises above 5%" and 涨到 name a level. "Rises by more than 5%" and "drops over 20%" name a change.
    names_level = has("to under level") or (has("rise") and has("maybe_level") and not (percent or has("amount")))
    inclusive = has("equal") or not has("under over")
    if has("fall rise") and not names_level:
        size = -abs(number.value) if has("fall") else abs(number.value)
        return Limit(op=_OPS[has("rise"), inclusive], value=size, part="rate" if percent else "change", percent=percent)
    if has("under") and has("amount"):
        raise Refusal(say("subscribe.how_alert"))  # "grows by less than 5%"
    upward = has("over") if has("under over") else has("rise")
    if has("reach") and number.value == 0:
        upward = False
    return Limit(op=_OPS[upward, inclusive], value=number.value, percent=percent)
