"""With no figure, a question lists rows: its subject's, or those of the thing that it names."""

from agent.plan import By, Match, Target
from agent.understand.draft import Draft, Figure, Grouping, tangled, unspoken
from agent.understand.rules.assumptions import ask_for_metric
from agent.understand.sentence import NOUN, use


def list_records(draft: Draft) -> None:
    tags = draft.tags
    if draft.last and tags.first("list") and not tags.mentions("figure") and len(draft.measures) == 1:
        _list_counted(draft)
    if draft.figures:
        return
    if draft.last and tags.mentions("how_many") and draft.groups and isinstance(draft.groups[0], By):
        draft.figures = [Figure(unspoken(), draft.schema.counter(Target.of(draft.groups[0].field).table))]
        draft.groupings, draft.sort, draft.limit = [], [], None
        return
    subject = draft.subject
    shown = [
        tag
        for tag in tags.find(NOUN)
        if not tag.has("verbal") and (tag is subject or (not tag.has("qualified") and not tags.before(tag, "all")))
    ]
    for tag in sorted(shown, key=lambda tag: tag is not subject):
        draft.group_by(tag, By(field=draft.ref_of(tag)))
    draft.groupings.sort(key=lambda grouping: grouping.tag is not subject)
    use(*tags.find("qualified"))
    fields = [group.field for group in draft.groups if isinstance(group, By)]
    marked = any(grouping.tag.has("by_group each_group per_group") for grouping in draft.groupings) and not subject
    weighed = tags.mentions("side") and tags.mentions("comparative")
    if weighed or not fields or len(fields) < len(draft.groups) or (marked and not draft.last):
        raise ask_for_metric(draft)
    who = tags.first("who")
    if who and who.chinese and all(draft.schema.is_fact(Target.of(field).table) for field in fields):
        raise tangled(who)  # a list of orders does not say who took them
    _lead_with_rows(draft, fields)


def _list_counted(draft: Draft) -> None:
    """ "List them", after a count."""
    tables = draft.tables_of(draft.measures)
    if len(tables) == 1 and draft.measures[0] == draft.schema.counter(tables[0]):
        draft.figures, draft.sort, draft.compare = [], [], None
        draft.groupings = [
            Grouping(unspoken(), By(field=tables[0])),
            *(g for g in draft.groupings if isinstance(g.group, By)),
        ]
    elif not draft.groups:
        raise tangled(*draft.tags.find("list"))


def _lead_with_rows(draft: Draft, fields: list[str]) -> None:
    lead = Target.of(fields[0])
    tests = [c.test for c in draft.conditions if isinstance(c.test, Match) and c.test.op == "in" and not c.negated]
    named = [
        Target.of(test.field).table for test in tests if draft.schema.is_title(test.field) and "@" not in test.field
    ]
    owner = next(
        (table for table in named if all(draft.schema.reaches(table, Target.of(f).table) for f in fields)), None
    )
    if owner and (lead.dimension or lead.via or lead.table != owner):
        draft.groupings.insert(0, Grouping(unspoken(), By(field=owner)))
    elif lead.dimension and len(fields) == 1 and not draft.tags.mentions("numeric dated"):
        draft.figures = [Figure(unspoken(), draft.schema.counter(lead.table))]  # the values of a dimension, once each
    elif lead.dimension:
        draft.groupings.insert(0, Grouping(unspoken(), By(field=lead.table)))
    elif len(fields) == 1 and draft.schema.is_fact(lead.table) and (time := draft.model.tables[lead.table].time):
        draft.groupings.append(Grouping(unspoken(), By(field=time)))
    for tag in draft.tags.find("table"):
        if tag.has("verbal") and any(meaning.name == lead.table for meaning in tag.meanings):
            use(tag)
