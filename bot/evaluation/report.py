"""Scores as text for people, and as JSON for programs."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from bot.evaluation.compare import Table
from bot.evaluation.run import Outcome, Scored

OUTCOMES = get_args(Outcome)
ROWS_SHOWN = 5


def passes(scores: Sequence[Scored], percent_right: float) -> bool:
    counts = _count(scores)
    return not (counts["wrong"] or counts["error"]) and counts["right"] * 100 >= percent_right * len(scores)


def summarise(scores: Sequence[Scored]) -> dict[str, Any]:
    ms = sorted(each for it in scores for each in it.ms)
    return {
        "cases": len(scores),
        **_count(scores),
        "median_ms": round(ms[len(ms) // 2], 1),
        "p95_ms": round(ms[math.ceil(len(ms) * 0.95) - 1], 1),
        "model_calls": sum(it.model_calls for it in scores),
        "tokens_in": sum(it.tokens_in for it in scores),
        "tokens_out": sum(it.tokens_out for it in scores),
        "cost": round(sum(it.cost for it in scores), 6),
    }


def case_as_json(it: Scored) -> str:
    fields = {"name": it.case.name, "turns": it.case.turns} | vars(it) | {"ms": [round(ms, 1) for ms in it.ms]}
    del fields["case"]
    return _json(fields)


def describe_miss(it: Scored) -> Iterator[str]:
    yield f"{it.outcome}  {it.case.name}  {' → '.join(it.case.turns)}"
    yield f"    {it.reply}"
    if it.outcome == "wrong":
        yield f"    expected: {_show(it.want)}"
        yield f"    got:      {_show(it.got)}"


def describe_total(scores: Sequence[Scored]) -> Iterator[str]:
    tiers = sorted({it.case.tier for it in scores if it.case.tier})
    groups = [*((tier, [it for it in scores if it.case.tier == tier]) for tier in tiers), ("all", scores)]
    width = max(len(name) for name, _ in groups)
    yield " " * width + "".join(f"{outcome:>10}" for outcome in OUTCOMES)
    for name, group in groups:
        yield name.ljust(width) + "".join(f"{count:>10}" for count in _count(group).values())
    yield (
        "\nLatency: median {median_ms:,.0f} ms, p95 {p95_ms:,.0f} ms. "
        "Model calls: {model_calls:,}, with {tokens_in:,} tokens in and {tokens_out:,} out (${cost:.4f})."
    ).format(**summarise(scores))


def _count(scores: Sequence[Scored]) -> dict[str, int]:
    counts = Counter(it.outcome for it in scores)
    return {outcome: counts[outcome] for outcome in OUTCOMES}


def _show(rows: Table | None) -> str:
    if rows is None:
        return "no rows"
    return _json(rows[:ROWS_SHOWN]) + (f" and {len(rows) - ROWS_SHOWN:,} more" if len(rows) > ROWS_SHOWN else "")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
