"""Top and bottom, overall or in each group, and rankings that only pick what another figure is about."""

from agent.phrase import say
from agent.plan import Among, By, ByTime, Group, Measure, Named, Part, Plan, Sort, Target
from agent.understand.draft import Condition, Draft, Grouping, narrow, tangled, unspoken
from agent.understand.meaning import Meaning
from agent.understand.rules.groups import group_of
from agent.understand.rules.times import period_of
from agent.understand.sentence import ADJECTIVE, NOUN, UNIT, Sentence, Tag, use
from agent.understand.vocabulary import listed, paraphrases

DEFAULT_LIMIT = 10
_RANKING = "top most sort"
_BEFORE_NOUN = f"number performer {ADJECTIVE} figure top most numeric period change verb dash flag"


def mark_firsts(draft: Draft) -> None:
    """ "The first five" is a top five, but "the latest five orders" goes by date."""
    tags = draft.tags
    for place in tags.find("ordinal"):
        if tags.before(place, "metric", skip="sort") and not tags.beside(place, "top most", skip="de"):
            place.roles |= {"top", "one"}
    for word in tags.find("first last"):
        noun = tags.after(word, "table", skip=f"number {ADJECTIVE}")
        if word.has("first") and _is_debut(word, tags):
            word.mark("debut")
        elif noun and draft.model.tables[noun.meant("table")[0].name].time and not noun.has("verbal"):
            word.mark("most by_date" + " low" * word.has("first"))
        elif tags.after(word, "number"):
            word.mark("top" + " low" * word.has("last"))


def _is_debut(word: Tag, tags: Sentence) -> bool:
    """ "Customers who placed their first order" are new ones."""
    asked = any(
        tags.after(tag, "table", skip="classifier new") or tags.before(tag, "table") for tag in tags.find("how_many")
    )
    return asked and not tags.after(word, "number")


def mark_new_limit(draft: Draft) -> None:
    """ "Make it 20" and "just 3" change how many of the last answer's rows are shown."""
    tags, last = draft.tags, draft.last
    numbers = list(tags.find("number"))
    if not last or not last.groups or len(numbers) != 1 or tags.mentions(_RANKING):
        return
    if tags.before(numbers[0], "only instead request more") and (last.limit or tags.mentions("only")):
        numbers[0].mark("top same_way")


def mark_ranked(draft: Draft) -> None:
    """Groups by the noun that is ranked, before a follow-up looks at the groups."""
    tags = draft.tags
    word = tags.first("top") or tags.first("most") or tags.first("sort")
    if not word:
        return
    noun = next((g.tag for g in draft.groupings if g.tag.has("asked")), None)
    following = tags.after(word, f"{NOUN} {UNIT}", skip=_BEFORE_NOUN)
    while following and (following.has("figure verbal numeric") or following.used):
        following = tags.after(following, f"{NOUN} {UNIT}", skip=_BEFORE_NOUN)
    free = [tag for tag in tags.find(f"{NOUN} {UNIT}") if not tag.has("verbal numeric dated label")]
    if following and tags.after(following, "table") in free and not following.has("plural"):
        following = tags.after(following, "table")
    if (
        not noun
        and not following
        and any(not g.tag.has("each_group") or (not tags.mentions("who") and not free) for g in draft.groupings)
        and all(tag.has("qualified") for tag in free)
    ):
        return
    noun = noun or following or (draft.subject if draft.subject in free else None) or next(iter(free), None)
    if noun and not noun.used:
        draft.group_by(noun, group_of(noun, draft))
    if noun:
        noun.mark("ranked")
        if _is_embedded(word, noun, draft):
            _set_period_aside(word, noun, draft)


