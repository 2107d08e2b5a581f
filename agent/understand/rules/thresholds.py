"""Bounds on figures: "customers with revenue over 20k", "reps above the average"."""

from agent.plan import Aggregate, Among, By, Measure, Named, Order, Part, Plan, Target, Threshold
from agent.understand.draft import Condition, Draft, Figure, tangled, unspoken
from agent.understand.numbers import Number
from agent.understand.rules.figures import add_figure, assume_metric
from agent.understand.rules.groups import group_of
from agent.understand.rules.ranking import find_unnamed_group
from agent.understand.sentence import ADJECTIVE, NOUN, Tag, use

_BEFORE_BOUND = "be of period prep verb total rel de change pay verbal running yoy previous versus by value segment all"
_FLIPPED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


def read_thresholds(draft: Draft) -> None:
    tags = draft.tags
    bounds = list(tags.find("bound"))
    if not bounds:
        return
    tested = [_figure_of(bound, draft) for bound in bounds]
    if len(bounds) > 1 and tags.between(bounds[0], bounds[-1]).mentions("or"):
        raise tangled(*bounds)
    thresholds = [
        found
        for bound, figure in zip(bounds, tested, strict=True)
        for found in _thresholds(bound, figure.measure, draft)
    ]
    use(*bounds, *tags.find("times"), *(tags.after(bound, "money classifier day hour") for bound in bounds))
    subject = draft.subject or next((tag for tag in tags.find(NOUN) if not tag.has("verbal label")), None)
    others = [
        figure
        for figure in draft.figures
        if (figure not in tested and figure.measure not in {f.measure for f in tested})
        or (figure not in tested and _is_outer(figure, subject, draft))
    ]
    if subject and any(_is_outer(figure, subject, draft) for figure in others):
        _nest(subject, thresholds, others, draft)
        return
    draft.having += thresholds
    if subject and not subject.used:
        draft.group_by(subject, group_of(subject, draft))
    for noun in tags.find(NOUN):
        if not noun.has("verbal") and group_of(noun, draft) in draft.groups:
            use(noun)
    if not draft.groups and (not tags.mentions("who which") or tags.mentions("how_many")):
        raise tangled(*bounds)
    if not draft.groups:
        find_unnamed_group(bounds[0], draft)


def read_rivals(draft: Draft) -> None:
    """ "Regions whose revenue was above target" keeps the groups in which one figure passes another."""
    tags = draft.tags
    sign = tags.first("gt lt")
    right = draft.figure_at(tags.after(sign, "figure", skip="that period possessive")) if sign else None
    left = next((figure for figure in draft.figures if figure is not right), None)
    if sign and right and left and len(draft.measures) == 2:
        subject = draft.subject
        if subject and not subject.used:
            draft.group_by(subject, group_of(subject, draft))
        if subject and draft.groups:
            op: Order = "<" if sign.has("lt") else ">=" if sign.has("or_equal") else ">"
            draft.having.append(Threshold(of=left.measure, op=op, value=right.measure))
        use(sign)


def _figure_of(bound: Tag, draft: Draft) -> Figure:
    tags = draft.tags
    following = tags.after(bound, "figure", skip=f"prep money {ADJECTIVE}" + " table all" * bound.has("mean_bound"))
    if (
        following
        and tags.between(bound, following).mentions("de")
        and not bound.has("mean_bound")
        and tags.before(bound, "figure", skip=_BEFORE_BOUND)
    ):
        following = None
    near = [
        tag for tag in (following, tags.before(bound, "figure", skip=_BEFORE_BOUND)) if tag and tag is not draft.subject
    ]
    candidates = [figure for figure in draft.figures if figure.tag is not draft.subject]
    if figure := next((draft.figure_at(tag) for tag in near), None):
        return figure
    if numeric := tags.before(bound, "numeric", skip=_BEFORE_BOUND):
        use(*(tag for tag in tags.find("numeric") if tag.meanings == numeric.meanings))
        add_figure(draft, numeric, Aggregate(fn="max", field=draft.ref_of(numeric, "dimension")))
        return draft.figure_at(numeric)  # type: ignore[return-value]
    if len({figure.measure for figure in candidates}) == 1:
        return candidates[0]
    if candidates or not draft.subject:
        raise tangled(bound)
    table = draft.schema.table_of(
        draft.subject.meanings[0] if not draft.subject.has("table") else draft.subject.meant("table")[0]
    )
    counting = bound.has("times") or tags.after(bound, "times")
    priced = tags.mentions("money pay buy earn") or bound.tests[0][1].kind == "money" or draft.schema.is_fact(table)
    if not draft.fact if counting else not priced:
        raise tangled(bound)
    measure = (
        draft.schema.counter(draft.fact)
        if counting and draft.fact
        else assume_metric(draft, bound, [table], "currency")
    )
    use(*(tag for tag in tags.find("verbal") if tag.has("table")))
    draft.figures.append(Figure(unspoken(), measure))
    return draft.figures[-1]


def _thresholds(bound: Tag, measure: Measure, draft: Draft) -> list[Threshold]:
    tags = draft.tags
    if bound.has("mean_bound"):
        return [Threshold(of=measure, op=bound.tests[0][0], value="average")]
    form = draft.model.metrics[measure.metric].format if isinstance(measure, Named) else None
    found = []
    for op, number in bound.tests:
        part: Part = "value"
        value = number.value
        if draft.compare and tags.mentions("change up down"):
            part = "rate" if number.kind == "percent" else "change"
            op, value = (_FLIPPED.get(op, op), -value) if tags.mentions("fall down") else (op, value)  # type: ignore[assignment]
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


def _is_outer(figure: Figure, subject: Tag | None, draft: Draft) -> bool:
    """Whether a figure is taken over all who pass, and not shown for each: "how many customers with ..."."""
    if subject is None or figure.tag.has("unspoken"):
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
        draft.conditions = [
            c
            for c in draft.conditions
            if any(draft.schema.reaches(table, draft.schema.table_of(m)) for tag in c.tags for m in tag.meanings)
        ]
    draft.conditions.append(Condition(use(subject), Among(field=ref, plan=inner)))


def read_movers(draft: Draft) -> None:
    """ "Which products fell" and "which sold less than in May" keep only those that did."""
    tags = draft.tags
    word = next((tag for tag in tags if tag.has("rise fall growth comparative") and not tag.has("percent")), None)
    picked = any(g.tag.has("asked") or g.tag is draft.subject for g in draft.groupings if not g.tag.has("side"))
    if not word or not picked or not draft.figures or not draft.compare or draft.having or draft.sort:
        return
    if not tags.after(word, "how_much how_many"):
        op: Order = "<" if word.has("fall lesser") else ">"
        draft.having.append(Threshold(of=draft.measures[0], op=op, value=0, part="change"))
