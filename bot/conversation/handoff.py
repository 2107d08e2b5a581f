"""Hands a thread to a metric's owner, or else to a steward."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from agent.answer import Answer
from agent.intent import Command
from agent.person import Person
from agent.phrase import say
from agent.turn import Scope
from bot.adapters.platform import Platform, PlatformError
from bot.conversation.visit import Exchange
from bot.delivery.job import Send
from bot.replies.reply import Reply


async def hand_off(platforms: Mapping[str, Platform], command: Command, scope: Scope, exchange: Exchange) -> Answer:
    """The call holds neither the question nor its answer, which whoever is called may have no right to see."""
    request, metric = exchange.request, scope.view.model.metrics.get(str(command.args.get("metric")))
    owners = [metric.owner] if metric and metric.owner else []
    platform = platforms.get(request.place.platform)
    person = platform and await _find_one(platform, [*owners, *scope.edition.model.access.stewards])
    if not (platform and person):
        key = "handoff.name_owner" if owners else "handoff.nobody"
        return Answer("answered", "command", (say(key, owner=owners, metric=metric),))

    present = False
    with suppress(PlatformError):
        present = await platform.has_joined(request.place, person.id)
    call = Reply(
        language=scope.context.language,
        mentions=(person.id,) if present else (request.asker.id,),
        headline=scope.words(say("handoff.call_here" if present else "handoff.call_away")),
    )
    exchange.sends.append(Send(place=request.place if present else await platform.direct_place(person.id), reply=call))
    return Answer("answered", "command", (say("handoff.done"),))


async def _find_one(platform: Platform, names: Iterable[str]) -> Person | None:
    for name in names:
        with suppress(PlatformError):  # an owner may be a team's name, which no platform knows
            if (person := await platform.find(name)) and person.standing == "member":
                return person
    return None
