"""A follow-up edits the thread's last plan and keeps the rest. A complete question inherits nothing."""

from agent.plan import Among, By, Filter, Logic, Match, Measure, Named, Plan, Sort, Target, walk
from agent.understand.draft import Condition, Draft, Figure, Grouping, unspoken
from agent.understand.rules.conditions import columns_of
from agent.understand.sentence import NOUN, TERM, UNIT, Sentence, Tag, use

_ASKING = "how_many how_much which who request list when how duration"


def recognise(draft: Draft) -> None:
    """Runs before filler is dropped, since "how did" and "new question" tell."""
    last, tags = draft.context.last, draft.tags
    if (
        last
        and not tags.mentions("fresh")
        and _is_elliptical(Sentence(t for t in tags if not t.has("filler") or t.has("how")))
    ):
        draft.last = last
    if (
        draft.last
        and (word := tags.first("none"))
        and _opens(word, tags)
        and not tags.after(word, f"{NOUN} value segment")
    ):
        use(word)  # "no, I meant ..."
        word.mark("instead")
    for word in tags.find("not") if draft.last else ():
        if not word.has("none never except") and tags.after(word, "metric", skip="filler"):
            word.mark("instead_of")  # "orders, not revenue"


def _opens(word: Tag, tags: Sentence) -> bool:
    return all(tag.has("filler comma so") for tag in tags if tag.end <= word.start)


def _is_elliptical(tags: Sentence) -> bool:
    if not tags:
        return True
    measured = tags.mentions("metric") and any(
        tag.has("metric")
        and not (
            tag.has("table")
            and (
                tags.before(tag, "by which top most drop all", skip="number classifier value segment")
                or tags.before(tag, "value segment")
            )
        )
        for tag in tags
    )
    counted = any(
        tags.after(tag, "table", skip="classifier value segment new distinct") for tag in tags.find("how_many list")
    )
    acting = tags.mentions("table") and tags.mentions("which who when") and tags.mentions("verbal buy none never bound")
    if any(_is_pronoun(tag, tags) for tag in tags.find("that")) or tags.mentions("same"):
        return not (
            measured and tags.mentions("period") and tags.mentions(_ASKING) and not tags.mentions("same versus")
        )
    if not (measured or counted or acting):
        return not (
            tags.mentions("which list who")
            and tags.mentions("table")
            and tags.mentions("value segment")
            and not tags.mentions("most top more")
        )
    scoped = tags.mentions("period") + tags.mentions("by periodic top most") + tags.mentions("value segment")
    asking = any(tag.has(_ASKING) and not tag.has("request") for tag in tags)
    if any(tag.has("more") and not (tag.chinese and asking and tag is not tags[0]) for tag in tags):
        return not (asking and scoped > 1) and not (asking and tags.mentions("period") and tags.mentions("total"))
    if tags.mentions("instead add again instead_of drop") or tags[0].has("and but only none"):
        return scoped < 2 and not (asking and tags.mentions("period"))
    if tags[0].has("now so") and not tags[0].chinese and not asking:
        return not tags.mentions("period")
    return (not scoped and not tags.mentions(f"{_ASKING.replace('request', '')} total now ever we")) or (
        tags[0].has("sort by") and tags.mentions("sort") and not tags.mentions("period table")
    )


def _is_pronoun(tag: Tag, tags: Sentence) -> bool:
    """Whether it points back at the last answer, and not at a noun of this message."""
    if (tag.has("rel") and tags.before(tag, "table")) or tags.after(tag, "label", skip="classifier number"):
        return False
    if tag.has("rel") and tags.before(tag, "be"):
        return True
    return not any(other.has(TERM) and other.start < tag.start for other in tags) or (
        tag.has("rel") and tags.before(tag, "prep") is not None
    )


