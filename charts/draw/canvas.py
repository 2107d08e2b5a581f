"""Shapes and text, collected top to bottom and then painted by matplotlib's Agg renderer.

A Figure with Axes would spend most of its time on ticks and layout, which are worked out here from measured text.
"""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from charts.draw.font import ASCENT, DESCENT, measure, outline
from charts.draw.theme import PAPER, SMALL, TEXT, WIDTH

PIXELS_PER_POINT = 2.25
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
_SLANT = math.sqrt(0.5)


@dataclass(frozen=True)
class Label:
    """One line of text. `y` is its middle, and `x` its left end, centre or right end."""

    text: str
    x: float
    y: float
    size: float = SMALL
    colour: str = TEXT
    align: Literal["left", "centre", "right"] = "left"
    bold: bool = False
    slanted: bool = False
    halo: bool = False  # keeps it legible over a line

    @property
    def width(self) -> float:
        return measure(self.text, self.size)

    @property
    def start(self) -> float:
        return -self.width * {"left": 0, "centre": 0.5, "right": 1}[self.align]

    @property
    def box(self) -> Box:
        """Of level text."""
        left, half = self.x + self.start, self.size * (ASCENT + DESCENT) / 2
        return left, self.y - half, left + self.width, self.y + half

    def place(self) -> Affine2D:
        """From its outline to the picture."""
        cos, sin = (_SLANT, -_SLANT) if self.slanted else (1, 0)
        x, y, size = self.start, self.size * (ASCENT - DESCENT) / 2, self.size
        return Affine2D.from_values(
            size * cos, size * sin, size * sin, -size * cos, self.x + x * cos - y * sin, self.y + x * sin + y * cos
        )

    def nudge_inside(self, left: float, right: float) -> "Label":
        start, _, end, _ = self.box
        return replace(self, x=self.x + max(0, left - start) - max(0, end - right))


@dataclass(frozen=True)
class _Shape:
    path: Path
    fill: str | None = None
    stroke: str | None = None
    weight: float = 0
    alpha: float = 1
    dashed: bool = False


class Canvas:
    """y grows downwards. `bottom` is how far down the picture has been filled."""

    def __init__(self) -> None:
        self.bottom: float = 0
        self.labels: list[Label] = []
        self._shapes: list[_Shape] = []

    def write(self, *labels: Label) -> None:
        self.labels += (label for label in labels if label.width)

    def write_if_clear(self, *labels: Label, gap: float = 3) -> bool:
        """Write all of them, or none if one would touch other text or the edge."""
        taken = [label.box for label in self.labels if not label.slanted]
        for label in labels:
            box = label.box
            if box[0] < 4 or box[2] > WIDTH - 4 or any(overlap(box, other, gap) for other in taken):
                return False
            taken.append(box)
        self.write(*labels)
        return True

    def line(self, points: Sequence[Point], colour: str, weight: float = 0.9, *, dashed: bool = False) -> None:
        self._shapes.append(_Shape(Path(points), stroke=colour, weight=weight, dashed=dashed))

    def polygon(self, points: Sequence[Point], colour: str, alpha: float = 1) -> None:
        self._shapes.append(_Shape(Path([*points, points[0]], closed=True), fill=colour, alpha=alpha))

    def rectangle(self, box: Box, colour: str, radius: float = 0) -> None:
        (left, right), (top, bottom) = sorted(box[::2]), sorted(box[1::2])
        radius = min(radius, (right - left) / 2, (bottom - top) / 2)
        left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
        path = Path([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], closed=True)
        self._shapes.append(_Shape(path, fill=colour, stroke=colour, weight=2 * radius))  # round joins round it

    def dot(self, centre: Point, radius: float, colour: str, ring: str = PAPER, alpha: float = 1) -> None:
        circle = Path.unit_circle()
        path = Path(np.multiply(circle.vertices, radius) + centre, circle.codes)
        self._shapes.append(_Shape(path, fill=colour, stroke=ring, weight=radius / 2.5, alpha=alpha))

    def to_png(self) -> bytes:
        size = round(WIDTH * PIXELS_PER_POINT), round(self.bottom * PIXELS_PER_POINT)
        renderer = RendererAgg(*size, dpi=72 * PIXELS_PER_POINT)
        pixels = np.asarray(renderer.buffer_rgba())
        pixels.fill(255)
        to_pixels = Affine2D().scale(PIXELS_PER_POINT, -PIXELS_PER_POINT).translate(0, size[1])
        for shape in self._shapes:
            _paint(renderer, shape, to_pixels)
        for label in self.labels:
            path, placed = outline(label.text)[0], Affine2D(to_pixels.get_matrix() @ label.place().get_matrix())
            if label.halo:
                _paint(renderer, _Shape(path, stroke=PAPER, weight=3), placed)
            # The font has one weight, so bold is a stroke around it.
            _paint(renderer, _Shape(path, label.colour, label.colour, label.size * 0.036 * label.bold), placed)
        png = io.BytesIO()
        Image.fromarray(pixels).save(png, "png", compress_level=2)
        return png.getvalue()


def overlap(one: Box, other: Box, gap: float = 0) -> bool:
    return one[0] < other[2] + gap and other[0] < one[2] + gap and one[1] < other[3] and other[1] < one[3]


def _paint(renderer: RendererAgg, shape: _Shape, transform: Affine2D) -> None:
    pen = renderer.new_gc()
    pen.set_snap(False)
    pen.set_linewidth(shape.weight)
    pen.set_capstyle("round")
    if shape.stroke:
        pen.set_foreground(shape.stroke)
    if shape.dashed:
        pen.set_dashes(0, [shape.weight * 1.5, shape.weight * 2.2])
    renderer.draw_path(pen, shape.path, transform, to_rgba(shape.fill, shape.alpha) if shape.fill else None)
