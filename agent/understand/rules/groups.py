"""Breakdowns: by a noun, by a unit of time, or side by side."""

from agent.calendar import DAY
from agent.phrase import say
from agent.plan import By, ByPart, ByTime, DatePart, Grain, Group, Match, Ref, Target
from agent.understand.draft import Draft, tangled, unspoken
from agent.understand.sentence import JOINER, NOUN, TERM, UNIT, Tag, use

_GRAINS: tuple[Grain, ...] = ("fiscal_quarter", "fiscal_year", "hour", "day", "week", "month", "quarter", "year")
_PARTS: dict[str, DatePart] = {
    "weekday": "weekday",
    "hour_of_day": "hour",
    "day_of_month": "day",
    "month_of_year": "month",
}
_MODIFIERS = "of all classifier distinct that value segment flag de number new prefix"
_GROUPABLE = f"{NOUN} {UNIT}"


def read_groups(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find(_GROUPABLE):
        if tag.has("verbal") or (tag.has("dated") and _names_basis(tag, draft)):
            continue
        marker = _marker_of(tag, draft)
        if marker:
            tag.mark(
                "each_group"
                if marker.has("each periodic")
                else "per_group"
                if marker.has("per")
                else "asked"
                if marker.has("which")
                else "by_group"
            )
            if marker.has("per"):
                tag.mark("per_group")
            if (dropped := tags.before(tag, "drop instead_of not", skip="by prep")) and draft.last:
                use(dropped)
                tag.mark("dropped")
            draft.group_by(tag, group_of(tag, draft))


def _marker_of(tag: Tag, draft: Draft) -> Tag | None:
    tags = draft.tags
    if tag.has("periodic") or (tag.has("which") and tag.has(UNIT)):
        return tag
    if tag.has("per_row"):
        return Tag(-1, -1, roles=frozenset({"per"}))
    skip = f"{_MODIFIERS} event" if tag.has(UNIT) else _MODIFIERS
    marker = tags.before(tag, "by which across", skip=skip)
    if marker and marker.has("across") and tags.between(marker, tag).mentions("all value segment"):
        return None
    if marker and not marker.has("each which") and tag.has("described") and tag.has("plural"):
        return None
    if marker and not marker.has("each which") and tag.has("qualified") and tags.before(marker, "verb verbal"):
        return None  # "orders placed by German customers"
    if marker and not (
        marker.has("which rel") and marker.has("rel") and tags.before(marker, "table", skip="prep comma")
    ):
        return marker
    if (
        earlier := tags.before(
            tag, "each_group by_group per_group", skip=f"{JOINER} so" if not tag.has("qualified") else ""
        )
    ) and not tags.beside(tag, "how_many"):
        return Tag(-1, -1, roles=frozenset({"each" if earlier.has("each_group") else "by"}))
    split = tags.after(tag, "split", skip="dash de") or tags.before(tag, "split", skip="of prep")
    if split and not tags.after(split, "by", skip="that") and not tag.has("qualified"):
        return split
    return tags.before(tag, "drop instead_of") if draft.last else None


def _names_basis(tag: Tag, draft: Draft) -> bool:
    """ "By ship date" says which date counts, when something else already says how time is cut."""
    return (
        draft.tags.mentions(f"period {UNIT} trend first last top most sort")
        or bool(draft.last)
        or not draft.tags.before(tag, "by which")
    )


def group_of(tag: Tag, draft: Draft) -> Group:
    if tag.has("dated"):
        return ByTime(grain="day", field=draft.ref_of(tag, "dimension"))
    if tag.has(NOUN):
        return By(field=draft.ref_of(tag))
    part = next((part for role, part in _PARTS.items() if tag.has(role)), None)
    return ByPart(part=part) if part else ByTime(grain=grain_of(tag))


def grain_of(tag: Tag) -> Grain:
    return next(grain for grain in _GRAINS if tag.has(grain))


def split_lists(draft: Draft) -> None:
    """ "A and B, respectively" and "A vs B" show each value, where "A and B" adds them up."""
    tags = draft.tags
    for condition in draft.conditions:
        test = condition.test
        if condition.negated or not isinstance(test, Match) or test.op != "in" or len(test.values) < 2:
            continue
        inside = tags.between(condition.tag, condition.tags[-1])
        compared = inside.mentions("versus") or (tags.mentions("versus") and not _compares_periods(draft))
        apart = tags.mentions("respectively each") and not any(
            g.tag.has("each_group") and isinstance(g.group, By) for g in draft.groupings
        )
        apart = apart and (tags.mentions("respectively") or not draft.groupings)
        if (
            compared or apart or (tags.mentions("most who sort") and not draft.subject and not tags.first(NOUN))
        ) and not tags.mentions("combined difference_of"):
            draft.group_by(condition.tag, By(field=test.field))
            condition.tag.mark("side")
            if compared:
                tags.take("versus")


def _compares_periods(draft: Draft) -> bool:
    return draft.compare is not None


def add_trend(draft: Draft) -> None:
    """A trend with no unit named gets the one that suits its period."""
    if (
        draft.tags.mentions("trend")
        and draft.figures
        and not any(isinstance(group, ByTime | ByPart) for group in draft.groups)
    ):
        draft.group_by(unspoken(), ByTime(grain=suitable_grain(draft)))


def suitable_grain(draft: Draft) -> Grain:
    period, calendar = draft.period, draft.context.calendar
    if period is None:
        return "month"
    if period.kind == "relative" and period.count > 2 and (period.unit != "day" or period.count <= 120):
        return period.unit
    window = calendar.window(period)
    days = (window.end - window.start) / DAY if window.start and window.end else 365
    return "day" if days <= 45 else "week" if days < 85 else "month"


def settle_hours(draft: Draft) -> None:
    """Over more than a day, "by hour" means the hour of the day."""
    window = draft.context.calendar.window(draft.period)
    short = window.start and window.end and window.end - window.start <= DAY
    counted = draft.period is not None and draft.period.kind == "relative" and draft.period.unit == "hour"
    for grouping in draft.groupings:
        if grouping.group == ByTime(grain="hour") and not (
            short or counted or grouping.tag.has("unspoken") or draft.tags.mentions("trend")
        ):
            grouping.group = ByPart(part="hour")


def place_bare_nouns(draft: Draft) -> None:
    """A noun with no marker only restates what is measured, or else it is a breakdown."""
    tags = draft.tags
    for tag in tags.find(NOUN):
        if tag.has("dated numeric verbal") or not draft.figures:
            continue
        if _restates(tag, draft):
            use(tag)
        elif (
            tag is draft.subject and not tags.before(tag, "prep of") and all(f.tag.has("verbal") for f in draft.figures)
        ):
            draft.group_by(tag, group_of(tag, draft))  # "accounts that churned"
        elif (
            not tag.has("table")
            or (tags.before(tag, "that") and draft.groups)
            or tags.mentions("respectively each share versus sort list which")
            or draft.last
        ):
            draft.group_by(tag, group_of(tag, draft))
        elif not all(draft.schema.reaches(anchor, draft.resolve(tag, "table").name) for anchor in draft.anchors):
            raise tangled(tag)
        elif tags.after(tag, "verbal verb pay average", skip="period") or tags.mentions("total"):
            use(tag)
        else:
            _ask_each_or_all(tag, draft)
    for tag in tags.find(UNIT):
        if group_of(tag, draft) in draft.groups:
            use(tag)
    for tag in tags.find("table"):
        if tag.has("verbal") and any(_is_source(meaning.name, draft) for meaning in tag.meant("table")):
            use(tag)


def _restates(tag: Tag, draft: Draft) -> bool:
    tags = draft.tags
    tested = [word for condition in draft.conditions for word in condition.tags]
    near = (tags.before(tag, f"{TERM} bound", skip="de"), tags.after(tag, f"{TERM} bound", skip="prep of rel be"))
    described = tags.before(tag, "other") or any(word in tested or word.has("qualified") for word in near if word)
    if (
        tags.before(tag, "all", skip=_MODIFIERS + " other")
        or tag.has("qualified people described")
        or (described and not tags.mentions("respectively each"))
    ):
        return not (tags.mentions("respectively") and not draft.groupings and tag.has("qualified"))
    grouped = {Target.of(group.field).table for group in draft.groups if isinstance(group, By)}
    return any(name in grouped or _is_source(name, draft) for name in (meaning.name for meaning in tag.meant("table")))


def _is_source(table: str, draft: Draft) -> bool:
    """Whether the figures come from this table, or from lines that take their date from it."""
    sources = [draft.model.tables[name] for name in draft.tables_of(draft.measures) or draft.anchors]
    return table == draft.fact or any(
        table in (source.name, (source.time or "").partition(".")[0]) for source in sources
    )


def _ask_each_or_all(tag: Tag, draft: Draft) -> None:
    ref: Ref = draft.ref_of(tag)
    table = draft.model.tables[Target.of(ref).table]
    choices = {"each": say("understand.each_option", term=table), "all": say("understand.total_option")}
    if draft.decide(tag.text, choices, say("understand.each_or_all", term=table)) == "each":
        draft.group_by(tag, By(field=ref))
    use(tag)
