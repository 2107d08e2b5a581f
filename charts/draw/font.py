"""Text as outlines, measured exactly. Nothing in it is markup, so a `$` is a dollar sign."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import matplotlib
import numpy as np
from matplotlib.font_manager import get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from pylopdf_fonts_zh_cn import sans_path

# matplotlib's own DejaVu Sans fills in the European and right-to-left letters that Noto Sans SC lacks.
_FILES = (str(sans_path()), f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf")
_EM = 100
_LONGEST = 200  # characters: more than any label has room for
ASCENT, DESCENT = 0.9, 0.25  # of the size, above and below the baseline


@lru_cache(maxsize=4096)
def outline(text: str) -> tuple[Path, float]:
    """The ink of one line at size 1, starting at x = 0 on its baseline, and its width."""
    text = _clean(text)
    # Left to lead, Noto would build a letter it lacks from a base and an accent, and misplace the accent.
    font = get_font(_FILES if all(_has_glyph(_FILES[0], char) for char in text) else _FILES[::-1])
    font.set_size(_EM, 72)  # matplotlib keeps a font for each thread
    placed, glyphs, _ = text_to_path.get_glyphs_with_font(font, text)
    inked = [(glyphs[name], (x, y)) for name, x, y, _ in placed if len(glyphs[name][1])]
    if not inked:
        return Path(np.empty((0, 2))), 0
    points = np.concatenate([glyph[0] + offset for glyph, offset in inked]) / _EM
    codes = np.concatenate([glyph[1] for glyph, _ in inked])
    ink = points[codes != Path.CLOSEPOLY]
    (left, low), (right, high) = ink.min(axis=0), ink.max(axis=0)
    squash = 1 / max(1, high / ASCENT, -low / DESCENT)  # stacked accents stay within their line
    return Path((points - (left, 0)) * (1, squash), codes), float(right - left)


def measure(text: str, size: float) -> float:
    return outline(text)[1] * size


def shorten(text: str, size: float, width: float) -> str:
    """Cut from the middle, since names that share a start often differ at the end."""
    text = _clean(text)
    if measure(text, size) <= width:
        return text

    def keep(count: int) -> str:
        tail = count // 3
        return f"{text[: count - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"

    return _find_longest(range(len(text)), keep, size, width)


def wrap(text: str, size: float, width: float, lines: int = 2) -> list[str]:
    """Break between words or Chinese characters, and shorten the last line."""
    text = _clean(text)
    if lines == 1 or measure(text, size) <= width:
        return [shorten(text, size, width)]
    breaks = [at for at in range(1, len(text) - 1) if _can_break(text[at - 1], text[at])]  # no lone last character
    first = _find_longest(breaks, lambda at: text[:at].rstrip(), size, width)
    return [first, *wrap(text[len(first) :], size, width, lines - 1)] if first else [shorten(text, size, width)]


def _find_longest(cuts: Sequence[int], cut: Callable[[int], str], size: float, width: float) -> str:
    """Laying out a line is slow, so the search adds up single characters and only its result is measured."""
    count = bisect_right(cuts, width / size, key=lambda at: sum(map(_measure_advance, cut(at))))
    return next((text for text in map(cut, reversed(cuts[:count])) if measure(text, size) <= width), "")


@cache
def _measure_advance(char: str) -> float:
    return measure(f"|{char}|", 1) - measure("||", 1)


def _can_break(before: str, after: str) -> bool:
    wide = "W" in (unicodedata.east_asian_width(before), unicodedata.east_asian_width(after))
    return (before in " /-_" or wide) and after not in " ，。、；：）" and before != "（"


@lru_cache(maxsize=4096)
def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > _LONGEST:
        text = text[: _LONGEST // 2] + text[-_LONGEST // 2 :]
    return "".join(map(_find_stand_in, text)).strip()


@cache
def _has_glyph(file: str, char: str) -> bool:
    return bool(get_font(file).get_char_index(ord(char)))


def _find_stand_in(char: str) -> str:
    """Controls, loose accents and emoji that we cannot draw are dropped. A letter that we cannot draw is a box."""
    category = unicodedata.category(char)
    if category[0] in "CM":
        return ""
    if any(_has_glyph(file, char) for file in _FILES):
        return char
    return "□" if category[0] in "LN" else ""