def inherit(draft: Draft) -> None:
    last = draft.last
    if last is None:
        return
    draft.time = draft.time or last.time
    _inherit_conditions(draft, last)
    regrouped = _inherit_groups(draft, last)
    swapped = _inherit_figures(draft, last)
    if draft.compare is None and not draft.tags.mentions("yoy previous") and not draft.tags.take("drop_comparison"):
        moved = draft.period != last.period and not isinstance(last.compare, str)
        draft.compare = None if moved or (draft.period is None and not draft.axis) else last.compare
    if not regrouped:
        draft.having = list(last.having) if not draft.tags.mentions("bound") else []
    kept = [
        sort
        for sort in last.sort
        if (sort.by in draft.groups or swapped.get(sort.by, sort.by) in draft.measures)
        and (sort.part == "value" or draft.compare)
    ]  # type: ignore[arg-type]
    draft.sort = [Sort(by=swapped.get(sort.by, sort.by), descending=sort.descending, part=sort.part) for sort in kept]  # type: ignore[arg-type]
    unlimited = (draft.tags.mentions("all") and len(draft.tags) < 6) or (
        draft.tags.mentions("drop") and draft.tags.take("filter")
    )
    if draft.groups and not unlimited and not (regrouped and (last.limit == 1 or draft.axis)):
        draft.limit = last.limit
        draft.limit_per = [group for group in last.limit_per if group in draft.groups]
    elif not draft.groups:
        draft.sort = []


def _inherit_figures(draft: Draft, last: Plan) -> dict[Measure, Measure]:
    """Returns what each old figure became."""
    tags = draft.tags
    removed = [figure for figure in draft.figures if _is_removed(figure.tag, tags)]
    draft.figures = [figure for figure in draft.figures if figure not in removed]
    old = [Figure(unspoken(), m) for m in last.measures if all(m != figure.measure for figure in removed)]
    tested = draft.figures and all(
        tags.beside(figure.tag, "bound", skip="be of classifier") for figure in draft.figures
    )
    if (
        not draft.figures
        or tested
        or (_adds(tags) and not tags.mentions("instead"))
        or (tags.mentions("share divided versus") and tags.mentions("that") and not tags.mentions("counted"))
    ):
        draft.figures = [*old, *draft.figures]
        return {}
    if len(draft.figures) == 1 and not tags.mentions("total average share"):
        new = draft.figures[0].measure
        names = {node for measure in last.measures for node in walk(measure) if isinstance(node, Named)}
        if (
            len(names) == 1
            and isinstance(new, Named)
            and tags.mentions("more instead")
            and not draft.schema.is_mean(draft.model.metrics[new.metric])
        ):
            swapped = {measure: _swap(measure, new) for measure in last.measures}
            draft.figures = [Figure(draft.figures[0].tag, measure) for measure in swapped.values()]
            return swapped
    return dict.fromkeys(last.measures[:1], draft.figures[0].measure)


def _swap(measure: Measure, new: Named) -> Measure:
    """The same share, running total or side, of another metric."""
    inner = getattr(measure, "of", None)
    return measure.model_copy(update={"of": _swap(inner, new)}) if inner else new


def _is_removed(tag: Tag, tags: Sentence) -> bool:
    word = tags.before(tag, "except instead_of drop not") or tags.after(tag, "drop")
    return bool(word and not word.used and use(word))


def _adds(tags: Sentence) -> bool:
    return (
        tags.mentions("add")
        or (bool(tags) and tags[0].has("with_word"))
        or (tags.mentions("again") and tags.mentions("split"))
    )


def _inherit_groups(draft: Draft, last: Plan) -> bool:
    """Returns whether the groups changed."""
    tags = draft.tags
    dropped = [grouping.group for grouping in draft.groupings if grouping.tag.has("dropped")]
    draft.groupings = [grouping for grouping in draft.groupings if not grouping.tag.has("dropped")]
    kept = [group for group in last.groups if group not in dropped]
    if (
        not draft.groupings
        and (tags.mentions("combined") or (tags.mentions("total") and not tags.mentions("share running takes")))
        and not tags.mentions("all table dimension top")
    ):
        _keep_ranked(draft, last)
        kept = []
    timed = {not isinstance(group, By) for group in draft.groups}
    deepens = (
        _adds(tags)
        or (tags.mentions("split") and tags.mentions("that"))
        or any(g.tag.has("each_group") and tags.mentions("that") for g in draft.groupings)
    )
    if draft.groupings and tags.mentions("instead") and not dropped and len(kept) == 1:
        kept = []
    elif draft.groupings and not dropped:
        asked = tags.mentions("most which") and not tags.mentions("each")
        kept = [
            g for g in kept if not asked and ((not isinstance(g, By)) not in timed or (deepens and isinstance(g, By)))
        ]
        kept = kept if last.measures else []
    if last.limit and kept and set(draft.groups) - set(kept):
        _keep_ranked(draft, last)
    draft.groupings = [*(Grouping(unspoken(), group) for group in kept), *draft.groupings]
    if last.limit and any(
        isinstance(c.test, Among) and c.tag.has("unspoken") and c.test.plan == last for c in draft.conditions
    ):
        draft.last = last.model_copy(update={"limit": None})
        return True
    return set(draft.groups) != set(last.groups)


