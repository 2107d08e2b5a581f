"""What things did, or never did: customers who ordered, products with no sales, tea but not coffee."""

from agent.compiler.reach import reach
from agent.phrase import say
from agent.plan import Aggregate, Among, By, Filter, Has, Match, Named, Period, Plan, Target, Threshold
from agent.understand.draft import Condition, Draft, Figure, alternatives, narrow, tangled
from agent.understand.kinship import is_part_of
from agent.understand.rules.facts import deeds, fact_of, is_about_subject, is_within_reach, split_clauses, subject_table
from agent.understand.rules.metrics import lacks_figure, quantity_of
from agent.understand.sentence import UNIT, Sentence, Tag, use


def read_activity(draft: Draft) -> None:
    subject, fact, tags = draft.subject, draft.fact, draft.tags
    if subject is None or fact is None:
        return
    if not draft.figures and (lacks_figure(draft) or tags.mentions("bound")) and not tags.first("not"):
        use(*deeds(tags, draft))  # in "who bought most" the deed is what is measured, so it keeps its period
        return
    ref, counted, clauses = draft.ref_of(subject, "table dimension"), draft.figure_at(subject), split_clauses(draft)
    if counted and is_about_subject(draft) and len(clauses) == 1 and _is_plain(clauses[0], draft):
        _count_doers(counted, ref, fact, draft)
        _take_deed(clauses[0], fact, draft)
        return
    if tags.mentions(UNIT) and is_about_subject(draft):
        raise tangled(*(tag for tag in tags if tag.has(UNIT)))
    periods = [_take_period(clause, draft) for clause in clauses]
    stated = [period for period in periods if period]
    for clause, own in zip(clauses, periods, strict=True):
        shared = len(stated) == 1 and not clause.mentions("never ever period")  # "tea but not coffee in March"
        fact = (fact_of(clause, draft) if deeds(clause, draft) else None) or fact
        _read_clause(clause, ref, fact, stated[0] if shared else own, draft)
    if counted and Target.of(ref).dimension is None:
        counted.measure = draft.schema.counter(Target.of(ref).table)


def _is_plain(clause: Sentence, draft: Draft) -> bool:
    """Whether those who did it can simply be counted among the fact's rows."""
    special = clause.first("not") or _special_metric(clause, draft) or draft.tags.mentions("share")
    return not special and not _needs_each(clause, draft)


def _count_doers(counted: Figure, ref: str, fact: str, draft: Draft) -> None:
    table, dimension, via = Target.of(ref)
    counted.measure = (
        Aggregate(fn="count", field=ref, over=fact) if dimension or via else draft.schema.distinct_counter(table, fact)
    )
    tags = draft.tags
    verb = next((tag for tag in tags.find("verbal") if tag.has("metric table")), None)
    if not verb or dimension or draft.schema.is_person(table) or tags.mentions("distinct kinds bound have"):
        return
    # "How many books did we sell" may count titles or copies.
    options = {"kinds": counted.measure, "pieces": quantity_of(draft, verb, fact)}
    labels = {key: say("understand.term_option", term=measure) for key, measure in options.items()}
    in_pieces = tags.before(counted.tag, "pieces") and not tags.before(counted.tag, "any_thing")
    pieces = draft.metric_of(options["pieces"])  # the model may itself call them "books sold"
    named = pieces and not verb.chinese and is_part_of(f"{table} {verb.text}", pieces)
    counted.measure = options["pieces" if in_pieces or named else draft.decide(counted.tag.text, labels)]


def _take_deed(clause: Sentence, fact: str, draft: Draft) -> None:
    """Takes the verb, and an object that says nothing more: "bought any products"."""
    for noun in clause.find("table"):
        if draft.tags.before(noun, "verbal", skip="aspect") and is_within_reach(noun, fact, draft):
            use(noun)
    use(*deeds(clause, draft))


def _special_metric(clause: Sentence, draft: Draft) -> Tag | None:
    """A word for a metric that counts only some of its table's rows, or counts them on another date."""
    deed = next((tag for tag in clause.find("metric") if not tag.has("table")), None)
    leaves = [leaf for meaning in deed.meant("metric") for leaf in draft.schema.leaves(meaning.name)] if deed else []
    return (
        deed if all(leaf.where or leaf.time != draft.model.tables[leaf.table or ""].time for leaf in leaves) else None
    )


