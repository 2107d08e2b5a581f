"""Two takes on one aggregate can share a scan, each testing inside the aggregate what sets its rows apart."""

from collections.abc import Sequence
from dataclasses import replace

from agent.calendar import Window
from agent.compiler.figures import Leaf, Rows
from agent.compiler.filters import Bound, bind, bind_window, routes_of
from agent.compiler.job import Job
from agent.compiler.reach import fans_out
from agent.plan import InSegment, Logic, Match, walk


def choose_scan(job: Job, leaf: Leaf, leaves: Sequence[Leaf]) -> Rows:
    """The rows to scan for a leaf. A scan never finds a group that none of its leaves would."""
    rows = leaf.rows
    if not isinstance(leaf.what, str) or not leaf.traits.plain:
        return rows
    if rows.snapshot or rows.timing or rows.outcome or rows.cumulative:
        return rows
    others = [other.rows for other in leaves if (other.what, other.where) == (leaf.what, leaf.where)]
    wider = (found for other in others if (found := _whole_of(rows, other) or _both_periods(rows, other)))
    return next((each for each in wider if _are_plain(list_further(job, rows, each))), rows)


def list_further(job: Job, rows: Rows, scanned: Rows) -> list[Bound]:
    """What a row of the scan must also pass to be one of `rows`."""
    tests = bind(job, rows.table, rows.time, rows.filters[len(scanned.filters) :])
    if rows.time and rows.window != scanned.window:
        tests.append(bind_window(job, rows.table, rows.time, rows.window))
    return tests


def _whole_of(part: Rows, other: Rows) -> Rows | None:
    further = part.filters[len(other.filters) :]
    is_simple = all(isinstance(node, Match | InSegment | Logic) for each in further for node in walk(each))
    return other if further and is_simple and part == replace(other, filters=other.filters + further) else None


def _both_periods(rows: Rows, other: Rows) -> Rows | None:
    """Only periods that meet, since a scan of the time between two would cost more than it saves."""
    for first, second in ((rows.window, other.window), (other.window, rows.window)):
        if first.end and first.end == second.start and rows == replace(other, window=rows.window):
            return replace(rows, window=Window(first.start, second.end))
    return None


def _are_plain(tests: Sequence[Bound]) -> bool:
    return not any(fans_out(route) for test in tests for route in routes_of(test))
