"""Ten times the usual size, and input past each limit: python -m benchmarks.scale

Each job runs in a process of its own, capped at 2 GB and three minutes. It fails if ten times the size takes over
twelve times the CPU or the memory, or if a refusal takes over two seconds or does not name its cause.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.scale.growth import USUAL_SIZES
from benchmarks.scale.limits import GROUPS
from benchmarks.scale.meter import run_capped

ALLOWED_GROWTH = 12  # ten, and room for noise
LEAST_MEGABYTES = 10  # a process's size is not told more finely than this
REFUSAL_SECONDS = 2


def check_growth(shared, jobs):
    print("| Job | Sizes | CPU, s | Growth | Memory added, MB |\n|---|--:|--:|--:|--:|")
    for job in jobs:
        size = USUAL_SIZES[job]
        usual, large = (run_capped(job, shared, size * times) for times in (1, 10))
        growth, name = large.cpu_seconds / usual.cpu_seconds, job.__name__.replace("_", " ")
        times = f"{usual.cpu_seconds:.2f} → {large.cpu_seconds:.2f} | {growth:.1f}x"
        print(f"| {name} | {size:,} → {size * 10:,} | {times} | {usual.megabytes:.0f} → {large.megabytes:.0f} |")
        if max(growth, large.megabytes / max(usual.megabytes, LEAST_MEGABYTES)) > ALLOWED_GROWTH:
            yield f"{name}: grows faster than the job"


def check_limits(shared, groups):
    print("\n| Input | ms | Memory added, MB |\n|---|--:|--:|")
    for group in groups:
        for limit, seconds, megabytes, names_cause, told in run_capped(group, shared):
            print(f"| {limit} | {seconds * 1000:.0f} | {megabytes:.0f} |")
            if seconds > REFUSAL_SECONDS or not names_cause:
                yield f"{limit}: after {seconds:.1f} s, {told[-300:]}"


if __name__ == "__main__":
    names = [work.__name__ for work in (*USUAL_SIZES, *GROUPS)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as scratch:
        faults = list(check_growth(Path(scratch), [job for job in USUAL_SIZES if job.__name__ in only]))
        faults += check_limits(Path(scratch), [group for group in GROUPS if group.__name__ in only])
    sys.exit("\n".join(faults) or None)
