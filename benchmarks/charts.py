"""Time the charts: python -m benchmarks.charts

Warm charts are timed twice: with labels seen before, and with the cache of text outlines emptied.
"""

import statistics
import subprocess
import sys
import time

from charts.draw.font import outline
from charts.gallery.hard_cases import sample_hard_cases
from charts.gallery.kinds import sample_kinds
from charts.render import render, warm_up
from charts.spec import ChartSpec

TARGET_MS = 80
ROUNDS = 5
FIRST_CHART = """
import time
from charts.gallery.kinds import sample_kinds
from charts.render import render
spec = sample_kinds("zh")["column"]
start = time.perf_counter()
render(spec)
print((time.perf_counter() - start) * 1000)
"""


def time_render(spec: ChartSpec, *, new_text: bool) -> float:
    times = []
    for _ in range(ROUNDS):
        if new_text:
            outline.cache_clear()
        start = time.perf_counter()
        render(spec)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def main() -> None:
    warm_up()
    english, chinese = sample_kinds("en") | sample_hard_cases("en"), sample_kinds("zh") | sample_hard_cases("zh")
    print("| Chart | Seen text, ms | New text, ms | PNG, kB |\n|---|--:|--:|--:|")
    seen, new = [], []
    for name in english:
        pair = english[name], chinese[name]
        new += [time_render(spec, new_text=True) for spec in pair]
        seen += [time_render(spec, new_text=False) for spec in pair]
        size = max(len(render(spec)) for spec in pair)
        print(f"| {name} | {max(seen[-2:]):.0f} | {max(new[-2:]):.0f} | {size / 1000:.0f} |")
    print("\nEach row gives the slower of English and Chinese.")
    print(f"Median of {len(new)}: {statistics.median(seen):.0f} ms, or {statistics.median(new):.0f} ms with new text")
    print(f"Slowest: {max(new):.0f} ms (target for the median: {TARGET_MS} ms)")
    firsts = [float(subprocess.check_output([sys.executable, "-c", FIRST_CHART])) for _ in range(ROUNDS)]
    print(f"First chart of a process, with matplotlib's import: {statistics.median(firsts):.0f} ms")


if __name__ == "__main__":
    main()
