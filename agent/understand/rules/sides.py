"""Things side by side, and the difference, sum or ratio between them."""

from agent.plan import Arithmetic, By, Match, Only
from agent.understand.draft import Draft, Figure, alternatives, tangled, unspoken
from agent.understand.sentence import NOUN, UNIT, Sentence, use


def read_sides(draft: Draft) -> None:
    """ "A vs B" where A and B are not values of one dimension, or where their difference is wanted."""
    tags = draft.tags
    words = list(tags.find("versus"))
    wanted = bool(words) or (tags.mentions("respectively each") and not draft.groupings)
    difference = any(word.has("difference") for word in words) and not tags.mentions("which who") and not draft.compare
    for condition in draft.conditions if wanted and draft.figures else ():
        sides = alternatives(condition.test) if not condition.negated and len(condition.tags) > 1 else ()
        if sides and (condition.test.kind == "any" or (difference and len(sides) == 2)):
            draft.figures = [Figure(f.tag, Only(of=f.measure, where=(side,))) for f in draft.figures for side in sides]
            draft.conditions.remove(condition)
            condition.tag.mark("side")
            break
    if difference and len(draft.measures) == 2:
        left, right = draft.measures[:: -1 if tags.mentions("lesser") else 1]
        draft.figures.append(Figure(unspoken(), Arithmetic(op="-", left=left, right=right)))
        if tags.take("percent"):
            draft.figures.append(Figure(unspoken(), Arithmetic(op="/", left=draft.measures[-1], right=right)))


def split_lists(draft: Draft) -> None:
    """ "A and B, respectively" and "A vs B" show each value, where "A and B" adds them up."""
    tags = draft.tags
    each_noun = any(grouping.tag.has("each_group") and isinstance(grouping.group, By) for grouping in draft.groupings)
    apart = not each_noun and (
        tags.mentions("respectively alongside") or (tags.mentions("each") and not draft.groupings)
    )
    ranked = tags.mentions("most who sort") and not draft.subject and not tags.first(NOUN)
    for condition in () if tags.mentions("combined") else draft.conditions:
        if condition.negated or not isinstance(condition.test, Match) or not alternatives(condition.test):
            continue
        compared = condition.is_versus(tags) or (tags.mentions("versus") and draft.compare is None)
        picked = tags.after(condition.tags[-1], "which", skip="comma period figure de")  # A和B哪个卖得好
        stored = draft.context.lexicon.values.like(condition.test.field, "")
        every = set(stored) == set(condition.test.values) and not tags.mentions("total")  # 男女人数 filters nothing
        if (
            compared
            or apart
            or ranked
            or every
            or (picked and not tags.after(picked, f"{NOUN} {UNIT}", skip="classifier"))
        ):
            draft.group_by(condition.tag, By(field=condition.test.field))
            condition.tag.mark("side")
            use(*(tags.find("versus") if compared else ()))


def read_sum(draft: Draft) -> None:
    """ "Fees and tips combined" shows both, and their sum."""
    metrics = draft.metrics
    if len(metrics) != 2 or len(draft.measures) != 2 or not draft.tags.mentions("combined"):
        return
    alike = metrics[0].format == metrics[1].format and not any(map(draft.schema.is_mean, metrics))
    if alike and all(len(condition.tags) == 1 for condition in draft.conditions):
        draft.figures.append(Figure(unspoken(), Arithmetic(op="+", left=draft.measures[0], right=draft.measures[1])))


def take_versus(draft: Draft) -> None:
    """ "Compare" has done its work once the answer has things side by side."""
    tags, several = draft.tags, len(draft.measures) > 1
    weighed = tags.mentions("side") or (several and tags.mentions("than which how_much or gt lt"))
    if several or draft.groups or draft.compare:
        use(*(word for word in tags.find("versus") if weighed or not word.has("comparative than")))


def read_ratio(draft: Draft) -> None:
    """ "A as a percentage of B", "the ratio of A to B", "A per B", 每B的A."""
    if len(draft.measures) != 2 or not (pair := _top_and_bottom(draft.figures[0], draft.figures[-1], draft.tags)):
        return
    top, bottom = pair
    gap = draft.tags.between(draft.figures[0].tag, draft.figures[-1].tag)
    if any(condition.tag in gap for condition in draft.conditions):
        raise tangled(*gap)
    draft.tags.take("ratio divided share")
    bottom.tag.mark("denominator")
    draft.figures = [Figure(top.tag, Arithmetic(op="/", left=top.measure, right=bottom.measure)), top, bottom]


def _top_and_bottom(left: Figure, right: Figure, tags: Sentence) -> tuple[Figure, Figure] | None:
    if left.tag is right.tag:
        return (left, right) if tags.first("ratio divided") else None
    gap = tags.between(left.tag, right.tag)
    per = tags.before(right.tag, "per each", skip="classifier")
    takes = gap.mentions("takes") and not gap.mentions("comma")
    share_of = gap.mentions("share") and gap.mentions("of")
    if tags.first("ratio divided") or (per and not per.has("slash")) or takes or share_of:
        return left, right
    if left.tag.chinese and tags.before(left.tag, "each", skip="classifier"):
        return right, left
    # "What share of revenue is postage", 收入里运费占多少
    framed = tags.before(left.tag, "share", skip="of period possessive value segment total") or gap.mentions("within")
    return (right, left) if tags.first("share") and framed and not gap.mentions("and or") else None
