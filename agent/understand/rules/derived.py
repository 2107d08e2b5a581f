"""Figures made from figures: sides of a comparison, ratios, averages, shares, running and moving totals."""

import itertools

from agent.phrase import say
from agent.plan import (
    Across,
    Arithmetic,
    By,
    ByTime,
    Group,
    Measure,
    Moving,
    Named,
    Only,
    Relative,
    Running,
    Share,
    Target,
)
from agent.understand.draft import Condition, Draft, Figure, Grouping, alternatives, tangled, unspoken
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
    if dated and parts[0].mentions("how_many") and not parts[-1].mentions("how_many") and figures[-1].tag.has("verbal"):
        raise tangled(*(found[0] for found in periods))  # "how many joined in 2023 and left in 2024" is one count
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
    wanted = bool(words) or (tags.mentions("respectively each") and not draft.groupings)
    difference = any(word.has("difference") for word in words) and not tags.mentions("which who") and not draft.compare
    for condition in draft.conditions if wanted and draft.figures else ():
        sides = alternatives(condition.test) if not condition.negated and len(condition.tags) > 1 else ()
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


def read_sum(draft: Draft) -> None:
    """ "Fees and tips combined" shows both, and their sum."""
    named = [draft.model.metrics[m.metric] for m in draft.measures if isinstance(m, Named)]
    listed = any(len(condition.tags) > 1 for condition in draft.conditions)
    if len(named) == len(draft.measures) == 2 and draft.tags.mentions("combined") and not listed:
        alike = named[0].format == named[1].format and not any(map(draft.schema.is_mean, named))
        if alike:
            draft.figures.append(
                Figure(unspoken(), Arithmetic(op="+", left=draft.measures[0], right=draft.measures[1]))
            )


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
    if (
        not per
        and any(tags.before(figure.tag, "per each", skip="classifier") for figure in draft.figures[:2])
        and len(draft.figures) == 2
    ):
        use(*words)  # "average fee per kilo" is a ratio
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
                if (_is_each_row(g, draft) or _is_summed_up(g, draft))
                and (g.tag.has("per_group") or (g.tag.chinese and g.tag.has("clipped")))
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


def _is_summed_up(grouping: Grouping, draft: Draft) -> bool:
    """ "Tickets per account by plan" has a row for each plan."""
    if (
        not isinstance(grouping.group, By)
        or Target.of(grouping.group.field).dimension
        or draft.tags.mentions("top most")
    ):
        return False
    coarser = [g.group.field for g in draft.groupings if g.tag.has("by_group") and isinstance(g.group, By)]
    return any(draft.schema.reaches(grouping.group.field.partition("@")[0], Target.of(ref).table) for ref in coarser)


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
    each = draft.groupings[0].tag if len(draft.groupings) == 1 else None
    marker = tags.before(each, "each", skip="classifier") if each else None
    if marker and not marker.has("various") and not tags.mentions("each_person") and marker.start < words[0].start:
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
    """ "A as a percentage of B", "the ratio of A to B", "A per B", 每B的A."""
    if len(draft.measures) != 2 or not (pair := _top_and_bottom(draft.figures[0], draft.figures[-1], draft.tags)):
        return
    top, bottom = pair
    gap = draft.tags.between(draft.figures[0].tag, draft.figures[-1].tag)
    if any(condition.tag in gap for condition in draft.conditions):
        raise tangled(*gap)
    draft.tags.take("ratio divided share")
    bottom.tag.mark("denominator")
    draft.figures = [Figure(top.tag, Arithmetic(op="/", left=top.measure, right=bottom.measure)), top, bottom]


def _top_and_bottom(left: Figure, right: Figure, tags: Sentence) -> tuple[Figure, Figure] | None:
    if left.tag is right.tag:
        return (left, right) if tags.first("ratio divided") else None
    gap = tags.between(left.tag, right.tag)
    per = tags.before(right.tag, "per each", skip="classifier")
    takes = gap.mentions("takes") and not gap.mentions("comma")
    if (
        tags.first("ratio divided")
        or (per and not per.has("slash"))
        or takes
        or (gap.mentions("share") and gap.mentions("of"))
    ):
        return left, right
    if left.tag.chinese and tags.before(left.tag, "each", skip="classifier"):
        return right, left
    # "What share of revenue is freight", 收入里运费占多少
    framed = tags.before(left.tag, "share", skip="of period possessive value segment total") or gap.mentions("within")
    return (right, left) if tags.first("share") and framed and not gap.mentions("and or") else None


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
    outer = [] if part else _wholes(draft)
    share = Share(of=figure.measure, part=tuple(c.filter for c in part), within=tuple(outer[:1]))
    shown = Only(of=figure.measure, where=share.part) if part else figure.measure
    at = draft.figures.index(figure)
    draft.figures[at : at + 1] = [Figure(figure.tag, share), Figure(unspoken(), shown)][
        :: 1 if part or tags.mentions("bound") else -1
    ]


def _wholes(draft: Draft) -> list[Group]:
    """With two breakdowns, the one in each group of which the shares add up to all. The likeliest comes first."""
    tags = draft.tags
    named = [g for g in draft.groupings if tags.after(g.tag, "within") or tags.before(g.tag, "prep", skip="each")]
    timed = [g for g in draft.groupings if isinstance(g.group, ByTime)]
    each = [g for g in draft.groupings if g.tag.has("each_group") and (not g.tag.chinese or tags.mentions("within"))]
    return [grouping.group for grouping in (*named, *timed, *each)] if len(draft.groups) > 1 else []


def _part_of(word: Tag, figure: Figure, draft: Draft) -> list[Condition]:
    """The filters that pick the part. The others limit the whole."""
    tags = draft.tags
    said = [c for c in draft.conditions if c.tag.start >= 0 and not c.tag.has("side except")]
    if figure.tag is draft.subject and (did := [c for c in said if draft.fact and c.test.kind in ("has", "among")]):
        return did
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
