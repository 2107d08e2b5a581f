"""A follow-up edits the thread's last plan and keeps the rest."""

from agent.plan import Among, By, Group, Measure, Named, Plan, walk
from agent.understand.draft import Condition, Draft, Figure, Grouping, unspoken
from agent.understand.rules.filter_edits import adds, inherit_conditions
from agent.understand.sentence import Sentence, Tag, use


def inherit(draft: Draft) -> None:
    last = draft.last
    if last is None:
        return
    draft.time = draft.time or last.time
    inherit_conditions(draft, last)
    regrouped = _inherit_groups(draft, last)
    swapped: dict[Measure | Group, Measure] = dict(_inherit_figures(draft, last).items())
    if draft.compare is None and not draft.tags.mentions("yoy previous"):
        moved = draft.period != last.period and not isinstance(last.compare, str)
        draft.compare = None if moved or (draft.period is None and not draft.axis) else last.compare
    if not regrouped:
        draft.having = list(last.having) if not draft.tags.mentions("bound") else []
    sorts = [sort.model_copy(update={"by": swapped.get(sort.by, sort.by)}) for sort in last.sort]
    shown = (*draft.groups, *draft.measures)
    draft.sort = [sort for sort in sorts if sort.by in shown and (sort.part == "value" or draft.compare)]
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
        or (adds(tags) and not tags.mentions("instead"))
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


def _inherit_groups(draft: Draft, last: Plan) -> bool:
    """Returns whether the groups changed."""
    tags = draft.tags
    dropped = [grouping.group for grouping in draft.groupings if grouping.tag.has("dropped")]
    draft.groupings = [grouping for grouping in draft.groupings if not grouping.tag.has("dropped")]
    kept = [group for group in last.groups if group not in dropped]
    if not draft.groupings and (word := tags.first("drop none")) and tags.after(word, "split"):
        use(word, tags.after(word, "split"))  # "drop the breakdown"
        kept = []
    if (
        not draft.groupings
        and (tags.mentions("combined") or (tags.mentions("total") and not tags.mentions("share running takes")))
        and not tags.mentions("all table dimension top")
    ):
        _keep_ranked(draft, last)
        kept = []
    timed = {not isinstance(group, By) for group in draft.groups}
    deepens = (
        adds(tags)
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
    same_ones = tags.mentions("they") and tags.mentions("period value segment figure") and not tags.mentions("top most")
    their = tags.mentions("they") and set(draft.groups) - set(last.groups)  # 他买了哪些产品
    if last.limit and (their or (kept and (set(draft.groups) - set(kept) or same_ones))):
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
