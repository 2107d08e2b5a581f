"""Sentences about subscriptions that exist: list, pause, resume, send now, cancel and edit."""

from typing import Literal, cast, get_args

from agent.intent import Reading, Understood, Unsure
from agent.phrase import say
from agent.refusal import Refusal
from agent.schedule import Cadence
from agent.subscribing import Order, Timing, Verb
from agent.understand.context import Context
from agent.understand.numbers import read_ordinal
from agent.understand.subscriptions.clock import read_count
from agent.understand.subscriptions.content import read_content
from agent.understand.subscriptions.timing import check_timing, take_timing
from agent.understand.subscriptions.trigger import take_trigger
from agent.understand.subscriptions.words import NOUN, SLACK, Words

_SWITCHES: tuple[Verb, ...] = ("pause", "resume", "cancel")
_POINTING = f"{SLACK} my it all"


def read_management(words: Words, context: Context) -> Reading | None:
    # Where the model has subscriptions or alerts of its own, only "my" ones are the bot's.
    nouns = [at for at in words.find(NOUN) if _is_ours(words, at)]
    if nouns and words.only(f"{SLACK} list my all {NOUN}") and words.find("list my all either"):
        if words.find("list my all") or words[nouns[0]].has("several"):
            return Understood(Order(verb="list").command())
        return None
    noun = nouns[-1] if nouns else None
    return (
        _read_content_edit(words, noun, context)
        or _read_switch(words, noun, context)
        or _read_edit(words, noun, context)
    )


def take_destination(words: Words, verb: int) -> Literal["me", "here"] | None:
    marked = (at for at, word in enumerate(words.row) if word.text in ("#", "@") and not word.taken)
    if words.find("elsewhere") or any(
        words[at - 1].has("to in send") and not words[at + 1].text.isdigit() for at in marked
    ):
        raise Refusal(say("subscribe.elsewhere"))
    if words.take_all("here") or words[verb].has("here"):
        words.take_all("me")
        return "here"
    return "me" if words.take_all("me") or words[verb].has("me") else None


def _is_ours(words: Words, at: int) -> bool:
    word, mine = words[at], any(each < at for each in words.find("my"))
    if (word.has("alert") and word.has("me")) or word.has("term"):
        return mine and not word.has("me")
    return word.has("digest alarm periodic") or mine or words[at - 1].has("periodic")


def _leads(words: Words, roles: str, noun: int | None) -> int | None:
    """The verb, which opens an English order. In Chinese it may follow what it is about: 把日报停掉."""
    for at in words.find(roles):
        follows = (
            noun is not None and at > noun and words.is_chinese(at) and words.only(f"{SLACK} now", noun + 1, at + 0)
        )
        numbered = noun is not None and at == noun + 2 and words.is_chinese(at) and words[noun + 1].text.isdigit()
        if (words.only(f"{SLACK} now it", 0, at) or follows or numbered) and not (
            words[at].has("term") and noun is None
        ):
            return at
    return None


def _read_switch(words: Words, noun: int | None, context: Context) -> Reading | None:
    sends = bool(words.find("now")) and (at := _leads(words, "send rerun", noun)) is not None
    if not sends and (at := _leads(words, "pause resume cancel", noun)) is None:
        return None
    assert at is not None
    verb = "send" if sends else cast(Verb, words[at].which(_SWITCHES))
    if noun is None:
        pointed = words.only(f"{_POINTING} now", 0, at) and words.only(f"{_POINTING} now", at + 1)
        if not pointed or (verb == "cancel" and not words.find("it")):
            return None
    elif words.find("asking") or (words.is_chinese(noun) and words[noun + 1].has("de")):
        return None
    words.take(at)
    words.take_all("now")
    return _aim(Order(verb=verb, vague=noun is None), words, noun, context)


def _read_content_edit(words: Words, noun: int | None, context: Context) -> Reading | None:
    """ "Add GMV to my digest", 从日报里去掉订单量."""
    at = None if noun is None else _leads(words, "add remove", noun)
    if noun is None or at is None or words[noun].has("alarm"):
        return None
    joint = next((each for each in words.find("to from") if at < each < noun), None)
    if joint is None and at < noun:
        return None
    start, end = at + 1, joint or len(words)
    if not (rest := words.rest(start, end)):
        return None
    adds = words[at].has("add")
    words.take(at, end + 1)
    order = _take_target(Order(verb="edit"), words, noun)
    return read_content(
        rest, words.text, context, lambda plans: order.but(plans=plans) if adds else order.but(without=plans[0])
    )


def _read_edit(words: Words, noun: int | None, context: Context) -> Reading | None:
    at = _leads(words, "edit", noun)
    if at is None or words[at + 1].has("article"):
        return None
    if noun is None and not (words[at + 1].has("it") or words.is_chinese(at)):
        return None
    words.take(at)
    order = _take_target(Order(verb="edit", vague=noun is None), words, noun)
    timing, said = take_timing(words, editing=True)
    if noun is None:  # "change it to weekly" is about the last answer
        sure = timing.times or (timing.weekdays and said and words[said.start].has("every"))
        if not (sure and words.only(SLACK)):
            return None
    check_timing(words, timing, said)
    trigger = take_trigger(words, context.model.currency)
    order = order.but(timing=timing, trigger=trigger, to=take_destination(words, at))
    words.take_all("send")
    if not words.only(SLACK, max(at, noun or 0)) or (
        timing == Timing() and not trigger and not order.to and words.find("to")
    ):
        return Unsure(say("subscribe.how_edit"))
    return _about(order, words, context)


def _aim(order: Order, words: Words, noun: int | None, context: Context) -> Reading:
    order = _take_target(order, words, noun)
    return Unsure(say("subscribe.no_end")) if words.find("limited") else _about(order, words, context)


def _about(order: Order, words: Words, context: Context) -> Reading:
    if words.only(SLACK):
        return Understood(order.command())
    return read_content(words.rest(), words.text, context, lambda plans: order.but(about=plans[0]))


def _take_target(order: Order, words: Words, noun: int | None) -> Order:
    """Which one: "digest 2", "my weekly digest", "all alerts", 第2个订阅."""
    everything = bool(words.take_all("all"))
    words.take_all("my it")
    if noun is None:
        return order.but(all=everything)
    word, number = words[noun], None
    after = words.skip(noun + 1, "number")
    if (
        words[after].text.isdigit()
        and (count := read_count(words, after))
        and not words[count[1]].has("oclock meridiem")
    ):
        number = count[0]
        words.take(noun, count[1])
    for at in range(noun):
        if not words[at].taken and (ordinal := read_ordinal(words.tokens, words[at].start)):
            number = int(ordinal.value.value)
            words.take(at, words.after_token(ordinal.end))
    periodic = [words[at] for at in words.find("periodic") if at <= noun]
    for each in (word, *periodic):
        each.taken = True
    kind = None if word.has("either cancel") else "alert" if word.has("alarm") else "digest"
    cadence = periodic[0].which(get_args(Cadence)) if periodic else None
    return order.but(number=number, kind=kind, cadence=cadence, all=everything)
