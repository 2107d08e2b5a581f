"""What surrounds every chart: heading, legend and notes."""

from collections.abc import Iterable

from charts.draw.canvas import Canvas, Label
from charts.draw.font import measure, shorten, wrap
from charts.draw.theme import BODY, INK, LEFT, MUTED, RIGHT, SMALL, TINY, TITLE
from charts.numbers import Format, format_change, format_number
from charts.spec import ChartSpec, Series


def write_heading(canvas: Canvas, spec: ChartSpec) -> None:
    canvas.bottom = 14
    _write_paragraph(canvas, spec.title, TITLE, INK, bold=True)
    _write_paragraph(canvas, spec.subtitle, BODY, MUTED)
    canvas.bottom += 8


def write_note(canvas: Canvas, note: str) -> None:
    canvas.bottom += 4 * bool(note)
    _write_paragraph(canvas, note, TINY, MUTED)


def draw_legend(canvas: Canvas, entries: Iterable[tuple[str, str]]) -> None:
    """Names with their colours, flowing over as many rows as they need."""
    x: float = LEFT
    for name, colour in entries:
        text = shorten(name, SMALL, (RIGHT - LEFT) / 2 - 24)
        width = 15 + measure(text, SMALL)
        if x + width > RIGHT:
            x, canvas.bottom = LEFT, canvas.bottom + 19
        middle = canvas.bottom + 9
        canvas.rectangle((x, middle - 5.5, x + 10, middle + 4.5), colour, 2.5)
        canvas.write(Label(text, x + 15, middle))
        x += width + 14
    canvas.bottom += 24


def show(spec: ChartSpec, series: Series, value: float | None) -> str:
    signed = series.role == "change"
    compact = is_compact(series.format, max((abs(one) for one in series.values if one), default=0))
    places = 0 if series.format == "currency" and 100 <= abs(value or 0) < 999 else None  # no cents beside $1.2K
    return format_number(
        value, series.format, spec.language, spec.currency, compact=compact, signed=signed, places=places
    )


def show_change(spec: ChartSpec, format: Format, value: float, base: float) -> str:
    """As a rate, unless the figure is a percentage or its base is not above zero."""
    if base > 0 and format != "percent":
        return format_number(value / base - 1, "percent", spec.language, compact=True, signed=True)
    return format_change(value - base, format, spec.language, spec.currency, compact=True)


def is_compact(format: Format, peak: float) -> bool:
    """A count of 2,310 is as short as 2.31K, and exact."""
    return format != "integer" or peak >= 10_000


def _write_paragraph(canvas: Canvas, text: str, size: float, colour: str, *, bold: bool = False) -> None:
    for line in filter(None, wrap(text, size, RIGHT - LEFT)):
        canvas.write(Label(line, LEFT, canvas.bottom + size * 0.7, size, colour, bold=bold))
        canvas.bottom += size * 1.4
