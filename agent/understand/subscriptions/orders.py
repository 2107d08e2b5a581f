"""Whether a message sets up a digest or an alert. An ordinary question is passed on untouched."""

from agent.calendar import DAY
from agent.intent import Reading, Understood, Unsure
from agent.phrase import say
from agent.plan import Dates, Relative
from agent.refusal import Refusal
from agent.subscribing import Order, Timing
from agent.understand.context import Context
from agent.understand.grammar import MAX_CHARACTERS
from agent.understand.periods import AllTime, find_periods
from agent.understand.subscriptions.content import read_content
from agent.understand.subscriptions.manage import read_management, take_destination
from agent.understand.subscriptions.timing import Said, check_timing, take_timing
from agent.understand.subscriptions.trigger import take_trigger
from agent.understand.subscriptions.words import NOUN, SLACK, Words
from agent.understand.text import tokenise

_CUES = f"{NOUN} subscribe send alert pause resume cancel edit every periodic"
_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 31, "quarter": 92}


def read_subscription(text: str, context: Context) -> Reading | None:
    if len(text) > MAX_CHARACTERS or not Words(text).find(_CUES):
        return None
    words = Words(text)
    words.yield_to_model(context)
    for read in (read_management, _read_alert, _read_digest):
        for word in words.row:
            word.taken = False
        try:
            if reading := read(words, context):
                return reading
        except Refusal as refusal:
            return refusal.unsure
    return None


def _read_alert(words: Words, context: Context) -> Reading | None:
    verb = next((at for at in words.find("alert alarm") if _opens_alert(words, at)), None)
    if verb is None:
        return None
    if words[verb].has("wonder") and _wants_an_answer_now(words, verb):
        return None
    conditional = bool(words.find("if"))
    to = take_destination(words, verb)
    words.take(0 if words.only(f"{SLACK} subscribe send", 0, verb) else verb, verb + 1)
    timing, said = take_timing(words, grain_stays=True)
    trigger = take_trigger(words, context.model.currency)
    if trigger is None:
        sure = conditional and not words[verb].has("wonder term")
        return Unsure(say("subscribe.how_alert")) if sure else None
    check_timing(words, timing, said)
    words.take_all("if")
    for at in words.find("subscribe rerun"):
        if words[at + 1].taken or words.only(SLACK, 0, at):
            words.take(at)
    return _with_content(Order(verb="create", timing=timing, trigger=trigger, to=to), words, context)


def _opens_alert(words: Words, at: int) -> bool:
    """ "Alert me when…" and "set up an alert for…" lead their sentence, and 提醒我 may close it."""
    if words.find("asking") or (words[at].has("term") and not words[at + 1].has("if")):
        return False
    leads = words.only(f"{SLACK} subscribe send me here", 0, at)
    closes = words.only(f"{SLACK} me here", at + 1) and (words.is_chinese(at) or words[0].has("if"))
    return leads or closes or (words[at].has("me") and not words[at].has("wonder") and bool(words.find("if")))


def _wants_an_answer_now(words: Words, verb: int) -> bool:
    """ "Tell me" sets up an alert only with a "when" about the future: not "tell me if revenue was over 1M"."""
    asks_whether = words[verb].has("tell") and words[verb + 1].has("whether") and words.find("present")
    return bool(not words.find("if") or words.find("past") or asks_whether)


def _read_digest(words: Words, context: Context) -> Reading | None:
    try:
        timing, said = take_timing(words)
    except Refusal:
        if any(words.only(f"{SLACK} every weekday day", 0, at) for at in words.find("send subscribe")):
            raise
        return None
    verb = next((at for at in words.find("subscribe send show") if _opens_digest(words, at, said)), None)
    if verb is None:
        if said and words.only(SLACK):
            return _read_schedule_alone(words, timing, said)
        if not (said and _needs_no_verb(words, said)):
            return None
        verb = -1
    if not (_says_subscribe(words, verb) or (said and _is_schedule(words, verb, said, context))):
        return None
    check_timing(words, timing, said)
    to = take_destination(words, verb)
    words.take(verb, verb + 1)
    for at in words.find(f"{NOUN} subscribe"):
        if not words[at].has("term") and (words[at].has(NOUN) or words.only(SLACK, 0, at)):
            words.take(at - (words[at - 1].has("article")), at + 1 + words[at + 1].has("of on"))
    return _with_content(Order(verb="create", timing=timing, to=to), words, context)


