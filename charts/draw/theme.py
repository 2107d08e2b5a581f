"""Sizes and colours. Lengths are in points of a 480-wide picture, which a phone shows at about three quarters."""

from matplotlib.colors import to_hex, to_rgb

from charts.spec import Better, Series

WIDTH = 480
LEFT, RIGHT = 18, WIDTH - 18
PLOT_HEIGHT = 200
TITLE, BODY, SMALL, TINY = 18, 13.5, 12.5, 11.5

PAPER = "#ffffff"
INK = "#1f2430"
TEXT = "#454c5c"
MUTED = "#6b7280"
RULE = "#b4bac6"
GRID = "#e9ecf2"
RECEDING = "#c3c8d2"
# Every pair stays apart under protanopia, deuteranopia and tritanopia, and so do GOOD and BAD.
PALETTE = ("#4470dd", "#f5a623", "#1a9c84", "#8fd0f7", "#c8431f", "#54307f", "#f3e27a")
ACCENT = "#d9770a"  # the second colour, dark enough for a thin line over a fill
GOOD, BAD = "#0b8577", "#d2491b"


def pick_colours(series: tuple[Series, ...]) -> list[str]:
    return [RECEDING if one.role in ("base", "other") else PALETTE[at % len(PALETTE)] for at, one in enumerate(series)]


def judge(change: float, better: Better) -> str:
    if not change:
        return MUTED
    return GOOD if (change > 0) == (better == "higher") else BAD


def mix(colour: str, other: str, amount: float) -> str:
    red, green, blue = (a + (b - a) * amount for a, b in zip(to_rgb(colour), to_rgb(other), strict=True))
    return to_hex((red, green, blue))


def pick_ink(background: str) -> str:
    red, green, blue = to_rgb(background)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.56 else PAPER
