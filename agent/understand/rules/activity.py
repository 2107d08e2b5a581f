"""What things did, or never did: customers who ordered, products with no sales, tea but not coffee."""

from agent.phrase import say
from agent.plan import (
    Aggregate,
    Among,
    By,
    Filter,
    Has,
    Match,
    Named,
    Occurrence,
    Period,
    Plan,
    Target,
    Threshold,
)
from agent.understand.draft import Condition, Draft, Figure, narrow, tangled
from agent.understand.meaning import Meaning
from agent.understand.rules.figures import ADJECTIVES, quantity_of
from agent.understand.rules.times import period_of
from agent.understand.sentence import UNIT, Sentence, Tag, use


def find_fact(draft: Draft) -> None:
    """Finds the table that records the subject's doings, if the question is about any."""
    subject = draft.subject
    if subject is None or not subject.has("table dimension") or draft.tags.mentions("when"):
        return
    table = draft.schema.table_of(draft.likeliest(subject.meant("table") or subject.meant("dimension"))[0])
    below = draft.schema.below(table)
    named = [found for tag in _deeds(draft, below) for found in _tables_named(tag, draft) if found in below]
    if not named and not _implies_deed(draft, table):
        return
    values = [tag for tag in draft.tags if tag.has("value segment by_noun") and not tag.has("verbal")]
    reaching = [
        name
        for name in below
        if (not named or any(draft.schema.reaches(name, own) for own in named))
        and all(any(draft.schema.reaches(name, draft.schema.table_of(m)) for m in tag.meanings) for tag in values)
    ]
    if not named and draft.tags.mentions(f"period {UNIT}"):
        reaching = [name for name in reaching if draft.model.tables[name].time]
    own = [name for name in reaching if name in named] or reaching or named[:1]
    nearest = [name for name in own if not any(other != name and draft.schema.reaches(name, other) for other in own)]
    if nearest:
        draft.fact = draft.choose(
            subject.text,
            [Meaning("table", name) for name in nearest],
            say("understand.which_activity", term=draft.model.tables[table]),
        ).name
        draft.anchors = [draft.fact] if _is_about_subject(draft) else draft.anchors


def _is_about_subject(draft: Draft) -> bool:
    return all(figure.tag is draft.subject for figure in draft.figures)


def _deeds(draft: Draft, below: list[str]) -> list[Tag]:
    tags = draft.tags
    return [
        tag
        for tag in tags.find("table metric event")
        if tag is not draft.subject
        and not tags.before(tag, "by each which", skip="classifier")
        and any(table in below for table in _tables_named(tag, draft))
        and (_is_about_subject(draft) or _is_in_clause(tag, draft))
    ]


def _tables_named(tag: Tag, draft: Draft) -> list[str]:
    found = tag.meant("table") or tag.meant("metric event")
    return [draft.schema.table_of(meaning) for meaning in found]


def _is_in_clause(tag: Tag, draft: Draft) -> bool:
    """Whether it lies in a clause that describes the subject: "customers who ...", "……的客户"."""
    subject, tags = draft.subject, draft.tags
    if subject is None:
        return False
    if tag.start < subject.start:
        return bool(tags.before(subject, "de")) and not tags.between(tag, subject).mentions("figure stop")
    return bool(tags.after(subject, "rel none", skip="prep value segment")) and not tags.between(subject, tag).mentions(
        "figure stop"
    )


def _implies_deed(draft: Draft, table: str) -> bool:
    tags, schema = draft.tags, draft.schema
    if not _is_about_subject(draft):
        return any(
            _is_in_clause(tag, draft) and not _is_own(tag, table, draft) for tag in tags.find("value segment")
        ) and any(_is_in_clause(tag, draft) for tag in tags.find("verb rel"))
    foreign = any(not _is_own(tag, table, draft) for tag in tags.find("value segment"))
    verbs = [tag for tag in tags.find("verb") if not tag.has("have gain") and not tag.meanings]
    if schema.is_fact(table):
        return foreign and tags.mentions("both not and contain")
    timed = (tags.mentions(f"period {UNIT}") and not tags.mentions("event new")) or tags.mentions("never")
    return tags.mentions("buy") or bool(verbs and timed) or (foreign and (tags.mentions("both not") or timed))


def _is_own(tag: Tag, table: str, draft: Draft) -> bool:
    return any(draft.schema.reaches(table, draft.schema.table_of(meaning)) for meaning in tag.meanings)


