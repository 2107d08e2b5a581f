"""Which nouns are counted."""

from agent.phrase import say
from agent.plan import Aggregate, Measure, Named
from agent.understand.draft import Draft
from agent.understand.rules.figures import add_figure
from agent.understand.rules.metrics import pick_metric, worth_of
from agent.understand.sentence import ADJECTIVE, JOINER, NOUN, UNIT, Sentence, Tag

_MODIFIER = " ".join(role for role in ADJECTIVE.split() if role not in ("de", "of"))


def read_counts(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("table dimension"):
        if tag.has("in_clause"):
            continue
        if tag.has("table") and tag.has("wants_money"):
            add_figure(draft, tag, worth_of(draft, tag))
        elif not tag.has("verbal dated flag numeric") and _is_counted(tag, draft):
            count_noun(draft, tag)
    count_neighbours(draft)


def count_neighbours(draft: Draft) -> None:
    """ "Revenue, orders and customers": each noun is counted once its neighbour is."""
    nouns = list(draft.tags.find("table"))
    for tag in (*nouns, *reversed(nouns)):
        if not tag.used and not tag.has("verbal") and _is_listed_with_figure(tag, draft):
            count_noun(draft, tag)


def count_noun(draft: Draft, tag: Tag) -> None:
    """Prefers the metric that shares the noun's name."""
    if tag.has("metric"):
        measure: Measure = Named(metric=pick_metric(draft, tag).name)
    elif tag.has("table"):
        measure = draft.schema.counter(draft.resolve(tag, "table").name)
    else:
        measure = Aggregate(fn="count", field=draft.ref_of(tag, "dimension"))
    tag.mark("counted")
    add_figure(draft, tag, measure)


def _is_ranking_basis(tag: Tag, draft: Draft) -> bool:
    """ "Top customers by orders"."""
    tags, marker = draft.tags, draft.tags.before(tag, "by")
    if not marker or marker.has("each per") or draft.figures or not tags.mentions("top most sort"):
        return False
    nouns = len(list(tags.find(f"{NOUN} {UNIT} that"))) + bool(draft.context.last)
    return tag.has("table") and tag.has("plural") and nouns > 1


def _is_counted(tag: Tag, draft: Draft) -> bool:
    tags = draft.tags
    if tag.has("counted"):
        return True
    if not tag.has("plural people") and (
        tags.after(tag, "figure") or (tags.after(tag, "table") and not tags.after(tag, "verbal"))
    ):
        return False  # the first word of a compound
    if tags.before(tag, "how_many", skip=f"{ADJECTIVE} period possessive not") or _is_bounded(tag, tags):
        return True
    if _is_ranking_basis(tag, draft):
        return True
    if not tag.has("table") or tags.before(tag, "each by which", skip="classifier all distinct"):
        return False
    return _is_asked_after(tag, draft) or (not draft.figures and (_is_most(tag, tags) or _is_shared(tag, tags)))


def _is_bounded(noun: Tag, tags: Sentence) -> bool:
    """ "Over 3 orders", but not "over $500 orders" or 5万以上的客户."""
    bound = tags.before(noun, "bound", skip=ADJECTIVE)
    if not bound or bound.has("mean_bound"):
        return False
    return bound.tests[0][1].kind != "money" and not tags.between(bound, noun).mentions("de")


def _is_asked_after(noun: Tag, draft: Draft) -> bool:
    """客户有多少, but not 客户花了多少 or 客户有多少订单."""
    tags = draft.tags
    asked = tags.after(noun, "how_many", skip="be verb total period respectively")
    if not asked or (draft.figures and not tags.mentions("bound")):
        return False
    return not tags.after(asked, "table metric money", skip=ADJECTIVE) and not tags.between(noun, asked).mentions(
        "verbal pay"
    )


def _is_most(noun: Tag, tags: Sentence) -> bool:
    """ "The most orders", 订单最多, where something else is there to be ranked."""
    most = tags.before(noun, "most", skip=ADJECTIVE) if noun.has("plural") else None
    if most and not most.has("size best busy speed price") and not tags.between(most, noun).mentions("verbal"):
        return True
    most = tags.after(noun, "most") if noun.chinese or (noun.has("plural") and tags.before(noun, NOUN)) else None
    if noun.chinese and tags.after(noun, "comparative", skip="which who") and tags.mentions("which who than"):
        return True  # 哪个订单多
    if most and most.chinese and tags.after(most, "verbal pay", skip="liking"):
        return False  # 客户最能买
    return bool(most and not most.has("size price")) and len(list(tags.find(f"table dimension who {UNIT}"))) > 1


def _is_shared(noun: Tag, tags: Sentence) -> bool:
    if tags.before(noun, "all") and tags.first("takes") is tags[0]:
        return False  # 占全渠道的几成, after an answer
    return bool(
        tags.before(noun, "share", skip=f"{ADJECTIVE} period possessive") or tags.after(noun, "share", skip="de")
    )


def _is_listed_with_figure(tag: Tag, draft: Draft) -> bool:
    tags = draft.tags
    if not (tag.has("plural") or tag.chinese) or _is_grouped_or_picked(tag, tags):
        return False
    if tag.chinese and tags.after(tag, "more") and tags.before(tag, "stop comma") and draft.figures:
        return True  # 销售额多少？订单呢？
    left = tags.before(tag, f"{JOINER} versus", skip=_MODIFIER)
    right = tags.after(tag, f"{JOINER} versus instead_of", skip="verb verbal")
    later = right and tags.after(right, "figure", skip=f"{JOINER} total average")
    if later and right and right.has("comma") and (tag.has("qualified") or tags.before(tag, "prep de")):
        return False  # "for French customers, revenue"
    between = f"{JOINER} verb verbal event" + " period prep stop" * tag.has("metric")
    if later or (left and tags.before(left, "figure", skip=between)):
        return True
    happens = tag.has("metric") and tag.has("plural") and draft.schema.is_fact(tag.meant("table")[0].name)
    return happens and bool(tags.beside(tag, "figure")) and not tags.before(tag, "prep of value segment")


def _is_grouped_or_picked(noun: Tag, tags: Sentence) -> bool:
    if tags.before(noun, "by each") or tags.before(noun, "top most which list", skip=f"number {ADJECTIVE}"):
        return True
    in_list = tags.before(noun, "by each", skip=f"{JOINER} {NOUN} {UNIT}")
    return (
        bool(in_list) and not tags.before(noun, "figure", skip=JOINER) and not tags.beside(noun, "figure", skip="and")
    )


def count_the_present(draft: Draft) -> None:
    """A table of people holds those who have gone too. A model that counts only those who remain means that count."""
    tags, schema = draft.tags, draft.schema
    figure = draft.figure_at(draft.subject)
    table = figure.measure.field if figure and isinstance(figure.measure, Aggregate) and not figure.measure.over else ""
    if not figure or table not in draft.model.tables or not schema.is_person(table):
        return
    if draft.fact or tags.mentions("event verbal ever bound new") or any(tag.has("period") for tag in tags):
        return
    counts = [m for m in draft.model.metrics.values() if m.table and schema.call_of(m)[0] in ("count", "distinct")]
    snapshots = [m for m in counts if m.over_time and not m.where and schema.steps(m.table or "").get(table) == 1]
    present = snapshots + [m for m in counts if m.table == table and (m.where or "").lower().endswith(" is null")]
    if len(present) == 1:
        figure.measure = Named(metric=present[0].name)
        draft.notes.append(say("understand.assumed_metric", metric=present[0]))
