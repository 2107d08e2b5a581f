"""KPI cards: a large figure, its change and its recent course."""

from charts.draw.canvas import Canvas, Label
from charts.draw.font import measure, shorten
from charts.draw.frame import show_change
from charts.draw.lines import trace
from charts.draw.plot import Plot
from charts.draw.scale import Scale
from charts.draw.theme import BODY, GRID, INK, LEFT, MUTED, PALETTE, PAPER, RIGHT, SMALL, judge, mix
from charts.numbers import format_number
from charts.spec import ChartSpec, Tile
from charts.words import say

SPARK_HEIGHT = 50


def draw_card(canvas: Canvas, spec: ChartSpec) -> None:
    if len(spec.tiles) == 1:
        _draw_single(canvas, spec, spec.tiles[0])
        return
    width = (RIGHT - LEFT - 10) / 2
    height = 126 if any(tile.base is not None for tile in spec.tiles) else 80
    words_height, height = height, height + SPARK_HEIGHT * any(map(_has_course, spec.tiles))
    for at, tile in enumerate(spec.tiles):
        left, top = LEFT + at % 2 * (width + 10), canvas.bottom + at // 2 * (height + 10)
        right = RIGHT if at == len(spec.tiles) - 1 else left + width
        canvas.rectangle((left, top, right, top + height), mix(GRID, PAPER, 0.55), 8)
        canvas.write(Label(shorten(tile.name, BODY, width - 28), left + 14, top + 20, BODY))
        _write_figure(canvas, spec, tile, left + 14, top + 50, 32, width - 28)
        _draw_change(canvas, spec, tile, left + 14, top + 85, BODY)
        canvas.write(Label(_name_base(spec, tile, SMALL, width - 28), left + 14, top + 110, SMALL, MUTED))
        _draw_sparkline(canvas, tile, (left + 14, top + words_height, right - 10, top + height - 12))
    canvas.bottom = top + height + 4


def _draw_single(canvas: Canvas, spec: ChartSpec, tile: Tile) -> None:
    _write_figure(canvas, spec, tile, LEFT, canvas.bottom + 32, 56, RIGHT - LEFT)
    canvas.bottom += 68
    if tile.base is not None:
        y = canvas.bottom + 14
        left = _draw_change(canvas, spec, tile, LEFT, y, 16)
        canvas.write(Label(_name_base(spec, tile, 15, RIGHT - left), left, y, 15, MUTED))
        canvas.bottom += 32
    elif 1e5 <= abs(tile.value or 0) < 1e15:
        exact = format_number(tile.value, tile.format, spec.language, spec.currency)
        canvas.write(Label(exact, LEFT, canvas.bottom + 10, 15, MUTED))
        canvas.bottom += 22
    if _has_course(tile):
        _draw_sparkline(canvas, tile, (LEFT, canvas.bottom + 8, RIGHT, canvas.bottom + 84))
        canvas.bottom += 88


def _write_figure(canvas: Canvas, spec: ChartSpec, tile: Tile, x: float, y: float, size: float, room: float) -> None:
    text = _show(spec, tile, tile.value)
    canvas.write(Label(text, x, y, min(size, room / measure(text, 1)), INK, bold=True))


def _draw_change(canvas: Canvas, spec: ChartSpec, tile: Tile, x: float, y: float, size: float) -> float:
    """A pill whose arrow and sign say what its colour does. Returns where the next text may start."""
    if tile.value is None or tile.base is None:
        return x
    change = tile.value - tile.base
    text = show_change(spec, tile.format, tile.value, tile.base)
    colour = judge(change, tile.better)
    label = Label(text, x + 9 + size * bool(change), y, size, colour, bold=True)
    right = label.x + label.width + 10
    canvas.rectangle((x, y - size * 0.82, right, y + size * 0.78), mix(colour, PAPER, 0.89), 6)
    if change:
        tip = size * (-0.3 if change > 0 else 0.3)
        canvas.polygon([(x + 9, y - tip), (x + 9 + size * 0.7, y - tip), (x + 9 + size * 0.35, y + tip)], colour)
    canvas.write(label)
    return right + 10


def _name_base(spec: ChartSpec, tile: Tile, size: float, room: float) -> str:
    if tile.base is None:
        return ""
    base = _show(spec, tile, tile.base)
    name = shorten(tile.base_name, size, room - measure(say("versus named", spec.language, base=base, name="||"), size))
    return say("versus named" if name else "versus", spec.language, base=base, name=name)


def _show(spec: ChartSpec, tile: Tile, value: float | None) -> str:
    """A card has room for a figure under 100,000 in full."""
    return format_number(value, tile.format, spec.language, spec.currency, compact=abs(value or 0) >= 1e5)


def _has_course(tile: Tile) -> bool:
    return sum(value is not None for value in tile.history) >= 3


def _draw_sparkline(canvas: Canvas, tile: Tile, box: tuple[float, float, float, float]) -> None:
    if not _has_course(tile):
        return
    history, (left, top, right, bottom) = tile.history, box
    known = [value for value in history if value is not None]
    room = (max(known) - min(known)) / 4 or abs(known[0]) or 1
    overhang = (right - left - 4) / (len(history) - 1) / 2  # so that the line runs from margin to margin
    scale = Scale((min(known) - room, max(known) + room / 4), ())
    plot = Plot(left - overhang, top, right - 4 + overhang, bottom, scale, len(history))
    points = [(plot.x(at), plot.y(value)) for at, value in enumerate(history) if value is not None]
    canvas.polygon([(points[0][0], plot.bottom), *points, (points[-1][0], plot.bottom)], PALETTE[0], alpha=0.12)
    trace(canvas, plot, history, PALETTE[0], dots=False)
