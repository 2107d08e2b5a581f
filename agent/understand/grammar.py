"""Reads a message into a plan, or says why it cannot. Every word must be taken by a rule or be unable to matter."""

from typing import Literal, get_args

from agent.intent import Describe, Query, Reading, Understood, Unsure
from agent.phrase import say
from agent.plan import Plan
from agent.understand.context import Context
from agent.understand.draft import Draft, Unclear
from agent.understand.leftovers import explain
from agent.understand.rules.orders import is_order_to_write
from agent.understand.rules.pipeline import ATTACH, PREPARE
from agent.understand.sentence import TERM, Sentence, Tag
from agent.understand.tagging import tag
from charts.spec import ChartKind

MAX_CHARACTERS = 600
Show = Literal["answer", "table", "sql", "csv", "xlsx"]
_SHOWS: tuple[Show, ...] = ("xlsx", "csv", "sql", "table")
_PLAIN: Show = "answer"
_CHARTS = " ".join(f"chart_{kind}" for kind in get_args(ChartKind))
_DISPLAY = f"show_chart show_table show_sql show_csv show_xlsx {_CHARTS}"


def read(text: str, context: Context) -> Reading:
    if len(text) > MAX_CHARACTERS:
        return Unsure(say("understand.too_long", limit=MAX_CHARACTERS))
    tagged = tag(text, context)
    draft = Draft(text, tagged.tags, context, notes=list(tagged.corrections))
    show, chart = take_display(draft.tags)
    if settled := _settle_early(draft):
        return settled
    for rule in PREPARE:
        rule(draft)
    if not any(found.has(TERM) or not found.harmless for found in draft.tags) and not _edits(draft):
        return _repeat(draft, show, chart)
    try:
        for rule in ATTACH:
            rule(draft)
    except Unclear as unclear:
        unknown = list(draft.tags.find("unknown"))
        return _blocked(draft, unknown, None) if unknown else unclear.unsure
    left = [found for found in draft.tags if not found.harmless]
    if left:
        return _blocked(draft, left, draft.plan())
    return Understood(Query(plan=draft.plan(), show=show, chart=chart), tuple(draft.notes))


def _settle_early(draft: Draft) -> Reading | None:
    tags = draft.tags
    words = Sentence(
        found
        for found in tags
        if not found.has("comma stop dash") and (not found.has("filler") or found.has("greeting"))
    )
    if (words.only("greeting help request") and words.mentions("greeting help")) or not tags:
        return Understood(Describe(topic="help"))
    if not words and tags.mentions("thanks"):
        return Unsure(say("understand.welcome"), chatter=True)
    if is_order_to_write(draft):
        return Unsure(say("understand.read_only"))
    if hidden := tags.first("withheld"):
        return Unsure(say("understand.withheld", words=hidden.text))
    return None


def take_display(tags: Sentence) -> tuple[Show, str | None]:
    words = tags.take(_DISPLAY)
    show: Show = next((show for show in _SHOWS if any(word.has(f"show_{show}") for word in words)), _PLAIN)
    chart = next((kind for kind in get_args(ChartKind) if any(word.has(f"chart_{kind}") for word in words)), None)
    for word in words:
        word.mark("display")
    return show, chart


def _edits(draft: Draft) -> bool:
    """Whether harmless words alone ask for something: "in total", "list them", "how many?"."""
    return (
        bool(draft.last) and draft.tags.mentions("total list how_many trend all") and not draft.tags.mentions("display")
    )


def _repeat(draft: Draft, show: Show, chart: str | None) -> Reading:
    last = draft.context.last
    if not draft.tags.mentions("display again"):
        asking = draft.tags.mentions("request which how_many how_much")
        return Unsure(say("understand.no_metric" if asking else "understand.chatter"), chatter=not asking)
    if last is None:
        return Unsure(say("understand.nothing_to_show"))
    return Understood(Query(plan=last, show=show, chart=chart))


def _blocked(draft: Draft, left: list[Tag], plan: Plan | None) -> Unsure:
    tags = draft.tags
    if (
        tags.mentions(TERM)
        or tags.mentions("how_many top most by share change average total count")
        or (draft.last and tags.mentions("more only instead except"))
    ):
        return explain(draft, left, plan if plan != draft.last else None)
    words = tuple(found.text for found in left)
    if tags.mentions("period how_much") and not tags.mentions("who"):
        return Unsure(say("understand.unknown", words=words), unknown=words)
    return Unsure(say("understand.chatter"), unknown=words, chatter=True)
