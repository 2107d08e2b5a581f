"""Figures made from figures: sides of a comparison, ratios, averages, shares, running and moving totals."""

import itertools

from agent.phrase import say
from agent.plan import (
    Across,
    Arithmetic,
    By,
    ByTime,
    Filter,
    Group,
    Logic,
    Match,
    Measure,
    Moving,
    Named,
    Only,
    Relative,
    Running,
    Share,
    Target,
)
from agent.understand.draft import Condition, Draft, Figure, Grouping, tangled, unspoken
from agent.understand.numbers import Number
from agent.understand.rules.conditions import columns_of
from agent.understand.rules.groups import grain_of, suitable_grain
from agent.understand.rules.times import period_of
from agent.understand.sentence import JOINER, UNIT, Sentence, Tag, use


def scope_conjuncts(draft: Draft) -> None:
    """In "German revenue and French orders" each filter and period belongs to its own figure."""
    tags, figures = draft.tags, draft.figures
    if len(figures) < 2 or tags.mentions("share bound top most"):
        return
    edges = [0]
    for left, right in itertools.pairwise(figures):
        joiners = [
            tag
            for tag in tags.between(left.tag, right.tag)
            if tag.has(f"{JOINER} versus divided") and not _is_inside(tag, draft)
        ]
        if not joiners:
            return
        edges.append(joiners[0].start)
    parts = [
        Sentence(t for t in tags if start <= t.start < end)
        for start, end in zip(edges, [*edges[1:], 10**6], strict=True)
    ]
    owned = [[c for c in draft.conditions if c.tag in part] for part in parts]
    local = [[c for c in own if _is_local(c, at, figures[at], owned, draft)] for at, own in enumerate(owned)]
    periods = [[tag for tag in part.find("period") if period_of(tag)] for part in parts]
    dated = all(len(found) == 1 for found in periods) and not (len(draft.measures) == 1 and not any(local))
    if (
        len({(f.measure, tuple(c.filter for c in own)) for f, own in zip(figures, local, strict=True)}) < len(figures)
        and not all(periods)
        and any(owned)
        and tags.mentions("and versus")
    ):
        local = owned
    for figure, own, found in zip(figures, local, periods, strict=True):
        period = period_of(use(*found)[0]) if dated else None
        if own or period:
            figure.measure = Only(of=figure.measure, where=tuple(c.filter for c in own), period=period)
        draft.conditions = [condition for condition in draft.conditions if condition not in own]


def _is_inside(tag: Tag, draft: Draft) -> bool:
    return any(c.tag.start < tag.start < c.tags[-1].start for c in draft.conditions)


def _is_local(condition: Condition, at: int, figure: Figure, owned: list[list[Condition]], draft: Draft) -> bool:
    columns = columns_of(condition.test, draft)
    rivals = [other for place, own in enumerate(owned) if place != at for other in own]
    if any(columns & columns_of(other.test, draft) for other in rivals):
        return True
    leads = condition.tag.start < figure.tag.start
    if at == 0:  # an adjective such as "unshipped" fits its own noun only
        return (
            leads
            and figure.tag.has("qualified")
            and not draft.tags.between(condition.tags[-1], figure.tag)
            and condition.tag.has("segment")
            and len(draft.measures) > 1
            and False
        )
    return leads or at < len(owned) - 1


def read_sides(draft: Draft) -> None:
    """ "A vs B" where A and B are not values of one dimension, or where their difference is wanted."""
    tags = draft.tags
    words = list(tags.find("versus"))
    wanted = bool(words) or (tags.mentions("respectively") and not draft.groupings)
    difference = any(word.has("difference") for word in words) and not tags.mentions("which who") and not draft.compare
    for condition in draft.conditions if wanted and draft.figures else ():
        sides = _sides(condition.test) if not condition.negated and len(condition.tags) > 1 else ()
        if sides and (condition.test.kind == "any" or (difference and len(sides) == 2)):
            draft.figures = [Figure(f.tag, Only(of=f.measure, where=(side,))) for f in draft.figures for side in sides]
            draft.conditions.remove(condition)
            condition.tag.mark("side")
            break
    if difference and len(draft.measures) == 2:
        left, right = draft.measures[:: -1 if tags.mentions("lesser") else 1]
        draft.figures.append(Figure(unspoken(), Arithmetic(op="-", left=left, right=right)))
        if tags.take("percent"):
            draft.figures.append(Figure(unspoken(), Arithmetic(op="/", left=draft.measures[-1], right=right)))


