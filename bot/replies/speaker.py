"""Puts phrases, and whatever fills them in, into one reader's language."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

import yaml

from agent.calendar import Calendar, Window, midnight
from agent.frozen import Frozen, Language
from agent.phrase import Figure, Phrase, Step, Stored
from agent.plan import Dates, Grain, Relative
from agent.result import Column
from agent.semantic.model import Asset, Model, in_language
from agent.understand.text import is_han
from bot.replies.reading import describe, describe_column
from charts.numbers import format_change, format_number, format_period

WORDING = Path(__file__).parent / "wording"
SHORTEN_FROM = 10_000
NAMED_UNITS: tuple[Grain, ...] = ("day", "month", "quarter", "year", "fiscal_year")
SEPARATORS = ("and", "or", "comma", "dot", "none")


@cache
def load_wording(language: Language) -> dict[str, str]:
    files = sorted((WORDING / language).glob("*.yaml"))
    return {key: text for file in files for key, text in yaml.load(file.read_bytes(), yaml.CBaseLoader).items()}


class Speaker(Formatter):
    """In a template, `{x:exact}` spells out a figure or a window, and `{xs:or}` picks how a list is joined."""

    def __init__(self, model: Model, calendar: Calendar, language: Language) -> None:
        self.model, self.calendar, self.language = model, calendar, language
        self._wording = load_wording(language)

    def __call__(self, thing: object) -> str:
        return self.format_field(thing, "")

    def sentence(self, thing: object) -> str:
        """Capitalised, unless it opens with a name such as iPhone."""
        text = self(thing)
        return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text

    def format_field(self, value: Any, format_spec: str) -> str:
        match value:
            case str():
                return value
            case Phrase():
                return self.vformat(self._wording[value.key], (), value.args)
            case list() | tuple():
                return self._join([self(each) for each in value], format_spec)
            case Asset():
                return value.label(self.language)
            case Mapping():
                return in_language(value, self.language)
            case Column():
                return self(describe_column(value, self.model))
            case Dates() | Relative():
                place = self.calendar.whole if self.calendar.is_future(value) else self.calendar.window
                return self._window(place(value), format_spec)
            case Frozen():
                return self(describe(value, self.model))
            case Window():
                return self._window(value, format_spec)
            case Stored():
                return self._stored(value)
        return self._scalar(value, format_spec)

    def _scalar(self, value: Any, spec: str) -> str:
        match value:
            case None:
                return self._wording["blank"]
            case bool():
                return self._wording["yes" if value else "no"]
            case Figure():
                write = format_change if value.signed else format_number
                short = spec != "exact" and abs(value.value or 0) >= SHORTEN_FROM
                return write(value.value, value.format, self.language, self.model.currency, compact=short)
            case Step():
                return self._period(value.start, value.grain) if value.start else self(None)
            case datetime() if value.replace(tzinfo=None) != midnight(value):
                return f"{self._period(value, 'day')} {value:%H:%M}"
            case date():
                return self._period(value, "day")
            case float() if value.is_integer():
                return str(int(value))
        return str(value)

    def _period(self, start: Any, grain: Grain) -> str:
        return format_period(start, grain, self.language, self.model.fiscal_year_starts)

    def _join(self, items: list[str], spec: str) -> str:
        how = spec if spec in SEPARATORS else "and"
        *first, last = [item for item in items if item] or [""]
        between = self._wording["join.between" if how in ("and", "or") else f"join.{how}"]
        return between.join(first) + self._wording[f"join.{how}"] + last if first else last

    def _stored(self, stored: Stored) -> str:
        """A value in another script than the reader's is shown by the first of its names in theirs."""
        dimension = self.model.dimension(stored.field)
        if not (dimension and isinstance(stored.value, str)):
            return self(stored.value)
        if not stored.value.strip():
            return self._wording["insight.empty_text"]
        names = (stored.value, *dimension.values.get(stored.value, ()))
        return next((name for name in names if any(map(is_han, name)) == (self.language == "zh")), stored.value)

    def _window(self, window: Window, spec: str) -> str:
        start, end = window.start, window.end
        if end is None:
            return self(Phrase("window.since" if start else "window.all", {"first": start}))
        in_days = all(moment == midnight(moment) for moment in (start, end) if moment)
        last = end - timedelta(days=1) if in_days else end
        if start is None:
            return self(Phrase("window.until", {"last": last}))
        for unit in NAMED_UNITS[:1] if spec == "exact" else NAMED_UNITS:
            if self.calendar.truncate(start, unit) == start and self.calendar.shift(start, unit, 1) == end:
                return self._period(start, unit)
        first = self(start)
        if start.year == last.year and in_days:  # the year is said once: last in English, first in Chinese
            year = self._wording["window.year"].format(year=start.year)
            return self(
                Phrase("window.range", {"first": first.removesuffix(year), "last": self(last).removeprefix(year)})
            )
        return self(Phrase("window.range", {"first": first, "last": last}))
