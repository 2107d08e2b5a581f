"""When a subscription runs: "every Monday at 9", "on the 1st of each month", 每周一三五早上."""

from dataclasses import dataclass, field
from datetime import time
from typing import cast, get_args

from agent.phrase import say
from agent.refusal import Refusal
from agent.schedule import LAST, WORKDAYS, Cadence
from agent.subscribing import Timing
from agent.understand.numbers import read_ordinal
from agent.understand.subscriptions.clock import DAYPARTS, read_count, take_times, take_zone
from agent.understand.subscriptions.words import NOUN, SLACK, Words

UNITS = (*get_args(Cadence), "uneven")
_LONGEST_LEAD = 9  # words before "every", as in "on the 1st and the 15th of"


@dataclass
class Said:
    """The recurrence, and the words that it spans."""

    start: int
    end: int
    unit: str | None = None
    step: int = 1
    weekdays: set[int] = field(default_factory=set)
    days: set[int] = field(default_factory=set)
    dayparts: list[str] = field(default_factory=list)


def take_timing(words: Words, *, editing: bool = False, grain_stays: bool = False) -> tuple[Timing, Said | None]:
    """In an alert `grain_stays`: "daily revenue" names its figure, and not when to look at it."""
    from_tomorrow = bool(words.take_all("tomorrow"))
    times = take_times(words)
    said = _take_recurrence(words, editing, grain_stays)
    timezone = take_zone(words) if said or times or editing else None
    if said is None:
        return Timing(times=times, timezone=timezone), None
    times = times or tuple(time(DAYPARTS[part]) for part in said.dayparts)
    unit = said.unit or ("week" if said.weekdays else "month" if said.days else "day")
    timing = Timing(
        every="day" if unit == "uneven" else cast(Cadence, "week" if unit == "day" and said.weekdays else unit),
        hours=said.step,
        weekdays=tuple(sorted(said.weekdays)),
        days=tuple(sorted(said.days)),
        times=times,
        timezone=timezone,
        from_tomorrow=from_tomorrow,
    )
    return timing, said


def check_timing(words: Words, timing: Timing, said: Said | None) -> None:
    """Apart from the reading, because it applies only once the sentence is known to be a subscription."""
    if said is None:
        return
    monthly = timing.every in ("month", "quarter")
    if timing.every == "hour":
        fits = 0 < said.step <= 12 and 24 % said.step == 0 and not (timing.times or said.days)
    elif monthly and said.weekdays:
        fits = said.step == len(said.weekdays) == 1 and bool(said.days) and max(said.days) <= 4
    else:
        most = 31 if timing.every == "month" else 28 if monthly else 0
        fits = said.step == 1 and said.unit != "uneven" and all(monthly and day and day <= most for day in said.days)
    if not fits or words.find("limited") or _pairs_days_with_times(words, timing, said):
        raise Refusal(say("subscribe.bad_schedule"))


def _pairs_days_with_times(words: Words, timing: Timing, said: Said) -> bool:
    """ "Monday at 9 and Friday at 5" is not both times on both days."""
    clock = next((at for at in range(said.start, said.end) if words[at].has("clock")), said.end)
    return len(timing.times) > 1 and any(word.has("weekday") for word in words.row[clock : said.end])


def _take_recurrence(words: Words, editing: bool, grain_stays: bool) -> Said | None:
    """An "every" comes before a "daily", which is then the grain of the content."""
    every = [at for at in words.find("every") if not words[at - 1].has("per") or _lead(words, at) < at - 1]
    every.sort(key=lambda at: words[at].has("plural"))
    periodic = sorted(words.find("periodic"), key=lambda at: not (words[at + 1].taken or words[at + 1].has(NOUN)))
    periodic = [at for at in periodic if not grain_stays or words[at - 1].has("rerun")]  # "checked daily"
    bare = words.find("weekday workday first_day last_day") if editing else []
    for at in (*every, *periodic, *bare):
        said = _read_recurrence(words, at)
        # 每天的销售额 is a time axis, except in 订阅每天的销售额.
        describes = said and words[said.end].has("de") and not words[said.end + 1].taken
        if said and (not describes or words[words.skip(at - 1, "filler", -1)].has("subscribe")):
            kept_noun = words[at].has("paper")
            words.take(said.start + kept_noun, said.end)
            return said
    return None