def _sides(test: Filter) -> tuple[Filter, ...]:
    if isinstance(test, Match) and test.op == "in" and len(test.values) > 1:
        return tuple(test.model_copy(update={"values": (value,)}) for value in test.values)
    return test.of if isinstance(test, Logic) and test.kind == "any" else ()


def take_versus(draft: Draft) -> None:
    """ "Compare" has done its work once the answer has things side by side."""
    if len(draft.measures) > 1 or draft.groups or draft.compare:
        for word in draft.tags.find("versus"):
            if not word.has("comparative than") or draft.tags.mentions("side") or len(draft.measures) > 1:
                use(word)


def read_averages(draft: Draft) -> None:
    """ "Average X per Y" is X for each Y, averaged. So is "X per Y", when Y is something that happens."""
    tags = draft.tags
    words = list(tags.find("average")) + [g.tag for g in draft.groupings if g.tag.has("average")]
    per = _unit_of_average(words, draft)
    figures = [figure for figure in draft.figures if not _is_mean(figure.measure, draft)]
    if words and len(draft.figures) > 1:
        figures = [
            f
            for f in figures
            if not any(
                tags.after(w, "figure", skip="total value") in {m.tag for m in draft.figures if m not in figures}
                or (tags.after(w, "figure") and f.tag.start < w.start)
                for w in words
            )
        ]
    if not draft.figures or not (words or per):
        return
    use(*words, *tags.find("mean_suffix"))
    if not figures:
        if per and _is_each_row(per, draft):
            draft.groupings.remove(per)
        return
    if per:
        draft.groupings.remove(per)
    for figure in figures:
        figure.measure = _average(figure, per.group if per else None, words, draft)


def _unit_of_average(words: list[Tag], draft: Draft) -> Grouping | None:
    marked = [g for g in draft.groupings if g.tag.has("per_group each_group")]
    if not words:
        return next(
            (
                g
                for g in marked
                if _is_each_row(g, draft) and (g.tag.has("per_group") or (g.tag.chinese and g.tag.has("clipped")))
            ),
            None,
        )
    tags = draft.tags
    adjacent = [
        g
        for g in marked
        if g.tag.has("average per_row")
        or any(tags.after(word, "each_group per_group", skip="by") is g.tag for word in words)
    ]
    following = [g for g in marked if g.tag.has("per_group") or (g.tag.has("periodic") and not g.tag.chinese)]
    leading = [
        g for g in marked if g.tag.chinese and isinstance(g.group, ByTime) and tags.after(g.tag, "average", skip="de")
    ]
    trailing = [
        g
        for g in marked
        if not g.tag.chinese
        and isinstance(g.group, ByTime)
        and any(word.text.lower() == "on average" for word in words)
    ]
    return next(iter(adjacent + following + leading + trailing), None)


def _is_each_row(grouping: Grouping, draft: Draft) -> bool:
    target = Target.of(grouping.group.field) if isinstance(grouping.group, By) else None
    return bool(target and not target.dimension and draft.schema.is_fact(target.table))


def _is_mean(measure: Measure, draft: Draft) -> bool:
    if isinstance(measure, Named):
        return draft.schema.is_mean(draft.model.metrics[measure.metric])
    return measure.kind in ("across", "arithmetic", "moving") or getattr(measure, "fn", "") == "avg"


def _average(figure: Figure, per: Group | None, words: list[Tag], draft: Draft) -> Measure:
    schema, measure = draft.schema, figure.measure
    tables = draft.tables_of([measure])
    if per is None:
        per = _implied_unit(figure, tables, words, draft)
    if isinstance(per, By) and not Target.of(per.field).dimension and schema.is_fact(per.field.partition("@")[0]):
        ratio = Arithmetic(op="/", left=measure, right=schema.counter(per.field))
        if tables == [per.field] or (
            not draft.conditions and not draft.groups and schema.reaches(tables[0], per.field)
        ):
            return ratio
    return Across(of=measure, per=per)


