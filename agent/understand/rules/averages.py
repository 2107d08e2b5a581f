"""Averages. "Average X per Y" is X for each Y, averaged. So is "X per Y", when Y is something that happens."""

from agent.phrase import say
from agent.plan import Across, Arithmetic, By, ByTime, Grain, Group, Measure, Named, Target
from agent.understand.draft import Draft, Figure, Grouping, tangled
from agent.understand.sentence import Tag, use

_GRAINS: tuple[Grain, ...] = ("day", "week", "month")


def read_averages(draft: Draft) -> None:
    tags = draft.tags
    words = [*tags.find("average"), *(grouping.tag for grouping in draft.groupings if grouping.tag.has("average"))]
    per = _unit_of_average(words, draft) if words else _unit_of_rate(draft)
    if not draft.figures or not (words or per):
        return
    use(*words, *tags.find("mean_suffix"))
    divided = len(draft.figures) == 2 and any(tags.before(f.tag, "per each", skip="classifier") for f in draft.figures)
    figures = [] if divided and not per else _averaged(words, draft)  # "average fee per kilo" is a ratio
    if per and (figures or _is_each_row(per, draft)):
        draft.groupings = [grouping for grouping in draft.groupings if grouping.group != per.group]
    for figure in figures:
        figure.measure = _average(figure, per.group if per else None, words, draft)


def _averaged(words: list[Tag], draft: Draft) -> list[Figure]:
    """In "orders and average wait" the word belongs to the later figure alone."""
    tags = draft.tags
    plain = [figure for figure in draft.figures if not is_mean(figure.measure, draft)]
    for word in words if len(draft.figures) > 1 else ():
        own = draft.figure_at(tags.after(word, "figure", skip="total value"))
        if own and is_mean(own.measure, draft):
            return []
        if tags.after(word, "figure"):
            plain = [figure for figure in plain if figure.tag.start > word.start]
    return plain


def _unit_of_rate(draft: Draft) -> Grouping | None:
    """ "Per order" averages with no word for it, as does 每单."""
    marked = [
        g for g in draft.groupings if g.tag.has("per_group") or (g.tag.has("each_group") and g.tag.has("clipped"))
    ]
    return next((g for g in marked if g.tag.has("per_row") or _is_each_row(g, draft) or _is_summed_up(g, draft)), None)


def _unit_of_average(words: list[Tag], draft: Draft) -> Grouping | None:
    tags = draft.tags
    marked = [grouping for grouping in draft.groupings if grouping.tag.has("per_group each_group")]
    following = [tags.after(word, "each_group per_group", skip="by classifier") for word in words]
    adjacent = [g for g in marked if g.tag.has("average per_row") or g.tag in following]
    rates = [g for g in marked if g.tag.has("per_group") or (g.tag.has("periodic") and not g.tag.chinese)]
    timed = [g for g in marked if isinstance(g.group, ByTime)]
    loose = [g for g in timed if tags.after(g.tag, "average", skip="de") or tags.mentions("on_average")]
    return next(iter(adjacent + rates + loose), None)


def _is_summed_up(grouping: Grouping, draft: Draft) -> bool:
    """ "Tickets per account by plan" has a row for each plan."""
    target = Target.of(grouping.group.field) if isinstance(grouping.group, By) else None
    if not target or target.dimension or draft.tags.mentions("top most"):
        return False
    coarser = [g.group.field for g in draft.groupings if g.tag.has("by_group") and isinstance(g.group, By)]
    return any(draft.schema.reaches(target.table, Target.of(ref).table) for ref in coarser)


def _implied_unit(figure: Figure, words: list[Tag], draft: Draft) -> Group:
    """An average of a sum is per row of its table, where rows are things that people speak of."""
    tags, tables = draft.tags, draft.tables_of([figure.measure])
    if noun := _averaged_noun(words, draft):
        return By(field=draft.ref_of(use(noun)[0]))
    if figure.tag.has("table") and not figure.tag.has("counted verbal"):
        return By(field=figure.tag.meant("table")[0].name)
    table, metric = draft.model.tables[tables[0]], draft.metric_of(figure.measure)
    if tags.mentions("each_person"):
        persons = [name for name in draft.model.tables if draft.schema.is_person(name)]
        return _ask_unit(
            {name: By(field=name) for name in persons if draft.schema.is_party(name, table.name)}, words, draft
        )
    summed = metric and draft.schema.call_of(metric)[0] == "sum" and not metric.over_time and len(tables) == 1
    if summed and (table.time is None or table.time.startswith(f"{table.name}.")):
        return By(field=table.name)
    marker = tags.before(draft.groupings[0].tag, "each", skip="classifier") if len(draft.groupings) == 1 else None
    if marker and not marker.has("various") and marker.start < words[0].start:
        return draft.groupings.pop().group  # "how many orders does each customer place on average"
    units: dict[str, Group] = {grain: ByTime(grain=grain) for grain in _GRAINS if table.time}
    reached = (name for name in draft.schema.steps(table.name) if name != table.name)
    return _ask_unit(units | {name: By(field=name) for name in reached if draft.model.tables[name].title}, words, draft)


def _averaged_noun(words: list[Tag], draft: Draft) -> Tag | None:
    """ "The average order's postage", "average postage on orders"."""
    tags = draft.tags
    free = [tag for tag in tags.find("table") if not tag.has("verbal")]
    happenings = [
        tag
        for tag in free
        if draft.schema.is_fact(tag.meant("table")[0].name)
        and (tags.before(tag, "of prep") or (tag.chinese and tags.after(tag, "average", skip="de")))
    ]
    return next(iter([tag for tag in free if tags.before(tag, "average") in words] + happenings), None)


def _ask_unit(units: dict[str, Group], words: list[Tag], draft: Draft) -> Group:
    if not units:
        raise tangled(*words)
    choices = {name: say("understand.per_option", group=group) for name, group in units.items()}
    return units[draft.decide(words[0].text, choices, say("understand.average_per"))]


def _is_each_row(grouping: Grouping, draft: Draft) -> bool:
    target = Target.of(grouping.group.field) if isinstance(grouping.group, By) else None
    return bool(target and not target.dimension and draft.schema.is_fact(target.table))


def is_mean(measure: Measure, draft: Draft) -> bool:
    if isinstance(measure, Named):
        return draft.schema.is_mean(draft.model.metrics[measure.metric])
    return measure.kind in ("across", "arithmetic", "moving") or getattr(measure, "fn", "") == "avg"


def _average(figure: Figure, per: Group | None, words: list[Tag], draft: Draft) -> Measure:
    """Per row, it is the figure over the count of rows, where both see the same rows."""
    schema, tables = draft.schema, draft.tables_of([figure.measure])
    per = per or _implied_unit(figure, words, draft)
    if isinstance(per, By) and per.field in draft.model.tables and schema.is_fact(per.field):
        whole = not draft.conditions and not draft.groups and schema.reaches(tables[0], per.field)
        if tables == [per.field] or whole or not schema.reaches(tables[0], per.field):
            return Arithmetic(op="/", left=figure.measure, right=schema.counter(per.field))
    return Across(of=figure.measure, per=per)