def read_activity(draft: Draft) -> None:
    subject, fact = draft.subject, draft.fact
    if subject is None or fact is None:
        return
    if not draft.figures and _ranks_by_deed(draft.tags):
        use(*_own_words(draft.tags, draft))
        return
    ref = draft.ref_of(subject, "table dimension")
    clauses = _clauses(draft, ref)
    counted = draft.figure_at(subject)
    first = clauses[0]
    deed = next((tag for tag in first.find("metric") if not tag.has("table")), None)
    simple = (
        len(clauses) == 1 and not first.first("not") and not _needs_all(first, draft) and not _is_special(deed, draft)
    )
    if counted and simple and _is_about_subject(draft):
        counted.measure = _count_doers(ref, fact, draft)
        _ask_kinds_or_pieces(counted, first, draft)
        use(*_own_words(first, draft))
        return
    if draft.tags.mentions(UNIT) and _is_about_subject(draft):
        raise tangled(*(tag for tag in draft.tags if tag.has(UNIT)))
    for clause in clauses:
        tests = _read_clause(clause, ref, fact, draft)
        draft.conditions += [Condition([clause[0]], *test) for test in tests]
    if counted and Target.of(ref).dimension is None:
        counted.measure = draft.schema.counter(Target.of(ref).table)


def _ranks_by_deed(tags: Sentence) -> bool:
    """In "who bought most" and "who bought over $500" the deed is what is measured, so it keeps its period."""
    return any(not word.has("by_date") for word in tags.find("top most sort bound")) and not tags.first("not")


def _ask_kinds_or_pieces(counted: Figure, clause: Sentence, draft: Draft) -> None:
    """ "How many books did we sell" may count titles or copies."""
    tags, verb = draft.tags, clause.first("verbal")
    if not verb or not verb.has("metric table") or not counted.tag.has("table") or tags.mentions("distinct kinds"):
        return
    if draft.schema.is_person(counted.tag.meant("table")[0].name) or tags.mentions("bound have"):
        return
    pieces = quantity_of(draft, verb, draft.fact or "")
    options = {"kinds": counted.measure, "pieces": pieces}
    labels = {key: say("understand.term_option", term=measure) for key, measure in options.items()}
    said = tags.before(counted.tag, "pieces")
    counted.measure = pieces if said and said.text != "个" else options[draft.decide(counted.tag.text, labels)]


def _count_doers(ref: str, fact: str, draft: Draft) -> Named | Aggregate:
    target = Target.of(ref)
    if target.dimension:
        return Aggregate(fn="count", field=ref, over=fact)
    return draft.schema.distinct_counter(target.table, fact)


def _clauses(draft: Draft, ref: str) -> list[Sentence]:
    """The stretches that each say one thing the subject did or did not do."""
    whole = _is_about_subject(draft)
    tags = [tag for tag in draft.tags if tag is not draft.subject and (whole or _is_in_clause(tag, draft))]
    acting = "verb verbal not table metric"
    clauses = [Sentence()]
    for tag in tags:
        rest = Sentence(other for other in tags if other.start >= tag.end).cut("and but comma stop")[:1]
        opens = (
            tag.has("and but comma")
            and rest
            and any(word.has(acting) and not word.has("label qualified") for word in rest[0])
        )
        turns = (
            tag.has("not")
            and not tag.has("except prefix")
            and tag.chinese
            and any(word.has("buy verbal") for word in clauses[-1])
        )
        if (opens or turns) and any(
            word.has("verb verbal value table none") and not word.has("have") for word in clauses[-1]
        ):
            moved = [clauses[-1].pop()] if turns and clauses[-1][-1].has("period") else []
            clauses.append(Sentence(moved))
        clauses[-1].append(tag)
    return [clause for clause in clauses if clause] or [Sentence([draft.subject])] if draft.subject else []


def _own_words(clause: Sentence, draft: Draft) -> list[Tag]:
    fact = draft.fact or ""
    return [
        tag
        for tag in clause.find("table metric event")
        if any(
            draft.schema.reaches(fact, table) and table in draft.schema.below(_subject_table(draft))
            for table in _tables_named(tag, draft)
        )
        and not draft.tags.before(tag, "by which", skip="classifier")
    ]


def _subject_table(draft: Draft) -> str:
    assert draft.subject
    return draft.schema.table_of((draft.subject.meant("table") or draft.subject.meant("dimension"))[0])


def _is_special(deed: Tag | None, draft: Draft) -> bool:
    """Whether a metric counts only some of its table's rows, or counts them on another date."""
    leaves = [leaf for meaning in deed.meant("metric") for leaf in draft.schema.leaves(meaning.name)] if deed else []
    return bool(leaves) and all(leaf.where or leaf.time != draft.model.tables[leaf.table or ""].time for leaf in leaves)


def _inner(clause: Sentence, draft: Draft) -> list[Condition]:
    """The filters that describe the deed, not the doer."""
    table = _subject_table(draft)
    return [
        condition
        for condition in draft.conditions
        if condition.tags[-1] in clause
        and not any(tag.meanings and _is_own(tag, table, draft) for tag in condition.tags)
        and not isinstance(condition.test, Has | Among)
    ]


