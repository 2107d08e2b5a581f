"""A chart in words, for those who cannot see it."""

from charts.numbers import format_change, format_number
from charts.spec import ChartSpec, Series, Tile
from charts.words import say

MAX_LENGTH = 500
_LISTED = 7


def add_alt(spec: ChartSpec) -> ChartSpec:
    language = spec.language
    heading = say("comma", language).join(filter(None, (say(spec.kind, language), spec.title, spec.subtitle)))
    shown = spec.series[:2] if spec.kind == "forecast" else spec.series[:3]
    facts = [_describe_tile(spec, tile) for tile in spec.tiles] + [_describe_series(spec, one) for one in shown]
    sentences = filter(None, (heading, *facts, spec.note))
    text = "".join(" ".join(sentence.split()) + say("stop", language) for sentence in sentences).strip()
    return spec.model_copy(update={"alt": text if len(text) <= MAX_LENGTH else text[: MAX_LENGTH - 1] + "…"})


def _describe_tile(spec: ChartSpec, tile: Tile) -> str:
    value, base = (
        format_number(number, tile.format, spec.language, spec.currency, compact=True)
        for number in (tile.value, tile.base)
    )
    text = say("name and value", spec.language, name=tile.name, value=value)
    return text if tile.base is None else text + say("comma", spec.language) + say("versus", spec.language, base=base)


def _describe_series(spec: ChartSpec, series: Series) -> str:
    language = spec.language
    known = [(at, value) for at, value in enumerate(series.values) if value is not None]
    if not known:
        return ""

    def tell(point: tuple[int, float]) -> tuple[str, str]:
        at, value = point
        step = series.role == "change" or (spec.kind == "waterfall" and 0 < at < len(spec.labels) - 1)
        write = format_change if step and series.format != "percent" else format_number
        return spec.name(at), write(value, series.format, language, spec.currency, compact=True)

    if len(known) <= _LISTED or spec.kind == "waterfall":
        text = say("comma", language).join(" ".join(tell(point)) for point in known)
    else:
        (top, high), (bottom, low) = (tell(pick(known, key=lambda point: point[1])) for pick in (max, min))
        text = say("extremes", language, top=top, high=high, bottom=bottom, low=low)
        if spec.timeline:
            (start, first), (end, last) = tell(known[0]), tell(known[-1])
            course = say("from to", language, start=start, first=first, end=end, last=last)
            text = course + say("semicolon", language) + text
    return text if series.name == spec.title else say("name and value", language, name=series.name, value=text)