def _implied_unit(figure: Figure, tables: list[str], words: list[Tag], draft: Draft) -> Group:
    """An average of a sum is per row of its table, where rows are things that people speak of."""
    tags, model = draft.tags, draft.model
    noun = next(
        (tag for word in words if (tag := tags.after(word, "table")) and not tag.has("verbal figure") and not tag.used),
        None,
    )
    noun = noun or next(
        (
            tag
            for tag in tags.find("table")
            if tags.before(tag, "of prep") and draft.schema.is_fact(tag.meant("table")[0].name)
        ),
        None,
    )
    if noun:
        return By(field=draft.ref_of(use(noun)[0]))
    if figure.tag.has("table wants_money") and not figure.tag.has("counted verbal") and figure.tag.meant("table"):
        return By(field=figure.tag.meant("table")[0].name)
    table = model.tables[tables[0]]
    metric = model.metrics[figure.measure.metric] if isinstance(figure.measure, Named) else None
    summed = metric and draft.schema.call_of(metric)[0] == "sum" and not metric.over_time and len(tables) == 1
    own = table.time is None or table.time.startswith(f"{table.name}.")
    if summed and own and not tags.mentions("each_person"):
        return By(field=table.name)
    if (
        len(draft.groupings) == 1
        and (each := draft.groupings[0]).tag.has("each_group")
        and each.tag.start < words[0].start
    ):
        return draft.groupings.pop().group  # "how many orders does each customer place on average"
    units: dict[str, Group] = {
        grain: ByTime(grain=grain)
        for grain in ("day", "week", "month")
        if table.time and not tags.mentions("each_person")
    }  # type: ignore[arg-type]
    units |= {
        name: By(field=name)
        for name in draft.schema.steps(table.name)
        if name != table.name and model.tables[name].title
    }
    parties = [
        name
        for name in units
        if name in model.tables and draft.schema.is_person(name) and draft.schema.is_party(name, table.name)
    ]
    if tags.mentions("each_person") and len(parties) == 1:
        return units[parties[0]]
    units = {name: units[name] for name in parties} if tags.mentions("each_person") else units
    choices = {name: say("understand.per_option", group=group) for name, group in units.items()}
    if not choices:
        raise tangled(*words)
    return units[draft.decide(words[0].text, choices, say("understand.average_per"))]


def read_ratio(draft: Draft) -> None:
    """ "A as a percentage of B", "the ratio of A to B", "A divided by B"."""
    tags = draft.tags
    if len(draft.measures) != 2:
        return
    left, right = draft.figures[0], draft.figures[-1]
    gap = (
        tags.between(left.tag, right.tag)
        if left.tag.start >= 0
        else Sentence(t for t in tags if t.end <= right.tag.start)
    )
    shares = list(tags.find("share"))
    if (
        tags.first("ratio divided")
        or (
            gap.mentions("slash per takes")
            and not gap.mentions("comma")
            and not (gap.mentions("slash") and right.tag.start - left.tag.end > 1)
            and not gap.mentions("slash")
        )
        or (gap.mentions("share") and gap.mentions("of"))
    ):
        pass
    elif (
        shares
        and not gap.mentions(JOINER)
        and tags.before(left.tag, "share", skip="of period possessive value segment total")
    ):
        left, right = right, left  # "what share of revenue is freight"
    elif shares and gap.mentions("within") and not gap.mentions("and"):
        left, right = right, left
    else:
        return
    if any(condition.tag in gap for condition in draft.conditions):
        raise tangled(*gap)
    tags.take("ratio divided share")
    ratio = Figure(left.tag, Arithmetic(op="/", left=left.measure, right=right.measure))
    draft.figures = [ratio, left, right]


def read_share(draft: Draft) -> None:
    tags = draft.tags
    words = list(tags.find("share ratio"))
    if not words or not draft.figures:
        return
    word = next((found for found in words if found.has("takes")), words[0])
    figure = min(draft.figures, key=lambda found: (found.tag.start < 0, abs(found.tag.start - word.start)))
    if _is_mean(figure.measure, draft):
        return
    part = _part_of(word, figure, draft)
    rate = draft.schema.rate_of(figure.measure.metric) if isinstance(figure.measure, Named) else None
    if (rate and figure.tag.has("narrowed") and not word.has("takes")) or (rate and not part and not draft.groups):
        figure.measure = rate
        use(*words)
        return
    if not part and not draft.groups:
        part = [condition for condition in draft.conditions if condition.tag.has("unspoken")][-1:]
        if not part or len(draft.conditions) > 1:
            return
    use(*words)
    draft.conditions = [condition for condition in draft.conditions if condition not in part]
    outer = [
        g.group
        for g in draft.groupings
        if len(draft.groups) > 1
        and not part
        and (
            isinstance(g.group, ByTime)
            or (tags.mentions("within") and g is draft.groupings[0])
            or (g.tag.has("each_group") and not g.tag.chinese)
        )
    ]
    share = Share(of=figure.measure, part=tuple(c.filter for c in part), within=tuple(outer[:1]))
    shown = Only(of=figure.measure, where=share.part) if part else figure.measure
    at = draft.figures.index(figure)
    draft.figures[at : at + 1] = [Figure(figure.tag, share), Figure(unspoken(), shown)][
        :: 1 if part or tags.mentions("bound") else -1
    ]


