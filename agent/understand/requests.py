"""What people say about themselves and the bot: a preference, or that they want a person."""

from functools import cache
from zoneinfo import available_timezones

from agent.intent import Command, Option, Reading, Understood, Unsure
from agent.phrase import say
from agent.plan import Named, walk
from agent.understand.context import Context
from agent.understand.frames import Words, as_typed, cores, match_frames, name_in, words_in
from agent.understand.inflection import noun_key
from agent.understand.text import load_words


def read_request(text: str, context: Context) -> Reading | None:
    for kind, slots in match_frames("requests", text):
        match kind:
            case "language":
                if language := _look_up(slots[0], _listed("languages")):
                    return _prefer(language=language)
            case "timezone":
                zone = _look_up(slots[0], _zones())
                return _prefer(timezone=zone) if zone else Unsure(say("prefer.no_zone", zone=as_typed(slots[0], text)))
            case "meaning":
                return _settle(slots[0], slots[1], text, context)
            case "unhappy":
                return Unsure(say("handoff.sorry"), (Option(say("handoff.offer"), _hand_off(context)),), chatter=True)
            case "person":
                return Understood(_hand_off(context))
            case _:
                return Understood(Command(name="preferences", args={"do": kind}))
    return None


def _prefer(**args: str) -> Understood:
    return Understood(Command(name="preferences", args={"do": "set", **args}))


def _settle(word: Words, meant: Words, text: str, context: Context) -> Reading:
    """One may choose among the model's meanings of a word. Only a steward may add one."""
    word = next(filter(context.lexicon.terms, cores(word)), word)
    chosen = set(context.lexicon.terms(word)) & set(name_in(meant, context.lexicon))
    if len(chosen) != 1:
        return Unsure(say("prefer.no_meaning", word=as_typed(word, text), meant=as_typed(meant, text)))
    return _prefer(word=as_typed(word, text), key=noun_key(word), meaning=chosen.pop().id)


def _hand_off(context: Context) -> Command:
    metrics = (node.metric for node in walk(context.last) if isinstance(node, Named)) if context.last else iter(())
    return Command(name="handoff", args={"metric": next(metrics, None)})


def _look_up(words: Words, names: dict[Words, str]) -> str | None:
    return next(filter(None, map(names.get, cores(words))), None)


@cache
def _listed(topic: str) -> dict[Words, str]:
    lists = (words[topic] for words in load_words("requests").values())
    return {words_in(name): value for names in lists for name, value in names.items()}


@cache
def _zones() -> dict[Words, str]:
    from babel import Locale

    cities = Locale("zh").time_zones
    zones = {}
    for zone in sorted(available_timezones()):
        if "/" in zone and not zone.startswith("Etc/"):  # Etc/GMT+8 is eight hours behind, against all expectation
            names = (zone, zone.rpartition("/")[2], cities.get(zone, {}).get("city", zone))
            zones.update(dict.fromkeys(map(words_in, names), zone))
    return zones | _listed("zones")