def _inner(clause: Sentence, draft: Draft) -> list[Condition]:
    """The filters that describe the deed, not the doer."""
    table = subject_table(draft)
    return [
        condition
        for condition in draft.conditions
        if condition.tags[-1] in clause
        and not any(is_within_reach(tag, table, draft) for tag in condition.tags)
        and not isinstance(condition.test, Has | Among)
    ]


def _denies_deed(condition: Condition) -> bool:
    """ "Never bought tea" denies the buying, where "bought anything except tea" only narrows it."""
    return condition.negated and (condition.tag.has("lacks") or not condition.tag.has("except prefix"))


def _needs_each(clause: Sentence, draft: Draft) -> bool:
    """Whether "tea and coffee" means both."""
    tags, inner = draft.tags, _inner(clause, draft)
    for condition in inner:
        joined = tags.between(condition.tag, condition.tags[-1]).mentions("and") or (
            tags.mentions("both") and alternatives(condition.test)
        )
        if joined and not condition.negated and not tags.mentions("respectively versus"):
            words = [tag.text for tag in condition.tags]
            choices = {"both": say("understand.both_option"), "either": say("understand.either_option")}
            reason = say("understand.both_or_either", words=words)
            return tags.mentions("both") or draft.decide(" ".join(words), choices, reason) == "both"
    return any(_denies_deed(condition) and condition.tag.has("not") for condition in inner)


def _read_clause(clause: Sentence, ref: str, fact: str, period: Period | None, draft: Draft) -> None:
    inner, each, special = _inner(clause, draft), _needs_each(clause, draft), _special_metric(clause, draft)
    denials = use(*(word for word in clause.find("not") if not word.has("except")))
    denied = [condition for condition in inner if _denies_deed(condition)]
    if denied and len(inner) > 1:
        raise tangled(denied[0].tag)
    draft.conditions = [condition for condition in draft.conditions if condition not in inner]
    where = [condition.test if denied else condition.filter for condition in inner]
    listed = next((test for test in where if each and alternatives(test)), None)
    others = tuple(test for test in where if test is not listed)
    _take_deed(clause, fact, draft)
    for case in [(*others, member) for member in alternatives(listed)] if listed else [others]:
        test = (
            _did(special, ref, case, period, draft)
            if special
            else Has(subject=ref, table=fact, where=case, period=period)
        )
        draft.conditions.append(Condition([clause[0]], test, negated=bool(denials or denied)))


def _did(deed: Tag, ref: str, where: tuple[Filter, ...], period: Period | None, draft: Draft) -> Filter:
    measure = Named(metric=draft.choose(deed.text, narrow(deed.meant("metric"), lambda found: not found.loose)).name)
    some = Threshold(of=measure, op=">", value=0)
    plan = Plan(measures=(measure,), groups=(By(field=ref),), where=where, period=period, having=(some,))
    return Among(field=ref, plan=plan)


def _take_period(clause: Sentence, draft: Draft) -> Period | None:
    """A subject with a date of its own, such as an order, keeps the period."""
    periods = [tag for tag in clause.find("period") if tag.period]
    table = subject_table(draft)
    happens = draft.schema.is_fact(table)
    if not periods or (happens and draft.model.tables[table].time and not clause.first("none")):
        return None
    alone = len(list(draft.tags.find("period"))) == 1 and not happens
    if len(periods) > 1 or (alone and not is_about_subject(draft) and not draft.measures_levels):
        raise tangled(*periods)  # it may date the figure as well
    return use(periods[0])[0].period


def cross_bridges(draft: Draft) -> None:
    """A filter that lies beyond a table of links picks the linked rows: plays of the tracks on a playlist."""
    schema, anchors = draft.schema, draft.tables_of(draft.measures)
    for condition in draft.conditions:
        test = condition.test
        if not isinstance(test, Match) or not anchors or any(reach(draft.model, own, test.field) for own in anchors):
            continue
        links = [name for name in schema.below(Target.of(test.field).table) if not draft.model.tables[name].time]
        ways = [
            Has(subject=join.to, table=link, where=(test,))
            for link in links
            for join in draft.model.tables[link].joins.values()
            if all(join.to in schema.steps(own) for own in anchors)
        ]
        if len(ways) == 1:
            condition.test = ways[0]