def _part_of(word: Tag, figure: Figure, draft: Draft) -> list[Condition]:
    """The filters that pick the part. The others limit the whole."""
    tags = draft.tags
    said = [c for c in draft.conditions if c.tag.start >= 0 and not c.tag.has("side except")]
    before = [c for c in said if c.tag.start < word.start]
    after = [c for c in said if c.tag.start > word.start]
    grouped = [g.tag for g in draft.groupings if isinstance(g.group, By) and g.tag.start >= 0]
    if word.chinese:
        frame = next((tag for tag in reversed(tags) if tag.has("within") and tag.start < word.start), None)
        part = [
            c
            for c in before
            if (not frame or c.tag.start > frame.start) and not any(g.start > c.tag.start for g in grouped)
        ]
        if frame and not part and not grouped:
            part = after or (before if len(before) == 1 else [])
    else:
        verb = next(
            (
                tag
                for tag in tags
                if tag.has("be verb verbal") and tag.start > max(word.start, figure.tag.start) and not tag.has("figure")
            ),
            None,
        )
        predicate = [c for c in after if verb and c.tag.start > verb.start]
        own = [
            c
            for c in after
            if c.tag.start < figure.tag.start and (not grouped or c.tag.has("segment") or figure.tag.has("counted"))
        ]
        framed = [
            c for c in before if not tags.before(c.tag, "prep of") or tags.after(c.tags[-1], "share", skip="prep")
        ]
        part = framed or predicate or own or ([] if grouped else after)
        if framed and tags.before(word, "figure") and grouped:
            part = []
    if len(part) > 1 and not (word.has("takes") and after) and not tags.mentions("within"):
        return _ask_part(part, word, draft)
    return part


def _ask_part(candidates: list[Condition], word: Tag, draft: Draft) -> list[Condition]:
    parts = {str(at): [condition] for at, condition in enumerate(candidates)} | {"all": candidates}
    choices = {key: say("understand.part_option", part=[c.filter for c in part]) for key, part in parts.items()}
    return parts[draft.decide(word.text, choices, say("understand.which_part"))]


def read_window(draft: Draft) -> None:
    """Takes the length of a moving average before anything reads it as a period or a group."""
    tags = draft.tags
    for word in tags.find("moving"):
        unit = tags.before(word, UNIT, skip="de") or tags.after(word, UNIT, skip="number dash prep open classifier")
        size = tags.before(unit, "number", skip="dash classifier") if unit else None
        near = tags.before(word, "period") or tags.after(word, "period")
        period = period_of(near)
        if unit and size and size.number:
            word.number = size.number
            word.roles |= unit.roles - {"periodic"}
            use(unit, size, tags.after(unit, "average", skip="figure"))
        elif (
            near
            and isinstance(period, Relative)
            and period.count > 1
            and (tags.mentions("average") or " " in word.text or word.chinese)
        ):
            word.number = Number(period.count)
            word.mark(period.unit)
            use(near)
        use(word)


def read_accumulations(draft: Draft) -> None:
    tags = draft.tags
    moving = next((tag for tag in tags if tag.has("moving")), None)
    if moving and draft.figures:
        grain = grain_of(moving) if moving.number else None
        if (
            not moving.number
            or not grain
            or moving.number.value < 2
            or (draft.axis and draft.axis.grain != grain)
            or not (moving.chinese or " " in moving.text or tags.mentions("average"))
        ):
            raise tangled(moving)
        draft.group_by(unspoken(), draft.axis or ByTime(grain=grain))
        tags.take("average")
        draft.figures = [
            found
            for f in draft.figures
            for found in (Figure(f.tag, Moving(of=f.measure, periods=int(moving.number.value))), f)
        ]
    word = tags.first("running")
    if word and draft.figures and (draft.axis or not word.has("total")):
        use(word)
        if not draft.axis:
            draft.group_by(unspoken(), ByTime(grain=suitable_grain(draft)))
        draft.figures = [found for f in draft.figures for found in (Figure(f.tag, Running(of=f.measure)), f)]
