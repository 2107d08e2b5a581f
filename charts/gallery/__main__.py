"""Draw the gallery: python -m charts.gallery docs/images/gallery"""

import argparse
import io
from pathlib import Path
from typing import get_args

from PIL import Image

from charts.gallery.hard_cases import sample_hard_cases
from charts.gallery.kinds import sample_kinds
from charts.numbers import Language
from charts.render import render


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw every kind of chart, and the hard cases, in both languages.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for language in get_args(Language):
        for name, spec in (sample_kinds(language) | sample_hard_cases(language)).items():
            picture = Image.open(io.BytesIO(render(spec))).convert("RGB")
            small = picture.resize((720, picture.height * 720 // picture.width), Image.Resampling.BOX)
            small.quantize(128, Image.Quantize.MAXCOVERAGE).save(folder / f"{name}-{language}.png", optimize=True)


if __name__ == "__main__":
    main()