def _keep_ranked(draft: Draft, last: Plan) -> None:
    """The top five stay the top five when they are added up or broken down."""
    ranked = last.groups[0] if last.groups else None
    if (last.limit or last.having) and isinstance(ranked, By) and len(last.groups) == 1:
        draft.conditions.append(Condition([unspoken()], Among(field=ranked.field, plan=last)))


def _inherit_conditions(draft: Draft, last: Plan) -> None:
    tags = draft.tags
    old = list(last.where)
    for noun in tags.find(NOUN):
        if word := tags.before(noun, "all drop"):
            freed = [test for test in old if _is_about(test, noun, draft)]
            old = [test for test in old if test not in freed]
            use(noun, word)
    for grouping in list(draft.groupings):
        if grouping.tag.has("dropped") and grouping.group not in last.groups:
            old = [test for test in old if not _is_about(test, grouping.tag, draft)]
    for condition in list(draft.conditions):
        old = _edit(old, condition, draft)
    if tags.mentions("drop none") and not draft.conditions and tags.first("filter") and old == list(last.where):
        old = []
    if not last.groups and tags.mentions("total") and not tags.mentions(f"{TERM} period {UNIT} share"):
        old = []  # "and overall?" after one filtered figure
    if old != list(last.where):
        tags.take("filter drop none")
    draft.conditions = [*(Condition([unspoken()], test) for test in old), *draft.conditions]


def _edit(old: list[Filter], new: Condition, draft: Draft) -> list[Filter]:
    tags = draft.tags
    columns = columns_of(new.test, draft)
    rivals = [test for test in old if columns & columns_of(test, draft) or new.test == test]
    lifts = tags.after(new.tags[-1], "filter", skip="de that") or any(tag.has("instead_of") for tag in new.tags)
    if (new.negated and (lifts or new.test in old)) or (
        not new.negated and tags.mentions("add contain") and new.test in map(_positive, _excluding(old))
    ):
        draft.conditions.remove(new)  # it takes back an earlier filter
        return [test for test in old if _positive(test) != new.test and not (lifts and test in rivals)]
    if new.negated:
        return old
    if (_adds(tags) or tags.mentions("versus contain")) and (
        same := [test for test in rivals if test not in _excluding(old)]
    ):
        new.test = _widen(same[0], new.test)
        new.tags.append(new.tag)
    elif not tags.mentions("only that"):
        rivals += [test for test in old if _is_sibling(test, new.test, draft)]
    elif not isinstance(new.test, Match) or new.test.op != "in":
        rivals = [test for test in rivals if test.kind == new.test.kind]
    return [test for test in old if test not in rivals]


def _excluding(tests: list[Filter]) -> list[Filter]:
    return [test for test in tests if _positive(test) != test]


def _positive(test: Filter) -> Filter:
    if isinstance(test, Match) and test.op == "not_in":
        return test.model_copy(update={"op": "in"})
    return test.of[0] if test.kind == "none" and len(test.of) == 1 else test


def _widen(old: Filter, new: Filter) -> Filter:
    if isinstance(old, Match) and isinstance(new, Match) and old.field == new.field:
        return old.model_copy(update={"values": tuple(dict.fromkeys(old.values + new.values))})
    return Logic(kind="any", of=(old, new))


def _is_sibling(old: Filter, new: Filter, draft: Draft) -> bool:
    """ "What about dairy?" after one product replaces it: no product is also another category."""
    if not isinstance(old, Match) or not isinstance(new, Match) or old.op != "in":
        return False
    one, other = Target.of(old.field), Target.of(new.field)
    if one.via != other.via or draft.schema.is_fact(one.table):
        return False
    names_a_row = one.dimension == draft.model.tables[one.table].title and draft.schema.reaches(one.table, other.table)
    return names_a_row or (
        other.dimension == draft.model.tables[other.table].title
        and not draft.schema.is_fact(other.table)
        and draft.schema.reaches(other.table, one.table)
    )


def _is_about(test: Filter, noun: Tag, draft: Draft) -> bool:
    names = {meaning.name for meaning in noun.meant("table dimension")}
    tables = {draft.model.segments[test.segment].table} if test.kind == "segment" else set()
    refs = {column.partition("@")[0] for column in columns_of(test, draft)}
    return bool(names & (refs | tables | {Target.of(ref).table for ref in refs}))
