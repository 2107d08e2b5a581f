"""Agreement with Microsoft Recognizers-Text's date cases: python -m benchmarks.dates FOLDER [--show misread]

Each case's whole sentence is read. A case is right if a phrase gives its dates, unread if none gives any dates, and
otherwise misread. Cases are set aside by the rules in `set_aside`, which look at the case and never at our reading.
"""

import argparse
import json
import re
import time
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

from agent.calendar import Calendar
from agent.plan import Dates, Relative
from agent.understand.periods import Anchored, anchor, find_periods
from agent.understand.text import normalise, tokenise

DAY = timedelta(days=1)
FORWARD = r"\b(next|upcoming|within|rest|remaining|from today|between now)\b"  # these start today and look ahead
# Phrases to which the source gives another meaning than docs/periods.md does.
OTHER_CONVENTIONS = {
    "last N units are whole units": r"(last|past|previous) (\w+ ?)?(week|month|quarter|year|decade)s|last \d+year"
    r"|\d+ (past|previous) |(近|过去|上|前) ?[\d一二三四五六七八九十]+ ?个?[周月年]",
    "N units ago is the whole unit": r"(week|month|year)s? ago|[周月年]前$",
    "a month's weeks count from its 1st or its end": r"(first|1st|3rd) week of (?!\d{4}|this year)|last week of"
    r"|月的第.周",
    "last Friday or March is the latest one": r"^(last|previous) (\w+day|sep|jan|feb|ma[ry]|apr|ju|aug|oct|nov|dec)",
    "the end of a period is its last day": r"end of|^eoy$",
}


@dataclass(frozen=True)
class Case:
    language: str
    text: str
    phrase: str
    today: date
    start: date
    end: date  # the day after the last


def load_cases(folder: Path) -> list[Case]:
    """Of a case's two candidates, past and future, the latest that has begun."""
    cases = []
    for line in (folder / "cases.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        today = date.fromisoformat(row["reference_date"])
        spans = sorted((each["start"], each["end_exclusive"]) for each in row["candidates"])
        begun = [span for span in spans if span[0] <= row["reference_date"]]
        start, end = map(date.fromisoformat, begun[-1] if begun else spans[0])
        cases.append(Case(row["lang"], row["text"], row["span"], today, start, end))
    return cases


def set_aside(case: Case) -> str | None:
    if case.start > case.today or re.search(FORWARD, normalise(case.phrase)):
        return "in the future"
    return next((name for name, words in OTHER_CONVENTIONS.items() if re.search(words, normalise(case.phrase))), None)


def judge(case: Case) -> tuple[str, str]:
    """The verdict, and the dates that we read."""
    calendar, tokens = Calendar(datetime.combine(case.today, datetime.min.time())), tokenise(case.text)
    first = max(case.text.lower().find(case.phrase.lower()), 0)
    read = []
    for span in find_periods(tokens, calendar):
        if tokens[span.start].start >= first + len(case.phrase) or tokens[span.end - 1].end <= first:
            continue
        meaning = span.value.meaning
        period = anchor(meaning, None, calendar) if isinstance(meaning, Anchored) else meaning
        if isinstance(period, Dates | Relative):
            ends = [calendar.whole(period).end, calendar.window(period).end]
            # The source leaves out a range's last unit, and today from "to date". We include both.
            ends += [calendar.whole(end).start for end in span.value.ends[1:]]
            ends += [calendar.now] if calendar.window(period).running else []
            start = calendar.whole(period).start
            read.append((start and start.date(), [end.date() for end in ends if end]))
    if len(read) == 1 and read[0][0] == case.start and case.end in read[0][1]:
        return "right", ""
    return "misread" if read else "unread", ", ".join(f"{start} to {ends[0] - DAY}" for start, ends in read)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", choices=["misread", "unread"], help="list these cases")
    arguments = parser.parse_args()
    cases = load_cases(arguments.folder)
    for reason, count in Counter(filter(None, map(set_aside, cases))).most_common():
        print(f"Set aside, {reason}: {count}")
    kept = [(case, *judge(case)) for case in cases if set_aside(case) is None]
    for language in ("en", "zh"):
        counts = Counter(verdict for case, verdict, _ in kept if case.language == language)
        shares = ", ".join(
            f"{counts[v]} {v} ({counts[v] / counts.total():.1%})" for v in ("right", "unread", "misread")
        )
        print(f"{language}: {counts.total()} cases, {shares}")
    for case, verdict, read in kept:
        if verdict == arguments.show:
            print(f"{case.text} [{case.phrase}] on {case.today}: {case.start} to {case.end - DAY}; read {read or None}")
    sentences = [(tokenise(case.text), Calendar(datetime.combine(case.today, datetime.min.time()))) for case in cases]
    began = time.process_time()
    for tokens, calendar in sentences:
        find_periods(tokens, calendar)
    print(f"{(time.process_time() - began) / len(sentences) * 1000:.3f} ms a sentence")


if __name__ == "__main__":
    main()
