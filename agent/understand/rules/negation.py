"""Which filters are negated."""

from agent.plan import During, Logic, Match
from agent.understand.draft import Condition, Draft, tangled
from agent.understand.sentence import JOINER, NOUN, UNIT, Tag, use


def negate(draft: Draft) -> None:
    """A negation covers the filter next to it, and those listed with that one."""
    tags, conditions = draft.tags, draft.conditions
    conditions.sort(key=lambda condition: condition.tag.start)
    for word in tags.find("not except_after"):
        if word.has("never") or (word.has("none") and word is tags[0] and tags.after(word, "comma instead")):
            continue
        covered = _covered_after(word, draft) if word.has("not") else []
        if not covered and word.has("except_after"):
            covered = _covered_before(word, draft)
        if not covered:
            continue
        closer = tags.after(covered[-1].tags[-1], "except_after", skip=f"de {NOUN}")
        following = tags.after(covered[-1].tags[-1], "value segment")
        if following and following.start > word.start and not word.has("prefix") and not closer:
            raise tangled(word)  # "excluding German tea": both, or only the first?
        use(word, closer if closer and not closer.has("not") else None, *tags.find("other"))
        for condition in covered:
            condition.negated = True
            condition.tags.append(word)
            condition.tags.sort(key=lambda tag: tag.start)


def except_periods(draft: Draft) -> None:
    """ "Last year except December"."""
    tags = draft.tags
    for word in tags.find("except"):
        left_out = tags.after(word, "period", skip="prep")
        if left_out and left_out.period and any(tag.start < word.start for tag in tags.find("period")):
            draft.conditions.append(Condition(use(word, left_out), During(period=left_out.period), negated=True))
            use(*(tag for other in tags.find("other") for tag in (other, tags.after(other, UNIT))))


def _covered_after(word: Tag, draft: Draft) -> list[Condition]:
    skip = "be prep all that quote dash" + (
        f" {NOUN} rel verb verbal figure of de" if word.has("except") else " verb by pay rel request" * (not draft.fact)
    )
    nearest = next((c for c in draft.conditions if c.tag.start >= word.end and not c.negated), None)
    if not nearest or not draft.tags.between(word, nearest.tag).only(skip):
        return []
    covered = [nearest]
    for condition in draft.conditions[draft.conditions.index(nearest) + 1 :]:
        gap = draft.tags.between(covered[-1].tags[-1], condition.tag)
        if word.has("prefix") or not gap.mentions("and or") or not gap.only(f"{JOINER} prep de qualified"):
            break
        covered.append(condition)
    return covered


def _covered_before(word: Tag, draft: Draft) -> list[Condition]:
    covered: list[Condition] = []
    edge, skip = word, f"de {NOUN} all add again be that quote figure"
    for condition in reversed([c for c in draft.conditions if c.tags[-1].end <= word.start and not c.negated]):
        gap = draft.tags.between(condition.tags[-1], edge)
        if not gap.only(skip) or (covered and not gap.mentions("and or")):
            break
        covered.insert(0, condition)
        edge, skip = condition.tag, f"{JOINER} de qualified"
    return covered


def read_the_rest(draft: Draft) -> None:
    """ "A vs the rest" sets a filter beside its opposite. After an answer, "the others" turns it round."""
    tags, word = draft.tags, draft.tags.first("other")
    for side in draft.conditions:
        link = tags.before(side.tag, "and or versus") if side.tag.has("none") else None
        if link and (both := tags.before(link, "with_word")):  # "with and without"
            side.test, side.negated = Logic(kind="any", of=(side.test, side.filter)), False
            both.mark("respectively")
    if not word:
        return
    noun = tags.after(word, NOUN)
    said = [condition for condition in draft.conditions if condition.tag.start < word.start]
    if said and (tags.before(word, "versus and") or tags.mentions("versus respectively")):
        word.mark("" if tags.mentions("combined") else "respectively")
        side = said[-1]
        side.test = Logic(kind="any", of=(side.filter, Condition([], side.test, not side.negated).filter))
        side.negated = False
        side.tags += use(word, noun)
    elif draft.last and not said and len(kept := draft.last.where) == 1 and isinstance(kept[0], Match):
        draft.conditions.append(Condition(use(word), kept[0], negated=True))
        draft.last = draft.last.model_copy(update={"where": ()})
