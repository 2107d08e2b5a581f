"""Items as one post: a card of tiles, then a section for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cachetools import TTLCache, cached

from agent.analysis.queries import dates, edit
from agent.answer import Answer
from agent.calendar import Window
from agent.charting import to_chart_table
from agent.intent import Analyse, Option
from agent.naming import name_scope
from agent.phrase import Phrase, say
from agent.plan import Plan
from agent.result import Result
from agent.turn import Scope
from bot.digests.arrival import in_whole_days
from bot.digests.items import Item, is_kpi
from bot.digests.shared import KEPT_SECONDS
from bot.replies.compose import compose
from bot.replies.speaker import Speaker
from charts.alt import add_alt
from charts.choose import choose
from charts.pivot import to_float
from charts.spec import ChartSpec, Tile

MAX_WHYS = 2


@dataclass(frozen=True)
class Issue:
    """One digest or alert, before it is known who reads it."""

    headline: Phrase
    items: Sequence[Item] = ()
    notes: tuple[Phrase, ...] = ()
    options: tuple[Option, ...] = ()
    seed: Plan | None = None
    urgent: tuple[Option, ...] = ()  # buttons that come first

    def abridged(self) -> "Issue":
        """Drivers and targets may name what some readers cannot see, though they can see the figure."""
        return replace(self, items=[replace(item, drivers=(), pace=None) for item in self.items])

    def evidence(self) -> Answer:
        """All that it shows, each figure with the result it came from: what the audience check reads."""
        parts = [Answer("answered", says=(*item.says, *item.drivers), result=item.result) for item in self.items]
        parts += [Answer("answered", says=item.pace[:1], result=item.pace[1]) for item in self.items if item.pace]
        if self.seed:  # an alert that clears shows no rows, yet tells how they stand
            parts.append(Answer("answered", result=Result(self.seed, "", (), [])))
        return Answer("answered", says=(self.headline,), notes=self.notes, sections=tuple(parts))

    def head(self) -> Answer:
        """What is each reader's own: the headline, the notes and the buttons."""
        whys = [_ask_why(item) for item in self.items if item.change and in_whole_days(item.change.window or Window())][
            :MAX_WHYS
        ]
        return Answer("answered", says=(self.headline,), notes=self.notes, options=(*self.urgent, *whys, *self.options))


@cached(TTLCache(256, KEPT_SECONDS), key=lambda items, scope: (tuple(items), scope.context.language))
def write_body(items: Sequence[Item], scope: Scope) -> dict[str, object]:
    """The fields of a reply that hold the items. They are written once for all who share them."""
    speaker = Speaker(scope.view.model, scope.calendar, scope.context.language)
    return {
        "chart": _draw_card([item for item in items if _is_tile(item)], scope),
        "sections": tuple(compose(_section(item, scope), speaker, scope.edition.warehouse.dialect) for item in items),
        "footer": speaker(say("reply.restricted")) if items and scope.view.model.row_limits else "",
    }


def pin(plan: Plan, scope: Scope) -> Plan:
    """A reply days later is still about the days that the post was."""
    window = scope.calendar.window(plan.period)
    if window.start and window.end and not window.running and in_whole_days(window):
        return edit(plan, period=dates(window.start, window.end))
    return plan


def _is_tile(item: Item) -> bool:
    result = item.result
    return bool(item.has_figures and result.plan and is_kpi(result.plan) and result.rows and result.columns[0].format)


def _section(item: Item, scope: Scope) -> Answer:
    if _is_tile(item) or not item.has_figures:
        return Answer("answered", says=(*item.says, *(item.pace or ())[:1], *item.drivers))
    chart = None if item.result.empty or not item.result.rows else choose(to_chart_table(item.result, scope))
    return Answer("answered", says=item.says, result=item.result, chart=chart)


def _ask_why(item: Item) -> Option:
    change = item.change
    assert change and change.plan and change.window and change.window.start and change.window.end
    plan = edit(change.plan, period=dates(change.window.start, change.window.end))
    return Option(say("digest.why", name=plan.measures[0]), Analyse(method="why", plan=plan))


def _draw_card(items: Sequence[Item], scope: Scope) -> ChartSpec | None:
    if not items:
        return None
    scopes = [scope.words(say("scope", parts=name_scope(item.result))) for item in items]
    shared = len(set(scopes)) == 1
    tiles = [_tile(item, "" if shared else own, scope) for item, own in zip(items, scopes, strict=True)]
    title, subtitle = (tiles[0].name, scopes[0]) if len(tiles) == 1 else (scopes[0] if shared else "", "")
    language, currency = scope.context.language, scope.view.model.currency
    return add_alt(
        ChartSpec(kind="kpi", title=title, subtitle=subtitle, language=language, currency=currency, tiles=tuple(tiles))
    )


def _tile(item: Item, own_scope: str, scope: Scope) -> Tile:
    column, change = item.result.columns[0], item.change
    name = " · ".join(filter(None, (scope.words(column), own_scope)))
    return Tile(
        name=name[:1].upper() + name[1:],
        value=to_float(item.result.rows[0][0]),
        format=column.format or "decimal",
        better=column.better,
        base=to_float(change.rows[0][1]) if change else None,
        base_name=scope.words(change.base_window) if change else "",
        history=tuple(to_float(row[1]) for row in item.history.rows if row[0]) if item.history else (),
    )