def _is_embedded(word: Tag, noun: Tag, draft: Draft) -> bool:
    tags = draft.tags
    start = min(word, noun, key=lambda tag: tag.start)
    later = [
        figure.tag
        for figure in draft.figures
        if figure.tag.start > max(noun.start, word.start)
        and not tags.before(figure.tag, "by most", skip="period total of possessive value")
    ]
    earlier = any(tag.has("figure share how_much") and tag.end <= start.start for tag in tags)
    if word.chinese or noun.chinese:
        cut_later = word.start < noun.start and any(
            g.tag.start > noun.start and g.tag.has("each_group") for g in draft.groupings
        )
        embedded = not noun.has("asked") and (
            bool(later) or cut_later or any(tag.has("share") and tag.start > noun.start for tag in tags)
        )
    else:
        inside = earlier and tags.before(
            start, "of prep be verb share how_much figure", skip="period possessive number all"
        )
        cut_later = later and any(g.tag.start > later[0].start for g in draft.groupings)
        asked_later = later and (
            tags.after(noun, "possessive") or tags.between(noun, later[-1]).mentions("how_many how_much")
        )
        shared = tags.mentions("verb") and any(tag.has("share") and tag.start > noun.start for tag in tags)
        embedded = not noun.has("asked") and bool(inside or cut_later or asked_later or shared)
    if embedded:
        noun.mark("embedded")
    return embedded


def _set_period_aside(word: Tag, noun: Tag, draft: Draft) -> None:
    """With two periods, the one nearer the ranking dates it, and the other dates the figure."""
    periods = [tag for tag in draft.tags.find("period") if period_of(tag)]
    if len(periods) == 2 and not draft.tags.mentions("versus change"):
        own = periods[0] if word.chinese else min(periods, key=lambda tag: abs(tag.start - word.start))
        use(own)[0].mark("of_ranking")


def read_ranking(draft: Draft) -> None:
    tags = draft.tags
    words = tags.take(_RANKING)
    if not words:
        return
    extremes = [word for word in words if word.has("top most")]
    if (
        len({word.has("low") for word in extremes if word.has("top")}) > 1
        or len({word.has("low") for word in extremes if word.has("most")}) > 1
    ):
        raise tangled(*extremes)
    if (draft.figures and not draft.groups) or (
        tags.mentions("who") and all(g.tag.has("each_group") for g in draft.groupings)
    ):
        find_unnamed_group(words[0], draft)
    ranked = _ranked(words[0], draft)
    sort = _sort_of(words, ranked.group, draft)
    limit = _limit_of(words, ranked.tag, draft)
    tags.take("performer")
    others = [grouping for grouping in draft.groupings if grouping.group != ranked.group]
    if ranked.tag.has("embedded") and _nest(ranked, others, sort, limit, draft):
        return
    draft.sort, draft.limit = [sort], limit
    if (
        (place := next((tag for tag in tags if tag.has("ordinal") and not tag.has("first")), None))
        and place.number
        and place.number.value > 1
    ):
        if others:
            raise tangled(place)
        _skip_leaders(place, ranked.group, draft)
    draft.figures.sort(key=lambda figure: figure.measure != sort.by)
    if limit and draft.figures:
        per = [
            g for g in others if not g.tag.has("asked ranked") and not _describes(g.group, ranked.group, g.tag, draft)
        ]
        together = not ranked.tag.has("ranked") and not any(g.tag.has("each_group") for g in per)
        draft.limit_per = [] if together else [g.group for g in per]
        draft.groupings.sort(key=lambda grouping: grouping.group not in draft.limit_per)


def _skip_leaders(place: Tag, ranked: Group, draft: Draft) -> None:
    """The third best is the best, once the first two are left out."""
    placed = place.has("top") or draft.tags.beside(place, _RANKING, skip="classifier")
    if isinstance(ranked, By) and place.number and placed:
        draft.limit = int(place.number.value) - 1
        draft.conditions.append(Condition(use(place), Among(field=ranked.field, plan=draft.plan()), negated=True))
        draft.limit = 1


def _describes(group: Group, ranked: Group, tag: Tag, draft: Draft) -> bool:
    """ "Top customers and their country" shows a column more, and ranks within nothing."""
    return not tag.has("each_group by_group per_group unspoken side")


def _ranked(word: Tag, draft: Draft) -> Grouping:
    if not draft.groupings:
        raise tangled(word)
    named = [grouping for grouping in draft.groupings if grouping.tag.has("ranked")]
    nouns = [
        grouping
        for grouping in draft.groupings
        if isinstance(grouping.group, By) and grouping.group not in draft.limit_per
    ]
    return named[0] if named else nouns[-1] if nouns and draft.figures else (nouns or draft.groupings)[0]


