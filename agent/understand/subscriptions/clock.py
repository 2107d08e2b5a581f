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
    times: set[time] = set()
    at, last_end = 0, -2
    while at < len(words):
        listed = words[at - 1].has("and") and last_end == at - 1
        if words[at].taken or not (found := _read_time(words, at, listed)):
            at += 1
            continue
        start = at - (words[at - 1].has("daypart") and words.is_chinese(at - 1) and not words[at - 1].has("every"))
        moment, at = found
        if words[start - 1].has("bound") or words[at].has("after_bound"):
            continue  # "orders after 6pm"
        words.take(start - (words[start - 1].has("at") or listed), at)
        for word in words.row[start:at]:
            word.roles |= {"clock"}
        times.add(moment)
        last_end = at
    return tuple(sorted(times))


def _read_time(words: Words, start: int, listed: bool) -> tuple[time, int] | None:
    if words[start].has("noon midnight") and words[start - 1].has("at to"):
        return time(12 * words[start].has("noon")), start + 1
    if not (count := read_count(words, start)):
        return None
    hour, after_hour = count
    minute, end = _read_minutes(words, start, after_hour)
    if words[end].has("meridiem"):
        part, end = words[end].which(DAYPARTS), end + 1
    elif end > after_hour or _stands_alone(words, start, end, listed):
        near = (words.skip(start - 1, "at", -1), *(() if words.is_chinese(end) else (end, end + 1)))
        part = next((words[at].which(DAYPARTS) for at in near if words[at].has("daypart")), None)
    else:
        return None
    if hour > 24 or minute > 59:
        raise Refusal(say("subscribe.bad_time"))
    return _on_the_day(hour, minute, part or ("morning" if words[start].text.startswith("0") else None)), end


def _stands_alone(words: Words, start: int, end: int, listed: bool) -> bool:
    """A bare number is a time in "at 9", but not in "at 9 stores"."""
    follows = words[end].taken or words[end].has(f"{SLACK} every daypart send show me here if own_zone tomorrow")
    zoned = _read_zone(words, end) or words[end + 1].has("zone_word")
    return bool(follows or zoned) and (listed or words[start - 1].has("at daypart weekday"))


def _read_minutes(words: Words, start: int, at: int) -> tuple[int, int]:
    digits = words[at + 1]
    if (
        words[at].text in (":", ".")
        and len(digits.text) == 2
        and is_digits(digits.text)
        and touches(words.tokens, digits.start)
    ):
        decimal = words[at].text == "." and not (words[start - 1].has("at") or words[at + 2].has("meridiem"))
        return (0, at) if decimal else (int(digits.text), at + 2 + words[at + 2].has("oclock"))
    # 时 is also "when": 低于10时.
    if not words[at].has("oclock") or (words[at].has("if") and not words[start - 1].has("daypart day weekday workday")):
        return 0, at
    if fraction := words[at + 1].which(_FRACTIONS):
        return _FRACTIONS[fraction], at + 2
    if words[at].has("dot") and not words[at + 1].has("filler") and (count := read_count(words, at + 1)):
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
    words.take_all("own_zone")  # the default
    for at, word in enumerate(words.row):
        if word.taken or not (found := _read_zone(words, at)):
            continue
        zone, end = found
        says_so = words[end - 1].has("zone_word") or words.is_chinese(at) or "/" in words.rest(at, end)
        if says_so or words[at - 1].taken or words[at - 1].has("to"):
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