def _read_recurrence(words: Words, at: int) -> Said | None:
    word = words[at]
    said = Said(at, at + 1, word.which(UNITS), step=2 if word.has("other") else 1)
    if word.has("every") and not said.unit and not word.has("plural"):
        step, unit_at = read_count(words, at + 1) or (said.step, at + 1)
        if unit := words[unit_at].which(UNITS):
            said.unit, said.step, said.end = unit, step, unit_at + 1
    _add_part(words, at, said)
    if word.has("paper"):
        return said
    cursor = said.end
    while cursor < len(words):
        if words[cursor].taken or words[cursor].has("on and of every the de"):
            after = _add_part(words, cursor, said) if words[cursor].has("plural") else None
            said.end, cursor = after or said.end, cursor + 1
        elif after := _add_part(words, cursor, said):
            said.end = cursor = after
        else:
            break
    if words[cursor].has("except") and said.unit in (None, "day", "hour"):
        _leave_out(words, cursor + 1, said)
    said.start = cursor = _lead(words, at)
    while cursor < at:
        cursor = _add_part(words, cursor, said) or cursor + 1
    return said if said.unit or said.weekdays or said.days or said.dayparts or said.step > 1 else None


def _leave_out(words: Words, at: int, said: Said) -> None:
    left_out = Said(at, at)
    while after := _add_part(words, words.skip(left_out.end, "on and"), left_out):
        left_out.end = after
    if left_out.weekdays and (kept := (said.weekdays or set(range(1, 8))) - left_out.weekdays):
        said.weekdays, said.end = kept, left_out.end


def _lead(words: Words, at: int) -> int:
    """Where "on the first Monday of every month" starts."""
    for start in range(max(at - _LONGEST_LEAD, 0), at):
        if not words[start].has("on at") and not (words[start].has("the") and words[at - 1].has("of")):
            continue
        trial, cursor = Said(start, at), start
        while cursor < at and (after := _add_part(words, cursor, trial) or (words[cursor].has(SLACK) and cursor + 1)):
            cursor = after
        if cursor == at and (trial.days or trial.weekdays or start == at - 1):
            return start
    return at


def _add_part(words: Words, at: int, said: Said) -> int | None:
    """Reads a weekday, a day of the month or a part of the day, and returns the word after it."""
    word = words[at]
    if word.has("weekday"):
        return _add_weekdays(words, at, said)
    if word.has("workday weekend"):
        said.weekdays.update(WORKDAYS if word.has("workday") else (6, 7))
    elif word.has("daypart"):
        said.dayparts.append(word.which(DAYPARTS) or "")
    elif word.has("first_day last_day") or (word.has("last") and words[at + 1].has("weekday workday")):
        said.days.add(1 if word.has("first_day") else LAST)
    elif word.has("month") and words[at - 1].has("the") and said.days:
        said.unit = "month"
    elif ordinal := read_ordinal(words.tokens, word.start) if at < len(words) else None:
        said.days.add(int(ordinal.value.value))
        after = words.after_token(ordinal.end)
        return after + words[after].has("day classifier")
    elif (count := read_count(words, at)) and words[count[1]].has("date_word"):
        said.days.add(count[0])
        return count[1] + 1
    else:
        return None
    return at + 1


def _add_weekdays(words: Words, at: int, said: Said) -> int:
    """Monday to Friday; and 周一三五, where only the first is spelt out."""
    day = int(words[at].which("1234567") or 1)
    said.weekdays.add(day)
    while True:
        joined = words[at + 1].has("through and")
        other = words[at + 1 + joined]
        short = "一二三四五六日".find(other.text) + 1 if len(other.text) == 1 and not other.taken else 0
        if not (following := int(other.which("1234567") or short)):
            return at + 1
        if words[at + 1].has("through"):
            said.weekdays.update((day + step - 1) % 7 + 1 for step in range((following - day) % 7))
        said.weekdays.add(following)
        day, at = following, at + 1 + joined
