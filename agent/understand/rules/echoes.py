"""Leftover words that only repeat what the plan already says."""

from agent.plan import Named, Target, walk
from agent.semantic.model import Asset
from agent.understand.draft import Draft
from agent.understand.kinship import is_part_of
from agent.understand.sentence import TERM, Tag, use
from agent.understand.vocabulary import listed


def take_echoes(draft: Draft) -> None:
    """ "Sign" adds nothing to the metric "signups", nor 问题 to a value of 问题类型."""
    tags = draft.tags
    for tag in tags.find("unknown new pay"):
        following = tags.after(tag, TERM)
        if not following and tags.before(tag, "speed", skip="to") and any(map(draft.schema.is_duration, draft.metrics)):
            use(tag)  # "fastest to reply, by response time"
        if tag.text.lower() in listed("bills") and _is_outgoing(tags.before(tag, "figure"), draft):
            use(tag)  # "postage charges"
        if following and not tag.has("pay"):  # an adjective belongs to its own noun
            assets = _assets_of(following, draft)
        elif len(tag.text) == 1 and not tags.after(tag, "aspect"):
            assets = _assets_of(tags.before(tag, TERM), draft)
        else:
            assets = _assets_in_plan(draft)
        if len(tag.text) == 1 and tags.before(tag, "segment") and tags.mentions("money"):
            continue  # 打折打了多少钱 is not the revenue of what was discounted
        if not tags.before(tag, "not by") and any(is_part_of(tag.text, asset) for asset in assets):
            use(tag)


def _is_outgoing(tag: Tag | None, draft: Draft) -> bool:
    figure = draft.figure_at(tag)
    metric = draft.metric_of(figure.measure) if figure else None
    return bool(metric and metric.format == "currency" and metric.better == "lower")


def _assets_of(tag: Tag | None, draft: Draft) -> list[Asset]:
    figure = draft.figure_at(tag)
    if figure and isinstance(figure.measure, Named):
        return [draft.model.metrics[figure.measure.metric]]
    return [draft.schema.asset_of(meaning) for meaning in tag.meanings[:1]] if tag and tag.used else []


def _assets_in_plan(draft: Draft) -> list[Asset]:
    model, found = draft.model, list[Asset]()
    for node in walk(draft.plan()):
        if isinstance(node, Named):
            found.append(model.metrics[node.metric])
        elif segment := getattr(node, "segment", None):
            found.append(model.segments[segment])
        elif (ref := getattr(node, "field", None)) and (dimension := model.dimension(ref)):
            found += [dimension, model.tables[Target.of(ref).table]]
    return found