def _needs_all(clause: Sentence, draft: Draft) -> bool:
    """Whether "tea and coffee" means both."""
    for condition in _inner(clause, draft):
        gap = draft.tags.between(condition.tag, condition.tags[-1])
        if gap.mentions("and") and not condition.negated and not draft.tags.mentions("respectively versus"):
            if draft.tags.mentions("both"):
                return True
            choices = {"both": say("understand.both_option"), "either": say("understand.either_option")}
            words = [tag.text for tag in condition.tags]
            return draft.decide(" ".join(words), choices, say("understand.both_or_either", words=words)) == "both"
    return any(
        condition.negated and condition.tag.has("not") and not condition.tag.has("except prefix")
        for condition in _inner(clause, draft)
    )


def _read_clause(clause: Sentence, ref: str, fact: str, draft: Draft) -> list[tuple[Filter, bool]]:
    inner, both = _inner(clause, draft), _needs_all(clause, draft)
    negated = bool([word for word in clause.find("not") if not word.has("except") and use(word)])
    flipped = [c for c in inner if c.negated and not c.tag.has("except prefix")]
    if flipped and len(flipped) == len(inner):
        negated, flipped[0].negated, flipped = True, False, []
    if flipped:
        raise tangled(flipped[0].tag)
    draft.conditions = [condition for condition in draft.conditions if condition not in inner]
    period = _take_period(clause, draft)
    deed = next((tag for tag in clause.find("metric") if not tag.has("table")), None)
    special = _is_special(deed, draft)
    words = use(*_own_words(clause, draft))
    own = next((t for word in words for t in _tables_named(word, draft) if not inner), fact)
    variants = [tuple(condition.filter for condition in inner)]
    if both and (listed := next((c for c in inner if _members(c.test)), None)):
        others = tuple(condition.filter for condition in inner if condition is not listed)
        variants = [(*others, member) for member in _members(listed.test)]
    if special and deed:
        measure = Named(metric=draft.choose(deed.text, narrow(deed.meant("metric"), lambda m: not m.loose)).name)
        some = Threshold(of=measure, op=">", value=0)
        return [
            (
                Among(
                    field=ref,
                    plan=Plan(measures=(measure,), groups=(By(field=ref),), where=where, period=period, having=(some,)),
                ),
                negated,
            )
            for where in variants
        ]
    return [(Has(subject=ref, table=own, where=where, period=period), negated) for where in variants]


def _members(test: Filter) -> tuple[Filter, ...]:
    if isinstance(test, Match) and len(test.values) > 1:
        return tuple(test.model_copy(update={"values": (value,)}) for value in test.values)
    return test.of if test.kind == "any" else ()


def _take_period(clause: Sentence, draft: Draft) -> Period | None:
    """A subject with a date of its own, such as an order, keeps the period."""
    periods = [tag for tag in clause.find("period") if period_of(tag)]
    if not periods or (
        draft.schema.is_fact(_subject_table(draft))
        and draft.model.tables[_subject_table(draft)].time
        and not clause.first("none")
    ):
        return None
    if len(periods) > 1:
        raise tangled(*periods)
    if (
        not _is_about_subject(draft)
        and len(list(draft.tags.find("period"))) == 1
        and not draft.schema.is_fact(_subject_table(draft))
    ):
        raise tangled(*periods)  # it may date the figure as well
    return period_of(use(periods[0])[0])


def read_new(draft: Draft) -> None:
    """New things are counted on their own date, or else on the date of their first deed."""
    tags = draft.tags
    for word in tags.find("new debut"):
        noun = (
            tags.after(word, "figure table", skip=f"{ADJECTIVES} how_many verb") if word.has("new") else draft.subject
        )
        figure = draft.figure_at(noun)
        if not noun or not noun.has("table"):
            continue
        table = draft.resolve(noun, "table").name
        if draft.model.tables[table].time and (figure or not draft.figures or draft.schema.is_fact(table)):
            use(word)
        elif figure:
            _count_firsts(figure, word, table, draft)


def _count_firsts(figure: Figure, word: Tag, table: str, draft: Draft) -> None:
    schema, tables = draft.schema, draft.model.tables
    dated = [
        m
        for m in draft.model.metrics.values()
        if m.table == table and m.time and not m.where and schema.call_of(m) == ("count", "*")
    ]
    facts = [name for name in schema.below(table) if tables[name].time]
    facts = (
        [draft.fact]
        if draft.fact
        else [name for name in facts if not any(schema.reaches(name, other) for other in facts if other != name)]
    )
    if len(dated) == 1 and not draft.fact:
        figure.measure = Named(metric=dated[0].name)
    elif len(facts) == 1 and (
        draft.fact or not any(d.type in ("date", "timestamp") for d in tables[table].dimensions.values())
    ):
        figure.measure = schema.distinct_counter(table, facts[0])
        draft.conditions.append(Condition([word], Occurrence(which="first", table=facts[0], per=table)))
        draft.fact = facts[0]
        use(
            *draft.tags.find("first"),
            *(tag for tag in draft.tags.find("table") if facts[0] in _tables_named(tag, draft)),
        )
    else:
        return
    use(word)
