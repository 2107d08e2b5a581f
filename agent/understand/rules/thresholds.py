"""Bounds on figures: "customers with revenue over 20k", "reps above the average"."""

from agent.plan import Aggregate, Among, By, Match, Measure, Order, Part, Plan, Target, Threshold
from agent.understand.draft import Condition, Draft, Figure, tangled, unspoken
from agent.understand.numbers import Number
from agent.understand.rules.facts import is_within_reach
from agent.understand.rules.figures import add_figure
from agent.understand.rules.groups import group_of
from agent.understand.rules.metrics import assume_metric
from agent.understand.rules.ranked import find_unnamed_group
from agent.understand.sentence import ADJECTIVE, NOUN, Tag, use

_BEFORE_BOUND = "be of period prep verb total rel de change pay verbal running yoy previous versus by value segment all"
_FLIPPED: dict[Order, Order] = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


def read_thresholds(draft: Draft) -> None:
    tags = draft.tags
    bounds = list(tags.find("bound"))
    if not bounds:
        return
    if tags.between(bounds[0], bounds[-1]).mentions("or"):
        raise tangled(*bounds)
    tested = {bound: _figure_of(bound, draft) for bound in bounds}
    thresholds = [found for bound, figure in tested.items() for found in _thresholds(bound, figure.measure, draft)]
    use(*bounds, *tags.find("times"), *(tags.after(bound, "money classifier day hour") for bound in bounds))
    subject = draft.subject or next((tag for tag in tags.find(NOUN) if not tag.has("verbal label")), None)
    others = [figure for figure in draft.figures if figure not in tested.values()]
    if subject and any(_is_outer(figure, subject, draft) for figure in others):
        _nest(subject, thresholds, others, draft)
        return
    draft.having += thresholds
    if subject and not subject.used:
        draft.group_by(subject, group_of(subject, draft))
    use(*(noun for noun in tags.find(NOUN) if not noun.has("verbal") and group_of(noun, draft) in draft.groups))
    if (
        tags.mentions("mean_bound")
        and subject
        and subject.has("table")
        and draft.schema.is_person(subject.meant("table")[0].name)
    ):
        nobody = Match(field=draft.ref_of(subject), op="is_null")  # rows with no driver are no driver to average
        draft.conditions.append(Condition([unspoken()], nobody, negated=True))
    if not draft.groups and (not tags.mentions("who which") or tags.mentions("how_many")):
        raise tangled(*bounds)
    if not draft.groups:
        find_unnamed_group(bounds[0], draft)


def _figure_of(bound: Tag, draft: Draft) -> Figure:
    tags = draft.tags
    preceding = tags.before(bound, "figure", skip=_BEFORE_BOUND)
    following = tags.after(bound, "figure", skip=f"prep money {ADJECTIVE}" + " table all" * bound.has("mean_bound"))
    if preceding and following and tags.between(bound, following).mentions("de") and not bound.has("mean_bound"):
        following = None
    candidates = [figure for figure in draft.figures if figure.tag is not draft.subject]
    if near := [figure for tag in (following, preceding) for figure in candidates if figure.tag is tag]:
        return near[0]
    if numeric := tags.before(bound, "numeric", skip=_BEFORE_BOUND):
        use(*(tag for tag in tags.find("numeric") if tag.meanings == numeric.meanings))
        return add_figure(draft, numeric, Aggregate(fn="max", field=draft.ref_of(numeric, "dimension")))
    if len({figure.measure for figure in candidates}) == 1:
        return candidates[0]
    if candidates or not draft.subject:
        raise tangled(bound)
    draft.figures.append(Figure(unspoken(), _implied_measure(bound, draft.subject, draft)))
    use(*(tag for tag in tags.find("verbal") if tag.has("table")))
    return draft.figures[-1]


def _implied_measure(bound: Tag, subject: Tag, draft: Draft) -> Measure:
    """ "More than twice" counts the deed, and "over $500" takes the first sum of money."""
    tags, table = draft.tags, draft.schema.table_of((subject.meant("table") or subject.meanings)[0])
    if bound.has("times") or tags.after(bound, "times"):
        if draft.fact:
            return draft.schema.counter(draft.fact)
    elif tags.mentions("money pay buy earn") or bound.tests[0][1].kind == "money" or draft.schema.is_fact(table):
        return assume_metric(draft, bound, [table], "currency")
    raise tangled(bound)


def _thresholds(bound: Tag, measure: Measure, draft: Draft) -> list[Threshold]:
    tags = draft.tags
    if bound.has("mean_bound"):
        return [Threshold(of=measure, op=bound.tests[0][0], value="average")]
    form = draft.format_of(measure)
    found = []
    for op, number in bound.tests:
        part: Part = "value"
        value = number.value
        if draft.compare and tags.mentions("change up down"):
            part = "rate" if number.kind == "percent" else "change"
            op, value = (_FLIPPED.get(op, op), -value) if tags.mentions("fall down") else (op, value)
        elif form == "percent" and number.kind != "percent" and value > 1:
            value /= 100
        elif _misfits(number, form) and measure.kind != "share":
            raise tangled(bound)
        found.append(Threshold(of=measure, op=op, value=value, part=part))
    return found


def _misfits(number: Number, form: str | None) -> bool:
    return (number.kind == "percent" and form != "percent") or (
        number.kind == "money" and form in ("integer", "percent")
    )


def _is_outer(figure: Figure, subject: Tag, draft: Draft) -> bool:
    """Whether a figure is taken over all who pass, and not shown for each: "how many customers with ..."."""
    if figure.tag.has("unspoken"):
        return False
    if figure.tag is subject:
        return True
    if draft.tags.before(subject, "which each list by", skip="classifier"):
        return False
    if subject.chinese:
        return figure.tag.start > subject.start and not draft.tags.mentions("respectively list which")
    return figure.tag.start < subject.start and bool(draft.tags.before(subject, "prep of", skip=ADJECTIVE))


def _nest(subject: Tag, thresholds: list[Threshold], outer: list[Figure], draft: Draft) -> None:
    ref = draft.ref_of(subject)
    table = Target.of(ref).table
    if draft.axis and not draft.schema.is_fact(table):
        raise tangled(subject)
    measures = tuple(dict.fromkeys(threshold.of for threshold in thresholds))
    inner = Plan(
        measures=measures,
        groups=(By(field=ref),),
        where=draft.where,
        period=draft.period,
        time=draft.time,
        compare=draft.compare,
        having=tuple(thresholds),
    )
    draft.figures, draft.compare = outer, None
    if (counted := draft.figure_at(subject)) and not draft.schema.is_fact(table):
        if subject.has("narrowed"):
            raise tangled(subject)  # its verb and the bound may each have the period
        counted.measure = counted.measure if Target.of(ref).dimension else draft.schema.counter(table)
        draft.period, draft.time = None, None
        draft.conditions = [c for c in draft.conditions if any(is_within_reach(tag, table, draft) for tag in c.tags)]
    draft.conditions.append(Condition(use(subject), Among(field=ref, plan=inner)))
