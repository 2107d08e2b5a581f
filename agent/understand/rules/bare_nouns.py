"""A noun with no marker only restates what is measured, or else it is a breakdown."""

from agent.phrase import say
from agent.plan import By, Target
from agent.understand.draft import Draft, tangled
from agent.understand.rules.groups import MODIFIERS, group_of
from agent.understand.sentence import NOUN, TERM, UNIT, Tag, use


def place_bare_nouns(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find(NOUN) if draft.figures else ():
        if tag.has("dated numeric verbal"):
            continue
        if not _restates(tag, draft) and _breaks_down(tag, draft):
            draft.group_by(tag, group_of(tag, draft))
        use(tag)
    use(*(tag for tag in tags.find(UNIT) if group_of(tag, draft) in draft.groups))
    verbs = [tag for tag in tags.find("table") if tag.has("verbal")]
    use(*(tag for tag in verbs if any(_is_source(meaning.name, draft) for meaning in tag.meant("table"))))


def _breaks_down(tag: Tag, draft: Draft) -> bool:
    tags = draft.tags
    if not tag.has("table") or draft.last or tags.mentions("respectively each share versus sort list many"):
        return True
    if tags.before(tag, "de") and tags.before(tag, "rise fall growth", skip="de"):
        return True
    doers = tag is draft.subject and not tags.before(tag, "prep of") and all(f.tag.has("verbal") for f in draft.figures)
    if (doers and not tags.mentions("total how_much amount")) or (tags.before(tag, "that") and draft.groups):
        return True  # "accounts that churned", "top tracks and their artist"
    table = draft.model.tables[draft.resolve(tag, "table").name]
    if not all(draft.schema.reaches(anchor, table.name) for anchor in draft.anchors):
        raise tangled(tag)
    if (
        tags.after(tag, "verbal verb pay average", skip="period")
        or tags.mentions("total duration")
        or (tags.mentions("asked") and tags.after(tag, "figure"))
    ):
        return False
    choices = {"each": say("understand.each_option", term=table), "all": say("understand.total_option")}
    return draft.decide(tag.text, choices, say("understand.each_or_all", term=table)) == "each"


def _restates(tag: Tag, draft: Draft) -> bool:
    tags = draft.tags
    if tag.has("qualified described"):
        return bool(draft.groupings) or not tags.mentions("respectively")
    if tag.has("people") or tags.before(tag, "all", skip=f"{MODIFIERS} other"):
        return True
    tested = [word for condition in draft.conditions for word in condition.tags]
    near = (
        tags.before(tag, f"{TERM} bound", skip="de prep except_after" if tag.chinese else ""),
        tags.after(tag, f"{TERM} bound", skip="prep of rel be"),
    )
    described = tags.before(tag, "other") or any(word in tested or word.has("qualified") for word in near if word)
    if described and not tags.mentions("respectively each"):
        return True
    grouped = {Target.of(group.field).table for group in draft.groups if isinstance(group, By)}
    return any(meaning.name in grouped or _is_source(meaning.name, draft) for meaning in tag.meant("table"))


def _is_source(table: str, draft: Draft) -> bool:
    """Whether the figures come from this table, or from lines that take their date from it."""
    sources = draft.tables_of(draft.measures) or draft.anchors
    return table == draft.fact or any(table in (source, draft.schema.header_of(source)) for source in sources)