def name_who(draft: Draft) -> None:
    """ "Who left in May" is answered with names."""
    who = draft.tags.first("who")
    if (
        who
        and draft.figures
        and not draft.tags.before(who, "table", skip="comma prep value segment")
        and not draft.tags.first(NOUN)
        and not any(isinstance(group, By) for group in draft.groups)
        and not draft.tags.mentions("how_many")
    ):
        find_unnamed_group(who, draft)


def find_unnamed_group(word: Tag, draft: Draft) -> None:
    """ "Who sold most?" ranks one of the tables that the figure reaches. The asker picks, if several fit."""
    schema, model, tags = draft.schema, draft.model, draft.tags
    named = [Target.of(c.test.field) for c in draft.conditions if c.test.kind == "match"]
    fixed = {target.table for target in named if target.dimension == model.tables[target.table].title}
    tables = [
        Meaning("table", name)
        for name, table in model.tables.items()
        if table.title
        and name not in fixed
        and not schema.is_fact(name)
        and all(name in schema.steps(anchor) for anchor in draft.anchors)
    ]
    if not tables:
        raise tangled(word)
    who = tags.first("who")
    if who or tags.mentions("agent_noun"):
        doers = _doers(draft)
        tables = narrow(
            tables,
            lambda table: table in doers,
            lambda table: schema.is_person(table.name),
            lambda table: table.name in draft.anchors,
            lambda table: any(schema.is_party(table.name, anchor) for anchor in draft.anchors),
        )
    elif tags.mentions("kinds classifier verbal"):
        tables = narrow(
            tables,
            lambda table: not schema.is_person(table.name),
            lambda table: any(schema.reaches(table.name, parent) for parent in fixed),
            lambda table: any(schema.steps(anchor)[table.name] == 1 for anchor in draft.anchors),
        )
    place = unspoken()
    place.mark("ranked" + " many" * tags.mentions("many"))
    draft.group_by(place, By(field=draft.choose((who or word).text, tables, say("understand.rank_what")).name))


def _doers(draft: Draft) -> list[Meaning]:
    """The tables that the model names after a verb of this question."""
    verbs = [tag.text.lower().rstrip("了过") for tag in draft.tags if tag.has("verbal verb pay buy")]
    verbs += [formal for verb in verbs for formal in paraphrases().get(verb, ())]
    verbs += listed("buying") if draft.tags.mentions("pay buy") else ()
    return [table for verb in verbs for table in draft.context.lexicon.doers(verb)]


def _sort_of(words: list[Tag], ranked: Group, draft: Draft) -> Sort:
    tags = draft.tags
    word = next(
        (found for role in ("ascending descending", "most", "top") for found in words if found.has(role)), words[0]
    )
    low = word.has("low ascending") != (
        word.has("most") and any(w.has("top") and w.has("low") for w in words) and not word.has("low")
    )
    if word.has("alphabetical"):
        return Sort(by=ranked, descending=False)
    repeated = tags.after(word, "by_group", skip="by")
    if repeated and sum(grouping.group == group_of(repeated, draft) for grouping in draft.groupings) > 1:
        return Sort(by=group_of(repeated, draft), descending=word.has("descending"))
    if column := _column_of(word, ranked, draft):
        return Sort(by=column, descending=not low)
    if word.has("same_way") and draft.sort:
        return draft.sort[0]
    if not draft.figures:
        raise tangled(word)
    measure = _basis(word, words, draft)
    metric = draft.model.metrics[measure.metric] if isinstance(measure, Named) else None
    part: Part = "value"
    if draft.compare and (tags.mentions("change yoy previous") or (draft.sort and draft.sort[0].part != "value")):
        amount = tags.mentions("money absolute") or not tags.mentions("percent speed growth yoy previous")
        part = draft.sort[0].part if not tags.mentions("change yoy previous") else "change" if amount else "rate"
        low = (low != word.has("speed")) != tags.mentions("fall down")
        low = low != (tags.mentions("improve") and metric is not None and metric.better == "lower")
    elif word.has("best") and metric and metric.better == "lower":
        low = not low
    elif (
        word.has("speed")
        and metric
        and metric.format in ("currency", "integer")
        and not draft.schema.is_mean(metric)
        and word.has("low")
    ) or (word.has("price") and metric and metric.format != "currency"):
        raise tangled(word)
    return Sort(by=measure, descending=not low, part=part)


