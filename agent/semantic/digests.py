"""The digests and actions that stewards declare: from their YAML, and what can be wrong with them."""

from collections.abc import Iterator, Mapping
from datetime import time
from typing import get_args
from urllib.parse import urlsplit

from agent.plan import Named, Plan, Relative
from agent.schedule import LAST, WORKDAYS, Schedule
from agent.semantic.model import Metric
from agent.semantic.spec import DigestSpec, Weekday

WEEKDAYS = {name: at for at, name in enumerate(get_args(Weekday), 1)}
MONTH_DAYS = {str(day): day for day in range(1, 32)} | {"last": LAST}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def build_schedule(spec: DigestSpec, timezone: str) -> Schedule:
    on = [day.lower() for day in spec.on]
    weekdays = tuple(sorted({WEEKDAYS[day] for day in on if day in WEEKDAYS})) or (1,)
    return Schedule(
        every="week" if spec.every == "weekday" else spec.every,
        weekdays=WORKDAYS if spec.every == "weekday" else weekdays if spec.every == "week" else (),
        days=tuple(MONTH_DAYS[day] for day in on if day in MONTH_DAYS) or (1,),
        times=(time.fromisoformat(spec.at.zfill(5)),),
        timezone=spec.timezone or timezone,
    )


def find_day_faults(spec: DigestSpec) -> Iterator[str]:
    valid = {"week": WEEKDAYS, "month": MONTH_DAYS, "quarter": {"1": 1, "last": LAST}}.get(spec.every, {})
    fix = {"week": "a weekday such as monday", "month": "1 to 31, or last", "quarter": "1 or last"}
    for day in spec.on:
        if day.lower() not in valid:
            yield f"`on: {day}` does not fit `every: {spec.every}`. " + (
                f"Use {fix[spec.every]}." if valid else "Remove it."
            )


def plan_metrics(names: tuple[str, ...], schedule: Schedule, metrics: Mapping[str, Metric]) -> tuple[Plan, ...]:
    """Each covers the last whole unit of the schedule, unless it has no date."""
    period = Relative(unit=schedule.span, ago=1)
    undated = [name for name in names if name in metrics and metrics[name].table and not metrics[name].time]
    parts = (([name for name in names if name not in undated], period), (undated, None))
    return tuple(Plan(measures=tuple(Named(metric=name) for name in some), period=when) for some, when in parts if some)


def is_safe_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return bool(parts.hostname) and (
        parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _LOOPBACK)
    )