def _read_schedule_alone(words: Words, timing: Timing, said: Said) -> Reading | None:
    """It answers "When should I send it?". But "monthly" and "on Fridays" follow up on a figure."""
    plural = any(word.has("plural") for word in words.row)
    if not (timing.times or timing.days or (timing.weekdays and not plural)):
        return None
    check_timing(words, timing, said)
    return Understood(Order(verb="create", timing=timing).command())


def _needs_no_verb(words: Words, said: Said) -> bool:
    """ "Revenue every Monday at 9" asks for nothing else."""
    if words[said.end].has("digest") and words.only(SLACK, 0, said.start):  # "a weekly digest of revenue"
        return not words[said.end].has("term")
    at_an_end = said.start == 0 or words.only(SLACK, said.end)
    english = not words.is_chinese(said.start)
    return english and at_an_end and words[said.start].has("every") and _has_clock(words) and not words.find("asking")


def _opens_digest(words: Words, at: int, said: Said | None) -> bool:
    word = words[at]
    if word.has("term") and not (said and _has_clock(words)):
        return False
    if word.has("show") and not word.has("send") and not _has_clock(words):
        return False
    if words.is_chinese(at) and word.has("send") and (word.has("me here") or words[at - 1].taken):
        return word.has("me here") or not words.find("asking")
    return words.only(f"{SLACK} me here it", 0, at) and not (words.is_chinese(at) and words.find("asking"))


def _has_clock(words: Words) -> bool:
    return any(word.taken and word.has("clock daypart") for word in words.row)


def _says_subscribe(words: Words, verb: int) -> bool:
    """ "Set up" and "create" subscribe only to something with a name such as digest."""
    word, nouns = words[verb], [at for at in words.find(NOUN) if at != verb and not words[at].has("term")]
    if word.has("subscribe") and not word.has("set_up"):
        return not words[verb + 1].has("de done")
    return word.has("subscribe") and any(words[at].has("digest periodic") for at in nouns)


def _is_schedule(words: Words, verb: int, said: Said, context: Context) -> bool:
    """Tells "revenue every month" as a schedule from "revenue every month last year" as a time axis."""
    if _has_clock(words) or words[said.end].has("limited"):
        return True
    anchor = next(word for word in words.row[said.start : said.end] if word.has("every periodic"))
    at_end = words.only(f"{SLACK} me here", said.end)
    if words.is_chinese(said.start):
        return anchor.has("every") and (
            (words[verb].has("send") and words.only("filler me here", said.end, verb) and said.end <= verb)
            or words[said.end].has("object")
        )
    if anchor.has("periodic"):
        named = words[said.end].has("digest") or (words[said.end].has("paper") and words[verb].has("subscribe"))
        return named or bool(said.weekdays or said.days) or (at_end and not _longer_period(words, said, context))
    if anchor.has("plural") and not at_end:
        return said.start < verb
    return at_end or said.start < verb or not _longer_period(words, said, context)


def _longer_period(words: Words, said: Said, context: Context) -> bool:
    for found in find_periods(tokenise(words.rest()), context.calendar):
        period = found.value.meaning
        window = context.calendar.whole(period) if isinstance(period, Dates | Relative) else None
        if not (window and window.start and window.end):
            return True
        if (window.end - window.start) / DAY > 1.5 * _DAYS.get(said.unit or "week", 366):
            return True
    return False


def _with_content(order: Order, words: Words, context: Context) -> Reading:
    if words.only(f"{SLACK} it"):
        if context.last is None:
            return Unsure(say("subscribe.what"))
        return Understood(order.but(plans=(context.last,)).command())
    rest = words.rest()
    all_time = any(isinstance(found.value.meaning, AllTime) for found in find_periods(tokenise(rest), context.calendar))
    return read_content(rest, words.text, context, lambda plans: order.but(plans=plans, all_time=all_time))
