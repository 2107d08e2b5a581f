"""Phone numbers, emails and id numbers are left out of whatever is kept after a turn."""

import re
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from agent.access.columns import columns_in
from agent.frozen import Frozen
from agent.intent import RawSql
from agent.semantic.model import Model

F = TypeVar("F", bound=Frozen)

MASK = "***"
MAX_SOUGHT = 200  # values; each costs a pass over the text

_NUMBERS = (
    r"\+\d{1,3}[ .-]?\(?\d(?:[ .()-]{0,2}\d){6,11}",  # with a country code
    r"\(\d{1,4}\) ?(?!(?:19|20)\d\d\b[ .-](?:\d\d?|(?:19|20)\d\d)\b)\d{2,4}(?:[ .-]?\d){4,6}",  # an area code
    r"0\d(?:[ -]?\d){7,10}",  # a trunk prefix
    r"0\d(?:\.\d\d){4}",
    r"(?:86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}",  # a Chinese mobile
    r"(?:1[ -])?[2-9]\d\d[ .-]\d{3}[ .-]\d{4}",  # North America
    r"\d{3}-\d\d-\d{4}",  # a US social security number
    r"\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]",  # a Chinese resident's
    r"[3-6]\d{3}(?:[ -]?\d){11,15}",  # a bank card's
)
_DATE = r"(?:\d\d?[./-]\d\d?[./-](?:19|20)?\d\d|(?:19|20)\d\d[./ -]\d\d?(?:[./-]\d\d?)?)(?![\d.-])"
_INTRODUCED = (
    r"(?:\b(?:phone|tel|mobile|fax|passport|ssn|(?:national|tax) id|id number)|电话|手机号|身份证|护照|证件号)"
)
_PERSONAL = re.compile(
    r"(?<![a-z0-9._%+-])[a-z0-9._%+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+"
    rf"|(?<![a-z0-9])(?<!\d[.,/-])(?!{_DATE})(?:{'|'.join(_NUMBERS)})(?!\d)"
    rf"|{_INTRODUCED}(?:number|no|is|[ _.:=#'\"号码是为]){{0,12}}"
    rf"(?!{_DATE})(?P<number>[a-z]{{0,2}}\d(?:[.-]?\d){{5,19}})",
    re.IGNORECASE,
)
_STRING = re.compile(r"'((?:[^']|'')*+)'")
_QUOTED = re.compile(r"(['\"]).*\1")
_ABOUT_NAMES = re.compile(r"(Binder|Catalog) Error|(column|relation|function|operator) |permission denied")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms, one for one


def mask(text: str, also: Collection[str] = ()) -> str:
    """`also` are further values to take out."""
    if text and len(also) > MAX_SOUGHT:
        return MASK
    for value in sorted(also, key=len, reverse=True):
        text = re.sub("'{1,2}".join(map(re.escape, value.split("'"))), MASK, text, flags=re.IGNORECASE)
    for found in reversed(list(_PERSONAL.finditer(text.translate(_NARROW)))):
        start, end = found.span(found.lastgroup or 0)
        text = text[:start] + MASK + text[end:]
    return text


def mask_error(error: Exception) -> str:
    """A warehouse's message, without the cell that it may quote."""
    line = str(error).partition("\n")[0]
    return mask(line if _ABOUT_NAMES.match(line) else _QUOTED.sub(MASK, line))[:200]


def personal_values(thing: Frozen | None, model: Model) -> set[str]:
    """What a plan or intent compares with dimensions that are PII: names and addresses, which have no pattern."""
    if isinstance(thing, RawSql):
        dimensions = (each for table in model.tables.values() for each in table.dimensions.values() if each.pii)
        names = {name for each in dimensions for name in (each.name.lower(), *columns_in(each.sql))}
        reads_pii = not names.isdisjoint(re.findall(r"\w+", thing.sql.lower()))
        return set(filter(None, _STRING.findall(thing.sql))) if reads_pii else set()
    return set(_compared_with_pii(thing.model_dump(mode="json"), model)) if thing else set()


def _compared_with_pii(node: Any, model: Model) -> Iterator[str]:
    """Works on JSON, since a command holds its plans as JSON."""
    if isinstance(node, dict):
        if node.get("kind") == "match" and (dimension := model.dimension(node["field"])) and dimension.pii:
            yield from filter(None, map(str, node.get("values", ())))
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        if child and isinstance(child, dict | list):
            yield from _compared_with_pii(child, model)


def masked(thing: F, model: Model) -> F:
    """A plan or intent that is fit to keep: the very same one, if it holds nothing personal."""
    fields = thing.model_dump(mode="json")
    kept = _mask_json(fields, personal_values(thing, model), "")
    return thing if kept == fields else thing.model_validate(kept)


def is_personal(thing: Frozen, model: Model) -> bool:
    return masked(thing, model) is not thing


def _mask_json(value: Any, also: set[str], key: str) -> Any:
    if isinstance(value, dict):
        if value.get("kind") == "on_part":  # its values are hours and weekdays
            return value
        return {mask(name) if key == "settled" else name: _mask_json(each, also, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_mask_json(each, also, key) for each in value]
    if key == "values":
        return MASK if str(value) in also or mask(str(value)) != str(value) else value
    return mask(value, also) if key in ("text", "sql", "question", "title") and isinstance(value, str) else value
