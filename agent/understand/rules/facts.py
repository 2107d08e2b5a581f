"""Which table records what a question's subject did: orders, for "customers who ordered"."""

from agent.phrase import say
from agent.understand.draft import Draft, narrow
from agent.understand.meaning import Meaning
from agent.understand.rules.metrics import lacks_figure
from agent.understand.sentence import UNIT, Sentence, Tag


def find_fact(draft: Draft) -> None:
    subject = draft.subject
    if subject is None or not subject.has("table dimension") or draft.tags.mentions("when"):
        return
    if not is_about_subject(draft) and draft.tags.mentions("bound") and not subject.has("described"):
        return  # "accounts with over 3 urgent tickets" is a threshold
    clauses = split_clauses(draft)
    words = next(
        (clause for clause in clauses if deeds(clause, draft)), Sentence(tag for each in clauses for tag in each)
    )
    if deeds(words, draft) or (not lacks_figure(draft) and _implies_deed(draft)):
        draft.fact = fact_of(words, draft)
    if draft.fact and is_about_subject(draft):
        draft.anchors = [draft.fact]


def fact_of(clause: Sentence, draft: Draft) -> str | None:
    """The table nearest to the subject that reaches all that a clause names."""
    schema, table = draft.schema, subject_table(draft)
    below = schema.below(table)
    named = [found for tag in deeds(clause, draft) for found in tables_named(tag, draft) if found in below]
    values = [tag for tag in clause if tag.has("value segment") and not tag.has("verbal")]
    reaching = [name for name in below if all(is_within_reach(value, name, draft) for value in values)]
    if named:
        reaching = [name for name in reaching if any(schema.reaches(name, own) for own in named)] or named[:1]
    elif draft.tags.mentions(f"period buy {UNIT}"):
        reaching = [name for name in reaching if draft.model.tables[name].time]
    bought = [meaning.name for verb in clause.find("buy") for meaning in verb.meant("table")]
    found = narrow(
        [Meaning("table", name) for name in reaching],
        lambda fact: fact.name in named,
        lambda fact: any(schema.reaches(fact.name, own) for own in bought),
    )
    nearest = [
        fact for fact in found if not any(fact != other and schema.reaches(fact.name, other.name) for other in found)
    ]
    reason = say("understand.which_activity", term=draft.model.tables[table])
    return draft.choose(draft.subject.text, nearest, reason).name if nearest and draft.subject else None


def split_clauses(draft: Draft) -> list[Sentence]:
    """The stretches that each say one thing the subject did or did not do."""
    whole = is_about_subject(draft)
    tags = Sentence(tag for tag in draft.tags if tag is not draft.subject and (whole or _describes_subject(tag, draft)))
    clauses = [Sentence()]
    for at, tag in enumerate(tags):
        turns = tag.chinese and tag.has("not") and not tag.has("except prefix") and clauses[-1].mentions("buy verbal")
        if _opens_clause(tag, clauses[-1], Sentence(tags[at + 1 :])):
            clauses.append(Sentence())
        elif turns:
            clauses.append(Sentence([clauses[-1].pop()] if clauses[-1][-1].has("period") else []))
        clauses[-1].append(tag)
    return [clause for clause in clauses if clause]


def _opens_clause(tag: Tag, current: Sentence, rest: Sentence) -> bool:
    if tag.has("verbal") and current.mentions("verbal") and current[-1].has("value"):
        return True
    said = any(word.has("verb verbal value table none") and not word.has("have") for word in current)
    following = next(iter(rest.cut("and comma stop")), Sentence())
    acts = any(word.has("verb verbal not table metric") and not word.has("label qualified") for word in following)
    return said and acts and tag.has("and but comma")


def deeds(clause: Sentence, draft: Draft) -> list[Tag]:
    """The words that name a table with many rows to each of the subject's."""
    below = draft.schema.below(subject_table(draft))
    return [
        tag
        for tag in clause.find("table metric event")
        if any(table in below for table in tables_named(tag, draft))
        and not draft.tags.before(tag, "by each which", skip="classifier")
    ]


def tables_named(tag: Tag, draft: Draft) -> list[str]:
    """A noun that follows a denial may stand for the links to it: "not on any playlist"."""
    named = [draft.schema.table_of(meaning) for meaning in tag.meant("table") or tag.meant("metric event")]
    denied = tag.has("table") and draft.tags.before(tag, "not", skip="be prep verb")
    links = [link for table in named for link in draft.schema.below(table) if not draft.model.tables[link].time]
    return named + links if denied and not draft.schema.reaches(subject_table(draft), named[0]) else named


def subject_table(draft: Draft) -> str:
    assert draft.subject
    return draft.schema.table_of(draft.likeliest(draft.subject.meant("table") or draft.subject.meant("dimension"))[0])


def is_about_subject(draft: Draft) -> bool:
    """Whether the question lists or counts its subject, and measures nothing else."""
    return all(figure.tag is draft.subject for figure in draft.figures)


def is_within_reach(tag: Tag, table: str, draft: Draft) -> bool:
    return any(draft.schema.reaches(table, draft.schema.table_of(meaning)) for meaning in tag.meanings)


def _describes_subject(tag: Tag, draft: Draft) -> bool:
    """Whether it lies in a relative clause: "customers who ...", "……的客户"."""
    subject, tags = draft.subject, draft.tags
    assert subject
    if tag.start < subject.start:
        link, gap = tags.before(subject, "de"), tags.between(tag, subject)
    else:
        link, gap = tags.after(subject, "rel none", skip="prep value segment"), tags.between(subject, tag)
    return bool(link) and not gap.mentions("figure stop")


def _implies_deed(draft: Draft) -> bool:
    """Whether a deed is meant though none is named: "customers we served in May", "orders with both A and B"."""
    tags, table = draft.tags, subject_table(draft)
    foreign = [tag for tag in tags.find("value segment") if not is_within_reach(tag, table, draft)]
    if not is_about_subject(draft):
        return all(any(_describes_subject(tag, draft) for tag in found) for found in (foreign, tags.find("verb rel")))
    if draft.schema.is_fact(table):
        return bool(foreign) and tags.mentions("both not and contain")
    acted = any(not tag.has("have gain") and not tag.meanings for tag in tags.find("verb"))
    timed = tags.mentions("never") or (tags.mentions(f"period {UNIT}") and not tags.mentions("event new"))
    return tags.mentions("buy") or (acted and timed) or bool(foreign and (timed or tags.mentions("both not")))
