"""The way in: an analysis is asked for, every part of its plan is used or refused, and what it read is recorded."""

from dataclasses import replace

from agent.analysis.queries import edit, only, recording, run_whole
from agent.analysis.report import PARTS, answer_report
from agent.answer import Answer
from agent.intent import Analyse, Option
from agent.phrase import say
from agent.plan import Among, By, ByTime, Plan
from agent.refusal import Refusal
from agent.turn import Scope

MAX_SECTIONS = 8


async def analyse(intent: Analyse, scope: Scope) -> Answer:
    scope, sources = recording(scope)
    intent = intent.model_copy(update={"plan": _settle_ranking(intent.plan)})
    _refuse_unused(intent)
    answer = await (answer_report(intent, scope) if intent.method == "report" else _answer_each(intent, scope))
    return replace(answer, sources=tuple(dict.fromkeys(sources)))


def _settle_ranking(plan: Plan) -> Plan:
    """The top five stay the top five."""
    where = plan.where
    if plan.limit or plan.having:
        if len(plan.groups) != 1 or not isinstance(plan.groups[0], By):
            raise Refusal(say("analysis.too_complex"))
        where = (*where, Among(field=plan.groups[0].field, plan=plan))
    return edit(plan, where=where, having=(), sort=(), limit=None, limit_per=())


def _refuse_unused(intent: Analyse) -> None:
    plan, method = intent.plan, intent.method
    usable = {"segments": (), "report": (), "retention": (ByTime,)}.get(method, (By, ByTime))
    if unused := [group for group in plan.groups if not isinstance(group, usable)]:
        rest = edit(plan, groups=tuple(group for group in plan.groups if group not in unused))
        whole = Option(say("analysis.whole"), intent.model_copy(update={"plan": rest}))
        raise Refusal(say("analysis.cannot_group", groups=unused), whole)
    if plan.compare and method in ("segments", "retention", "forecast"):
        alone = Option(say("analysis.whole"), intent.model_copy(update={"plan": edit(plan, compare=None)}))
        raise Refusal(say("analysis.cannot_compare"), alone)
    if not plan.measures and method in ("why", "forecast", "anomalies"):
        raise Refusal(say("analysis.needs_figure"))


async def _answer_each(intent: Analyse, scope: Scope) -> Answer:
    """Several figures, or the groups of a forecast or a search for anomalies, get a section each."""
    plan, answer = intent.plan, PARTS[intent.method]
    groups = tuple(group for group in plan.groups if isinstance(group, By) and intent.method != "why")
    if intent.method in ("segments", "retention") or not (groups or len(plan.measures) > 1):
        return await answer(intent, scope)
    plans, notes = [plan], []
    if groups:
        ranked = await run_whole(Plan(measures=plan.measures[:1], groups=groups, where=plan.where), scope)
        rest = tuple(group for group in plan.groups if group not in groups)
        plans = [
            edit(
                plan, groups=rest, where=(*plan.where, *(only(by, cell) for by, cell in zip(groups, row, strict=False)))
            )
            for row in ranked.rows
        ]
    plans = [edit(each, measures=(measure,)) for each in plans for measure in plan.measures]
    if len(plans) > MAX_SECTIONS:
        notes.append(say("analysis.first_few", shown=MAX_SECTIONS, count=len(plans)))
    sections, refusals = [], []
    for each in plans[:MAX_SECTIONS]:
        try:
            sections.append(replace(await answer(intent.model_copy(update={"plan": each}), scope), options=()))
        except Refusal as refusal:
            refusals.append(refusal)
            notes.append(say("analysis.not_for", what=[*each.measures, *each.where], reason=refusal.unsure.reason))
    if not sections:
        raise refusals[0] if refusals else Refusal(say("insight.nothing", scope=""))
    first, *others = sections
    return replace(first, sections=tuple(others), notes=(*first.notes, *notes), intent=intent)
