"""The gridded area that upright charts are drawn in."""

from dataclasses import dataclass

from charts.draw.axis import write_categories, write_periods
from charts.draw.canvas import Canvas, Label
from charts.draw.font import measure
from charts.draw.scale import Scale
from charts.draw.theme import GRID, LEFT, MUTED, PLOT_HEIGHT, RIGHT, RULE, SMALL
from charts.spec import ChartSpec


@dataclass(frozen=True)
class Plot:
    left: float
    top: float
    right: float
    bottom: float
    scale: Scale
    size: int

    @property
    def slot(self) -> float:
        return (self.right - self.left) / self.size

    def x(self, place: float) -> float:
        return self.left + (place + 0.5) * self.slot

    def y(self, value: float) -> float:
        return self.scale.locate(value, self.bottom, self.top)


def measure_axis(scale: Scale) -> float:
    return max(measure(name, SMALL) for name in scale.names) + 8


def draw_grid(canvas: Canvas, scale: Scale, size: int, right: float = RIGHT, height: float = PLOT_HEIGHT) -> Plot:
    top = canvas.bottom + 16  # room for a value above the highest mark
    plot = Plot(LEFT + measure_axis(scale), top, right, top + height, scale, size)
    for tick, name in zip(scale.ticks, scale.names, strict=True):
        y = plot.y(tick)
        canvas.line([(plot.left, y), (plot.right, y)], GRID if tick else RULE)
        canvas.write(Label(name, plot.left - 8, y, colour=MUTED, align="right"))
    canvas.bottom = plot.bottom + (14 if scale.ticks[0] < 0 else 2)  # room for a value under a hanging bar
    return plot


def draw_axes(canvas: Canvas, spec: ChartSpec, scale: Scale, right: float = RIGHT) -> Plot:
    plot = draw_grid(canvas, scale, spec.size, right)
    if spec.timeline:
        write_periods(canvas, spec.timeline, spec.language, plot.x)
    else:
        write_categories(canvas, spec.labels, plot.x, plot.slot)
    return plot
