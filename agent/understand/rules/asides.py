"""What is said around a question: greetings, purposes and filler. None of it may hold anything that matters."""

from agent.calendar import Calendar
from agent.plan import Dates, Relative
from agent.understand.draft import Draft
from agent.understand.sentence import TERM, Sentence, Tag, use
from agent.understand.text import split
from agent.understand.vocabulary import listed

_WEEKDAYS = "on_1 on_2 on_3 on_4 on_5 on_6 on_7"
_WEIGHTY = "metric segment value withheld number not only instead except_after gt lt top most versus by periodic"
_LONGEST_ASKER = 7
_DROPPED = frozenset(
    {"wanting", "qualifier", "filler", "greeting", "fresh", "eq", "asking", "aside", "aspect", "share_hint"}
)


def skip_asides(draft: Draft) -> None:
    tags, calendar = draft.tags, draft.context.calendar
    for clause in tags.cut("comma stop dash open close because"):
        tags.drop(_who_asks(clause))
    clauses = tags.cut("comma stop dash open close because")
    for clause in clauses if len(clauses) > 1 else ():
        if _is_aside(clause, calendar):
            tags.drop(clause)
    for occasion in tags.find("occasion"):
        _skip_occasion(occasion, tags, calendar)


def drop_filler(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("weak"):
        if (
            tag.number
            and not tag.when
            and not tags.before(tag, "top gt ge lt le eq only")
            and not tags.after(tag, "ge_after most top")
        ):
            use(tag)
    tags.drop(tag for tag in tags if tag.has("filler asking wanting") and tag.roles <= _DROPPED and not tag.meanings)


def _who_asks(clause: Sentence) -> list[Tag]:
    """ "Ann from finance wants to know": the words that open a clause and say whose question it is."""
    verb = clause.first("wanting")
    asker = Sentence(clause[: clause.index(verb)] if verb else ())
    if not asker.mentions("unknown occasion mine") or asker.mentions("metric number not which who how_many by request"):
        return []
    return [] if len(asker) > _LONGEST_ASKER or asker.mentions("period") else [*asker]


def _is_aside(clause: Sentence, calendar: Calendar) -> bool:
    if not clause.mentions("occasion asking aside"):
        return False
    for tag in clause:
        if tag.has("unknown") and "".join(split(tag.text)) in listed("ordinary"):
            return False
        if tag.has("value") and clause.after(tag, "asking", skip="be filler"):
            continue  # who is asking: "Finance wants to know"
        if (tag.has(_WEIGHTY) and not tag.has("weak also_occasion filler")) or (
            tag.has(TERM) and not tag.has("verb also_occasion")
        ):
            return False
        if tag.when and not _is_appointment(tag, calendar):
            return False
    return not (clause.mentions("unknown") and clause.mentions("that") and not clause.mentions("occasion"))


def _is_appointment(tag: Tag, calendar: Calendar) -> bool:
    """Whether a time says when the answer is needed, not what it should cover."""
    meaning = tag.when.meaning if tag.when else None
    if isinstance(meaning, Dates | Relative):
        start = calendar.whole(meaning).start
        return start is not None and start.date() >= calendar.today
    return tag.has(_WEEKDAYS) or getattr(meaning, "kind", None) in ("unread", "vague")


def _skip_occasion(occasion: Tag, tags: Sentence, calendar: Calendar) -> None:
    """ "For Monday's board meeting" goes, but not "meeting revenue" or "revenue from meetings"."""
    if occasion not in tags or (tags.after(occasion, f"{TERM} de", skip="occasion") and not occasion.chinese):
        return
    phrase = [occasion]
    while word := tags.before(phrase[-1], f"filler mine possessive that period periodic {_WEEKDAYS}"):
        if word.when and not _is_appointment(word, calendar):
            break
        phrase.append(word)
    opener = tags.before(phrase[-1], "prep by")
    if (occasion.chinese and tags.after(occasion, TERM, skip="de")) or (opener and not opener.has("purpose")):
        return
    tags.drop(phrase)
