"""Breakdowns: by a noun, or by a unit of time."""

from agent.calendar import DAY
from agent.plan import By, ByPart, ByTime, DatePart, Grain, Group, Relative
from agent.understand.draft import Draft, unspoken
from agent.understand.sentence import COUNTING, JOINER, NOUN, UNIT, Tag, use

_GRAINS: tuple[Grain, ...] = ("fiscal_quarter", "fiscal_year", "hour", "day", "week", "month", "quarter", "year")
_PARTS: dict[str, DatePart] = {
    "weekday": "weekday",
    "hour_of_day": "hour",
    "day_of_month": "day",
    "month_of_year": "month",
}
MODIFIERS = "of all classifier distinct that value segment flag de number new prefix"
_MARKS = {"each periodic": "each_group", "per": "per_group", "which": "asked"}
_GROUPABLE = f"{NOUN} {UNIT}"


def read_groups(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find(_GROUPABLE):
        if (
            tag.has("verbal")
            or (tag.has("numeric") and not tag.text)
            or (tag.has("dated") and _names_basis(tag, draft))
            or not (marker := _marker_of(tag, draft))
        ):
            continue
        tag.mark(" ".join(mark for roles, mark in _MARKS.items() if marker.has(roles)) or "by_group")
        if draft.last and (dropped := tags.before(tag, "drop instead_of not", skip="by prep")):
            use(dropped)
            tag.mark("dropped")
        draft.group_by(tag, group_of(tag, draft))
    for marker in tags.find("each"):  # "each of the last three months"
        span = tags.after(marker, "period")
        if span and isinstance(span.period, Relative) and span.period.count > 1 and not draft.axis:
            draft.group_by(unspoken("each_group"), ByTime(grain=span.period.unit))


def _marker_of(tag: Tag, draft: Draft) -> Tag | None:
    """The word that makes this one a breakdown."""
    tags = draft.tags
    if tag.has("periodic") or (tag.has("which") and tag.has(UNIT)):
        return tag
    if tag.has(UNIT) and (link := tags.before(tag, "de")) and tags.before(link, "bound", skip="money classifier"):
        return unspoken("which")  # 销售额过万的月份
    if tag.has(UNIT) and len(tag.text) == 1 and tags.after(tag, "figure") and not tags.before(tag, COUNTING):
        return unspoken("each")  # 月销售额
    if tag.has("per_row"):
        return unspoken("per")
    marker = tags.before(tag, "by which across", skip=MODIFIERS + " event" * tag.has(UNIT))
    if marker and not (marker.has("rel") and tags.before(marker, "table", skip="prep comma")):
        return None if _picks_rows(marker, tag, draft) else marker
    earlier = tags.before(tag, "each_group by_group per_group", skip="" if tag.has("qualified") else f"{JOINER} so")
    if earlier and not tags.beside(tag, "how_many"):
        return unspoken("each" if earlier.has("each_group") else "by")
    split = tags.after(tag, "split", skip="dash de") or tags.before(tag, "split", skip="of prep")
    if split and not tags.after(split, "by", skip="that") and not tag.has("qualified"):
        return split
    swaps = draft.last and draft.last.groups and tag.has("table") and tag.has("plural") and not tag.has("qualified")
    if (
        swaps
        and (opener := tags.before(tag, "more and", skip="prep"))
        and opener is tags[0]
        and not tags.mentions("add")
    ):
        return unspoken("by")  # "what about products?"
    if draft.last and draft.last.groups and tag.chinese and not tag.has("metric qualified"):
        return tags.before(tag, "drop instead_of instead")  # 换成城市
    return tags.before(tag, "drop instead_of") if draft.last else None


def _picks_rows(marker: Tag, noun: Tag, draft: Draft) -> bool:
    """ "Across all regions" and "orders by German customers" are no breakdowns."""
    tags = draft.tags
    if marker.has("across"):
        return tags.between(marker, noun).mentions("all value segment")
    persons = noun.has("plural") and any(draft.schema.is_person(found.name) for found in noun.meant("table"))
    doers = noun.has("qualified") and (
        tags.before(marker, "verb verbal") or (persons and tags.before(noun, "value segment"))
    )
    return not marker.has("each which") and bool(doers or (noun.has("described") and noun.has("plural")))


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
