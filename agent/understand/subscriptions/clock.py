"""Times of day and time zones: "at 9", "5:30pm New York time", 早上九点半."""

from datetime import time
from functools import cache
from zoneinfo import available_timezones

from agent.phrase import say
from agent.refusal import Refusal
from agent.understand.numbers import is_digits, read_cardinal
from agent.understand.subscriptions.words import SLACK, Words
from agent.understand.text import split, touches

DAYPARTS = {"morning": 9, "noon": 12, "afternoon": 14, "evening": 18, "night": 21, "midnight": 0}
_FRACTIONS = {"half": 30, "quarter_past": 15, "quarter_to": 45}
_LONGEST_ZONE = 7  # tokens


def read_count(words: Words, at: int) -> tuple[int, int] | None:
    """A small whole number, and the word after it. 点 is a clock's here, never a decimal point."""
    if is_digits(words[at].text):
        return int(words[at].text), at + 1
    stop = next((word.start for word in words.row[at:] if word.has("dot")), len(words.tokens))
    found = read_cardinal(words.tokens[:stop], words[at].start) if words[at].start < stop else None
    return (int(found.value), words.after_token(found.end)) if found and not words[at].has("glue") else None


def take_times(words: Words) -> tuple[time, ...]:
    times: list[time] = []
    at, last_end = 0, -2
    while at < len(words):
        listed = words[at - 1].has("and") and last_end == at - 1
        if words[at].taken or not (found := _read_time(words, at, listed)):
            at += 1
            continue
        moment, start, at = found
        before = words[start - 1]
        if (before.has("bound") and not before.has("to") and not listed) or words[at].has("after_bound"):
            continue  # "orders after 6pm"
        words.take(start - (before.has("at") or listed), at)
        times.append(moment)
        last_end = at
    return tuple(sorted(set(times)))


def _read_time(words: Words, start: int, listed: bool) -> tuple[time, int, int] | None:
    if words[start].has("noon midnight") and words[start - 1].has("at to"):
        return time(12 * words[start].has("noon")), start, start + 1
    if not (count := read_count(words, start)):
        return None
    hour, after_hour = count
    minute, end = _read_minutes(words, after_hour)
    part = words[end].which(DAYPARTS) if words[end].has("meridiem daypart") and not words.is_chinese(end) else None
    end += bool(part)
    earlier = words[words.skip(start - 1, "at", -1)]
    if end == after_hour:  # a bare number: "at 9", but not "at 9 stores"
        alone = words[end].taken or words[end].zone or words[end].has(f"{SLACK} every plural send show me here if")
        if not (alone and (listed or words[start - 1].has("at daypart weekday"))):
            return None
    part = part or (earlier.which(DAYPARTS) if earlier.has("daypart") else None)
    part = part or next(
        (
            words[at].which(DAYPARTS)
            for at in range(end, end + 2)
            if words[at].has("daypart") and not words.is_chinese(at)
        ),
        None,
    )
    if hour > 24 or minute > 59:
        raise Refusal(say("subscribe.bad_time"))
    padded = words[start].text.startswith("0")
    return (
        _on_the_day(hour, minute, part or ("morning" if padded else None)),
        start
        - (
            earlier is words[start - 1]
            and earlier.has("daypart")
            and words.is_chinese(start - 1)
            and not earlier.has("every")
        ),
        end,
    )


def _read_minutes(words: Words, at: int) -> tuple[int, int]:
    digits = words[at + 1].text
    if (
        words[at].text in (":", ".")
        and is_digits(digits)
        and len(digits) == 2
        and touches(words.tokens, words[at + 1].start)
    ):
        return int(digits), at + 2 + words[at + 2].has("oclock")
    if not words[at].has("oclock"):
        return 0, at
    if fraction := words[at + 1].which(_FRACTIONS):
        return _FRACTIONS[fraction], at + 2
    if words[at].has("dot") and (count := read_count(words, at + 1)) and not words[at + 1].has("filler"):
        return count[0], count[1] + words[count[1]].has("minute_word")
    return 0, at + 1


def _on_the_day(hour: int, minute: int, part: str | None) -> time:
    if hour == 24 or (hour == 12 and part in ("evening", "night")):
        return time(23, 59)  # still the day that was named
    if part in ("morning", "midnight"):
        return time(0 if hour == 12 else hour, minute)
    # Nobody asks for a digest at five in the morning without saying so.
    late = hour < 12 if part in ("afternoon", "evening", "night") else 1 <= hour <= 5
    return time(hour + 12 * late, minute)


def take_zone(words: Words) -> str | None:
    """A zone counts only beside the schedule, so that a region called Pacific stays a region."""
    words.take_all("own_zone")
    for at, word in enumerate(words.row):
        if word.taken or not (found := _read_zone(words, at)):
            continue
        zone, end = found
        if (
            words[end - 1].has("zone_word")
            or words.is_chinese(at)
            or words[at - 1].taken
            or words[at - 1].has("to")
            or "/" in words.rest(at, end)
        ):
            if zone == "unclear":
                raise Refusal(say("subscribe.bad_zone"))
            words.take(at - words[at - 1].has("in"), end)
            return zone
    return None


def _read_zone(words: Words, at: int) -> tuple[str, int] | None:
    word = words[at]
    if word.zone:
        return word.zone, at + 1
    if word.has("offset"):
        sign, hours = words[at + 1].text, words[at + 2].text
        if sign not in ("+", "-"):
            return "UTC", at + 1
        name = f"Etc/GMT{-int(sign + hours):+}" if is_digits(hours) and words[at + 3].text != ":" else ""
        return name if name in _zones().values() else "unclear", at + 3
    texts = tuple(token.text for token in words.tokens[word.start : word.start + _LONGEST_ZONE])
    for length in range(len(texts), 0, -1):
        end = words.after_token(word.start + length)
        if (zone := _zones().get(texts[:length])) and ("/" in texts[:length] or words[end].has("zone_word")):
            return zone, end + words[end].has("zone_word")
    return ("unclear", at + 2) if not word.roles and words[at + 1].has("zone_word") and words[at - 1].taken else None


@cache
def _zones() -> dict[tuple[str, ...], str]:
    """By IANA name, and by city."""
    names = sorted(name for name in available_timezones() if "/" in name)
    cities = {split(name.rpartition("/")[2].replace("_", " ")): name for name in reversed(names)}
    return cities | {split(name): name for name in names}
