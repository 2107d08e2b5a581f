"""A date that the question names takes its period: "shipped in March", "by delivery date"."""

from agent.plan import ByTime, Dates, During, Match, Target
from agent.understand.draft import Condition, Draft, tangled
from agent.understand.meaning import Meaning
from agent.understand.sentence import Tag, use


def read_events(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("event dated"):
        has_period = tags.beside(tag, "period", skip="prep be")
        is_column = tag.has("dated") and not has_period and (tags.mentions("list") or not draft.figures)
        if is_column or tags.beside(tag, "first last most when", skip="de"):
            continue
        found = draft.likeliest(tag.meant("event dimension"))
        if own := [meaning.ref for meaning in found if meaning.ref in _own_dates(draft)]:
            _take_own_date(tag, own[0], draft)
        elif not _is_mere_verb(tag, found, draft):
            _bind_date(tag, draft.choose(tag.text, found).ref, draft)


def _own_dates(draft: Draft) -> set[str | None]:
    """The date that the figures go by anyway, if they share one."""
    dates = {leaf.time for leaf in draft.leaves} or {draft.model.tables[table].time for table in draft.anchors}
    return (dates if len(dates) == 1 else set()) | {draft.model.tables[draft.fact].time if draft.fact else None}


def _take_own_date(tag: Tag, ref: str, draft: Draft) -> None:
    if not draft.tags.before(tag, "not", skip="be verb") and (draft.figures or not tag.has("dated")):
        tag.keep(tag.meant("table"))
        tag.mark("verb")
        draft.time = ref if draft.last and draft.last.time else None


def _is_mere_verb(tag: Tag, found: list[Meaning], draft: Draft) -> bool:
    elsewhere = all(meaning.target.table not in draft.anchors for meaning in found)
    return (tag.has("verb") and elsewhere) or bool(draft.fact and tag.has("table"))


def _bind_date(tag: Tag, ref: str, draft: Draft) -> None:
    tags = draft.tags
    periods = [found for found in tags.find("period") if found.period]
    near = tags.before(tag, "period", skip="prep be de not") if tag.chinese else None
    near = near or tags.after(tag, "period", skip="prep be") or tags.before(tag, "period", skip="prep be de")
    negation = tags.before(tag, "not", skip="be verb")
    foreign = all(Target.of(ref).table not in (table, draft.schema.header_of(table)) for table in draft.anchors)
    one_of_several = len(periods) > 1 and not tags.mentions("versus change")
    timed = periods or draft.axis or tags.mentions("trend") or tag.has("dated") or draft.last
    if negation and near and isinstance(near.period, Dates) and near.period.start is None:
        raise tangled(negation, near)  # "not until May" means in May, or from May on
    use(tag)
    if near and near.period and (one_of_several or foreign or (negation and not tag.chinese)):
        draft.conditions.append(Condition(use(near, negation), During(period=near.period, field=ref), bool(negation)))
    elif (
        negation or not timed or (not near and not tag.has("dated") and tags.mentions("narrowed"))
    ):  # "orders that have shipped"
        draft.conditions.append(Condition(use(tag, negation), Match(field=ref, op="is_null"), negated=not negation))
    elif foreign and draft.axis and not (tag.has("dated") and periods):
        next(g for g in draft.groupings if g.group == draft.axis).group = ByTime(grain=draft.axis.grain, field=ref)
    elif len(draft.measures) > 1 and not tag.has("dated") and (figure := tags.beside(tag, "figure")):
        raise tangled(figure, tag)
    else:
        draft.time = ref


def date_parents(draft: Draft) -> None:
    """In "refunds on October orders" the period is the orders', though refunds have a date of their own."""
    tags = draft.tags
    for noun in tags.find("table") if draft.leaves and not draft.fact else ():
        table = draft.model.tables[noun.meant("table")[0].name]
        reached = all(draft.schema.reaches(anchor, table.name) for anchor in draft.anchors)
        if (
            not table.time
            or not reached
            or any(leaf.time == table.time or leaf.table == table.name for leaf in draft.leaves)
        ):
            continue
        verb = tags.after(noun, "verb", skip="rel be")
        near = tags.before(noun, "period", skip="de possessive") or (verb and tags.after(verb, "period", skip="prep"))
        if near and near.period and not near.used and not tags.before(noun, "by"):
            draft.conditions.append(Condition(use(near, noun), During(period=near.period, field=table.time)))
