"""An Answer as one Reply: the conclusion, the chart, a compact table, and how the question was read."""

from typing import Any

from sqlglot import transpile

from agent.answer import Answer
from agent.definitions import define_plan
from agent.intent import Analyse, Query, RawSql
from agent.naming import is_all_time, name_all_time
from agent.phrase import Figure, Phrase, say
from agent.plan import Dates, Relative
from agent.result import Result
from bot.replies.export import export
from bot.replies.reply import Reply
from bot.replies.speaker import SHORTEN_FROM, Speaker
from bot.replies.table import tabulate


def compose(answer: Answer, speaker: Speaker, dialect: str) -> Reply:
    """Without its buttons, which need a card to be stored."""
    result = answer.result
    show = answer.intent.show if isinstance(answer.intent, Query | RawSql | Analyse) else "answer"
    says, notes = list(answer.says), list(answer.notes)
    parts: dict[str, Any] = {}
    if result:
        notes += [*result.notes, *([say("reply.capped", count=_count(result))] if result.truncated else [])]
        if show == "sql":
            says = [say("reply.sql"), *(define_plan(result.plan, speaker.model) if result.plan else ())]
            parts = {"code": transpile(result.sql, read=dialect, pretty=True)[0]}
        elif show in ("csv", "xlsx"):
            says, parts = [say("reply.exported", count=_count(result))], {"file": export(result, speaker, show)}
        elif _is_one_figure(result) and show != "table":
            says[1:1] = _exactly(result)
        elif not result.empty and result.rows and not _is_scorecard(answer):
            parts = {"table": tabulate(result, speaker, asked_for=show == "table")}
    headline, *lines = [speaker.sentence(phrase).strip() for phrase in (*says, *notes)]
    return Reply(
        language=speaker.language,
        headline=headline,
        lines=tuple(dict.fromkeys(lines)),
        chart=None if "file" in parts else answer.chart,
        sections=tuple(compose(section, speaker, dialect) for section in answer.sections),
        footer=speaker(_footer(answer, result, speaker)) if result else "",
        **parts,
    )


def _count(result: Result) -> Figure:
    return Figure(len(result.rows), "integer")


def _is_scorecard(answer: Answer) -> bool:
    """The head of a report, whose figures are all in its sentences and on its card."""
    return bool(answer.sections and answer.chart and answer.chart.kind == "kpi")


def _is_one_figure(result: Result) -> bool:
    return bool(result.plan and not result.plan.groups and len(result.plan.measures) == 1)


def _exactly(result: Result) -> list[Phrase]:
    """The headline rounds a large figure, and there is no table to hold the rest of it."""
    value, format = result.rows[0][0] if result.rows else None, result.columns[0].format
    if format and isinstance(value, int | float) and abs(value) >= SHORTEN_FROM:
        return [say("reply.exactly", value=Figure(value, format))]
    return []


def _footer(answer: Answer, result: Result, speaker: Speaker) -> Phrase:
    parts: list[object] = []
    if plan := result.plan:
        parts.append(say("reply.based_on" if answer.route == "analytics" else "reply.read_as", plan=plan))
        if is_all_time(result):
            parts.append(name_all_time(result))
        named = speaker.calendar.window(plan.compare) if isinstance(plan.compare, Dates | Relative) else None
        if result.base_window and speaker(result.base_window) != speaker(named):  # a named one may have been cut
            parts.append(say("reply.base", window=result.base_window))
    if result.covered and result.covered[1] <= speaker.calendar.today:  # targets for next year say nothing of freshness
        parts.append(say("reply.fresh", last=result.covered[1]))
    if speaker.model.row_limits:
        parts.append(say("reply.restricted"))
    return say("row", cells=parts)
