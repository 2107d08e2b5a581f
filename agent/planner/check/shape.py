"""Rankings, comparisons and derived figures are in the plan if, and only if, the words ask for them."""

from agent.frozen import Frozen
from agent.plan import (
    Across,
    Aggregate,
    Arithmetic,
    By,
    ByPart,
    ByTime,
    Match,
    Moving,
    Named,
    Occurrence,
    Only,
    Plan,
    Running,
    Share,
    Sort,
    walk,
)
from agent.planner.check.case import Case, Faults
from agent.understand.sentence import NOUN, TERM, UNIT, Tag

_COMPARING = "versus change yoy previous up down"
_NEEDS_WORDS: dict[type[Frozen], str] = {
    Share: "share",
    Running: "running",
    Moving: "moving",
    Across: "average most",
    Only: "versus and share ratio divided",
}
_OPERATOR_WORDS = {"/": "per each per_row ratio divided share average", "-": "difference except", "+": "and total"}
_WEEKDAYS = " ".join(f"on_{day}" for day in range(1, 8))
# Every role that some check answers for. A word with any other is one whose effect we could not confirm.
_CHECKED = (
    f"{TERM} {UNIT} {_WEEKDAYS} {_COMPARING} period number bound not except_after drop filter top most sort first last "
    "new when share ratio divided running moving average money pay percent duration times blank contains in_name "
    "starts_with starts_after ends_with ends_after performer absolute gt lt ge le"
)


def check_derived(case: Case) -> Faults:
    if any(case.new(kind) and not case.says(words) for kind, words in _NEEDS_WORDS.items()):
        yield "invented calculation"
    if any(not case.says(_OPERATOR_WORDS[it.op]) or it.left == it.right for it in case.new(Arithmetic)):
        yield "invented calculation"
    metrics = [case.model.metrics[named.metric] for named in case.every(Named)]
    ratio = any(it.op == "/" for it in case.every(Arithmetic))
    rate = ratio or case.plan.compare or any(metric.format == "percent" for metric in metrics)
    mean = ratio or any(map(case.schema.is_mean, metrics)) or any(it.fn == "avg" for it in case.every(Aggregate))
    done: dict[str, object] = {
        "share": case.every(Share) or rate,
        "ratio divided per_row": ratio,
        "moving": case.every(Moving),
        "average": mean or [*case.every(Across), *case.every(Moving)],
        "first last new when": [*case.every(Occurrence), *case.every(Aggregate)] or case.plan.limit,
        "blank": any(match.op == "is_null" for match in case.every(Match)),
    }
    if any(case.says(words) and not found for words, found in done.items()):
        yield "dropped calculation"
    if case.says("running") and case.every(ByTime) and not case.every(Running):
        yield "dropped calculation"
    if any(_is_upside_down(ratio, case) for ratio in case.new(Arithmetic)):
        yield "ratio reversed"


def check_comparison(case: Case) -> Faults:
    plan, last = case.plan, case.question.last
    if plan.compare and not (case.says(_COMPARING) or (last and last.compare == plan.compare)):
        yield "invented comparison"
    moved = [tag for tag in case.said("change yoy previous") if not (last and tag.has("drop"))]
    if moved and not (plan.compare or (case.every(ByTime) and not case.says("yoy previous"))):
        yield "dropped comparison"
    if case.says("versus") and not (plan.compare or plan.groups or plan.having or len(case.every(Named)) > 1):
        yield "dropped comparison"
    named_base = len(case.question.periods) > (0 if last else 1) or (last and last.compare == plan.compare)
    if plan.compare == "year" and not (case.says("yoy") or named_base or _spans_a_year(case)):
        yield "wrong comparison"
    if plan.compare == "previous" and case.says("yoy") and not _spans_a_year(case):
        yield "wrong comparison"


def check_ranking(case: Case) -> Faults:
    words = case.said("top most ascending descending")
    ranked = [plan for plan in case.every(Plan) if plan.groups and plan.measures and (plan.limit or words)]
    ranked = [plan for plan in ranked if plan.limit] or ranked
    extreme = any(getattr(node, "fn", None) in ("min", "max") for node in walk(case.plan))
    if words and not (ranked or extreme):
        yield "dropped ranking"
    if words and ranked and not any(_is_ordered_as_said(plan, words, case) for plan in ranked):
        yield "wrong order"
    plan = case.plan
    if (
        plan.limit
        and not (words or case.question.last or case.says("last"))
        and not all(it.descending for it in plan.sort)
    ):
        yield "wrong order"
    if plan.limit and len(plan.groups) > 1 and case.says("each per") != bool(plan.limit_per) and not case.question.last:
        yield "wrong limit"
    if any(not _is_distributed(group, case) for group in plan.limit_per if group not in case.inherited):
        yield "wrong limit"


def check_leftovers(case: Case) -> Faults:
    currency = case.model.currency.lower()
    left = [tag for tag in case.tags if not (tag.harmless or tag.has(_CHECKED) or (tag.has("other") and case.negated))]
    if left or case.question.unknown:
        yield "word left over"
    if any(case.says(other) for other in ("usd", "eur", "gbp", "cny") if other != currency):
        yield "word left over"
    fields = [ref for node in walk(case.plan) for key in ("field", "time") if (ref := getattr(node, key, None))]
    for tag in case.said("dimension role"):
        idle = tag.has("metric table value event qualified dated") or case.tags.before(tag, "drop all instead_of", "by")
        if not idle and not any(case.names(tag, ref) for ref in fields):
            yield "word left over"


def _spans_a_year(case: Case) -> bool:
    period, calendar = case.plan.period, case.question.context.calendar
    if period is None or calendar.whole(period).start is None:
        return False
    return calendar.lag(period, "previous") in (("year", -1), ("month", -12))


def _is_upside_down(ratio: Arithmetic, case: Case) -> bool:
    """Two metrics that are named outright are divided in the order said."""
    if not (ratio.op == "/" and isinstance(ratio.left, Named) and isinstance(ratio.right, Named)):
        return False
    order = [it.name for tag in case.said("metric") if not tag.has("table") for it in tag.meant("metric")]
    both = ratio.left.metric in order and ratio.right.metric in order
    return both and order.index(ratio.left.metric) > order.index(ratio.right.metric)


def _is_distributed(group: By | ByTime | ByPart, case: Case) -> bool:
    nouns = [case.tags.after(tag, f"{NOUN} {UNIT}", skip="classifier") for tag in case.said("by")]
    return any(case.names(it, group.field) if isinstance(group, By) else it.has(UNIT) for it in nouns if it)


def _is_ordered_as_said(plan: Plan, words: list[Tag], case: Case) -> bool:
    by_time = any(isinstance(group, ByTime) and group not in plan.limit_per for group in plan.groups)
    if not plan.sort and by_time and not plan.limit:
        return False
    sort = plan.sort[0] if plan.sort else Sort(by=plan.measures[0])
    if isinstance(sort.by, By | ByTime | ByPart) or (sort.part in ("change", "rate")) != case.says("change"):
        return False
    if case.says("change") and (case.says("percent speed") != (sort.part == "rate")):
        return False
    metric = case.model.metrics[sort.by.metric] if isinstance(sort.by, Named) else None
    return any(sort.descending != _is_ascending(word, metric.better if metric else None, case) for word in words)


def _is_ascending(word: Tag, better: str | None, case: Case) -> bool:
    low = word.has("low ascending")
    if case.says("change"):
        return (low != word.has("speed")) != case.says("fall")
    return low != (word.has("best") and better == "lower")