def _column_of(word: Tag, ranked: Group, draft: Draft) -> By | None:
    """The dimension that orders a list of records."""
    if draft.figures or not isinstance(ranked, By):
        return None
    table = draft.model.tables[Target.of(ranked.field).table]
    named = [g.group for g in draft.groupings if g.tag.has("numeric dated") and isinstance(g.group, By)]
    ref = table.time if word.has("by_date") else None
    column = By(field=ref) if ref else next(iter(named), None)
    if column:
        draft.group_by(unspoken(), column)
    return column


def _is_named_basis(figure: Tag, skip: str, tags: Sentence) -> bool:
    marker = tags.before(figure, "by basis", skip=skip)
    return bool(marker and not marker.has("each"))


def _basis(word: Tag, words: list[Tag], draft: Draft) -> Measure:
    tags = draft.tags
    skip = "period possessive total average of value segment de how_many verb change share dash"
    marked = [f for f in draft.figures if f.tag.start >= 0 and _is_named_basis(f.tag, skip, tags)]
    near = [
        f
        for w in (word, *words)
        for f in draft.figures
        if f.tag in (tags.after(w, "figure", skip=skip) if not w.chinese else None, tags.before(w, "figure", skip=skip))
    ]
    if not marked and not near and draft.sort and draft.sort[0].by in draft.measures:
        return draft.sort[0].by  # type: ignore[return-value]
    tag = (marked or near or draft.figures)[0].tag
    return next(figure.measure for figure in draft.figures if figure.tag is tag)


def _limit_of(words: list[Tag], noun: Tag, draft: Draft) -> int | None:
    tags = draft.tags
    numbers = [tag for tag in tags if tag.has("number") and (not tag.used or tag in words)]
    placed = [
        tag
        for tag in numbers
        if tag in words
        or tags.beside(tag, "top most only which", skip="dash de be")
        or tags.after(tag, "ranked", skip=_BEFORE_NOUN)
    ]
    sizes = {tag.number.value for tag in placed if tag.number and tag.number.kind == "plain"}
    if len(sizes) == 1 and (size := sizes.pop()) >= 1 and float(size).is_integer():
        use(*placed)
        return int(size)
    extremes = [word for word in words if word.has("top most")]
    if not extremes:
        return draft.limit
    if any(word.has("one") for word in extremes):
        return 1
    several = (
        noun.has("plural many")
        or tags.mentions("many")
        or any(tag.has("performer") and tag.text.endswith("s") for tag in tags)
    )
    if (noun.has("unspoken") and not noun.has("ranked")) or noun.has("by_group each_group"):
        several = any(word.has("top") for word in extremes) or several
        return (draft.limit or DEFAULT_LIMIT) if several else 1
    if noun.chinese:
        several = several or any(word.has("top") and not word.has("low") for word in extremes)
    return DEFAULT_LIMIT if several else 1


def _nest(ranked: Grouping, others: list[Grouping], sort: Sort, limit: int | None, draft: Draft) -> bool:
    """Turns the ranking into a filter, unless showing the ranking itself answers the question."""
    tags = draft.tags
    own = next((period_of(tag) for tag in tags if tag.has("of_ranking")), None)
    within = [
        g
        for g in others
        if g.tag.has("each_group")
        and (g.tag.start < ranked.tag.start if g.tag.chinese else not isinstance(g.group, ByTime))
    ]
    pooled = tags.mentions("share combined") or (tags.mentions("total") and not tags.mentions("respectively each"))
    if within or not (others or own or pooled) or not isinstance(ranked.group, By) or sort.by not in draft.measures:
        if own:
            raise tangled(*(tag for tag in tags if tag.has("period")))
        return False
    inner = Plan(
        measures=(sort.by,),
        groups=(ranked.group,),
        where=draft.where,
        period=own or draft.period,
        time=draft.time,
        sort=(sort,),
        limit=limit or DEFAULT_LIMIT,
    )  # type: ignore[arg-type]
    draft.conditions.append(Condition([ranked.tag], Among(field=ranked.group.field, plan=inner)))
    basis = next(figure for figure in draft.figures if figure.measure == sort.by)
    if len(draft.figures) > 1:
        draft.figures.remove(basis)
    if pooled:
        draft.groupings.remove(ranked)
    return True
