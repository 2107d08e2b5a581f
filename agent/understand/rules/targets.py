"""A metric against its target."""

from agent.plan import Named
from agent.understand.draft import Draft, Figure
from agent.understand.kinship import is_part_of
from agent.understand.sentence import Tag


def read_target(draft: Draft) -> None:
    """ "Against target" sets a metric beside its own target, whichever of the two was named."""
    goals = {metric.target: metric for metric in reversed([*draft.model.metrics.values()]) if metric.target}
    named = {figure: figure.measure.metric for figure in draft.figures if isinstance(figure.measure, Named)}
    for figure, name in named.items():
        verb = _verb_of_target(figure.tag, draft) if name in goals else None
        if name not in goals or not (verb or draft.tags.mentions("versus and gt lt")):
            continue
        own = [target for other in named.values() if (target := draft.model.metrics[other].target)]
        if len(own) == 1 and is_part_of(figure.tag.text, draft.model.metrics[own[0]]):
            figure.measure = Named(metric=own[0])
        elif len(named) == 1 and not draft.last and (word := verb or draft.tags.before(figure.tag, "versus")):
            draft.figures.insert(0, Figure(Tag(word.start, word.start), Named(metric=goals[name].name)))


def _verb_of_target(target: Tag, draft: Draft) -> Tag | None:
    """Turns "missed" and "didn't hit" into "below"."""
    tags = draft.tags
    verb = tags.before(target, "meets misses gt lt", skip="de that period possessive")
    if verb and verb.has("meets misses"):
        negation = tags.before(verb, "not")
        tags.drop(filter(None, [negation]))
        verb.roles = frozenset({"lt" if verb.has("misses") != bool(negation) else "gt", "versus", "or_equal"})
    return verb
