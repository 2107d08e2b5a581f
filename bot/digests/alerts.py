"""How an alert's figure stands against its test."""

from dataclasses import dataclass
from hashlib import sha256
from math import isnan

from agent.analysis.queries import bracketed, edit, number
from agent.analysis.unusual import judge_latest
from agent.naming import name_row, name_scope
from agent.phrase import Figure, Phrase, say
from agent.plan import Plan, Threshold
from agent.result import Result
from agent.subscribing import Limit, Trigger, Unusual
from agent.turn import Scope
from bot.digests.arrival import Gap, find_gap
from bot.digests.items import Item

WHOLE = frozenset({""})  # the breach of a figure with no groups
MAX_NAMED = 5
_COLUMNS = {"value": 0, "change": 2, "rate": 3}


@dataclass(frozen=True)
class Check:
    breaches: frozenset[str] | None  # None: it cannot be told, so the state stays as it was
    high: bool = False
    gap: Gap | None = None
    table: Item | None = None  # the groups in breach


async def check(plan: Plan, trigger: Trigger, scope: Scope) -> Check:
    result = await scope.run(plan if isinstance(trigger, Unusual) or not plan.groups else _in_breach(plan, trigger))
    if gap := await find_gap(plan, scope):
        return Check(None, gap=gap)
    if isinstance(trigger, Unusual):
        return await _check_unusual(plan, trigger, scope)
    high = ">" in trigger.op
    if plan.groups:
        # The store keeps digests of the names, which may be personal.
        names = (repr(row[: len(plan.groups)]) for row in result.rows)
        breaches = frozenset(sha256(name.encode()).hexdigest()[:12] for name in names)
        return Check(breaches, high, table=Item(result, (_name_groups(result),)))
    figure = number(result.rows[0][_COLUMNS[trigger.part]]) if result.rows else float("nan")
    return Check(None if isnan(figure) else WHOLE if trigger.passed_by(figure) else frozenset(), high)


def _name_groups(result: Result) -> Phrase:
    who: list[object] = [name_row(result, row) for row in result.rows[:MAX_NAMED]]
    if more := len(result.rows) - len(who):
        who.append(say("digest.alert_more", count=Figure(more, "integer")))
    return say("digest.alert_groups", who=who, scope=bracketed(name_scope(result)))


def _in_breach(plan: Plan, limit: Limit) -> Plan:
    test = Threshold(of=plan.measures[0], op=limit.op, value=limit.value, part=limit.part)
    return edit(plan, having=(*plan.having, test))


async def _check_unusual(plan: Plan, trigger: Unusual, scope: Scope) -> Check:
    if (verdict := await judge_latest(plan, scope)) is None:
        return Check(None)
    fits = verdict.unusual and trigger.way in (None, "high" if verdict.high else "low")
    return Check(WHOLE if fits else frozenset(), verdict.high)
