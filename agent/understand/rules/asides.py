"""What is said around a question: greetings, purposes and filler. None of it may hold anything that matters."""

from agent.plan import Dates, Relative
from agent.understand.draft import Draft
from agent.understand.periods import Problem
from agent.understand.sentence import BREAK, TERM, UNIT, WEEKDAY, Sentence, Tag, use
from agent.understand.text import split, tokenise
from agent.understand.vocabulary import IDLE, listed, role_phrases

_WEIGHTY = f"{TERM} withheld doubtful number not only instead except_after gt lt top most versus by periodic"
_LONGEST_ASKER = 7


def skip_asides(draft: Draft) -> None:
    tags = draft.tags
    if len(tags) > 3 and tags[-1].has("unknown") and tags[-1].text.istitle() and _is_signed(tags):
        tags.pop()
    for clause in tags.cut(BREAK):
        tags.drop(_who_asks(clause))
    clauses = tags.cut(BREAK)
    for clause in clauses if len(clauses) > 1 else ():
        if _is_aside(clause, draft):
            tags.drop(clause)
    for occasion in tags.find("occasion"):
        if occasion in tags:
            tags.drop(_occasion_phrase(occasion, draft))


def drop_filler(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("weak"):
        signed = tags.before(tag, "top gt ge lt le eq") or tags.before(tag, "only", skip="verb verbal aspect")
        if tag.number and tag.number.value <= 1 and not (tag.when or signed or tags.after(tag, "ge_after most top")):
            use(tag)
    tags.take("help")
    for word in tags.find("particle"):  # 能发我不, 查到了没
        if (word is tags[-1] or tags.after(word, "stop comma")) and tags.before(word, "request aspect"):
            tags.drop([word])
    idle = [tag for tag in tags if tag.has("filler asking wanting") and tag.roles <= IDLE and not tag.meanings]
    tags.drop(tag for tag in idle if not (tag.has("eq") and tags.after(tag, "number")))


def _is_signed(tags: Sentence) -> bool:
    """ "... by region. Thanks, Ann": the last word is the asker's name."""
    thanks = tags.before(tags[-1], "thanks", skip="comma dash")
    return bool(thanks and tags.before(thanks, "stop") and tags.mentions("metric"))


def _who_asks(clause: Sentence) -> Sentence:
    """ "Ann from finance wants to know": the words that open a clause and say whose question it is."""
    verb = clause.first("wanting")
    asker = Sentence(clause[: clause.index(verb)] if verb else ())
    asks = asker.mentions("metric number period not which who how_many by request")
    someone = asker.mentions("unknown occasion mine comparative") and len(asker) <= _LONGEST_ASKER
    return asker if someone and not asks else Sentence()


def _is_aside(clause: Sentence, draft: Draft) -> bool:
    occasion = clause.mentions("occasion")
    remark = clause.mentions("speaker") and not clause.mentions("wanting request")
    courtesy = clause[0].has("if") and clause.mentions("you") and not clause.mentions("contain add count request")
    purpose = clause[-1].has("use") and len(clause) > 1
    if not (occasion or remark or courtesy or purpose or clause.mentions("asking aside")):
        return False
    if clause.mentions("unknown") and clause.mentions("that") and not occasion:
        return False  # "I need it after tax"
    return not any(_matters(tag, clause, draft) for tag in clause)


def _matters(tag: Tag, clause: Sentence, draft: Draft) -> bool:
    if tag.when:
        return not _is_appointment(tag, draft)
    if tag.has("unknown"):
        return "".join(split(tag.text)) in listed("ordinary") and not clause.after(tag, "occasion use", skip="unknown")
    if tag.has("value"):
        return not clause.after(tag, "asking wanting", skip="be filler")  # "Finance wants to know"
    if tag.has("number") and (
        clause.after(tag, f"{UNIT} time_unit unknown", skip="classifier") or clause.before(tag, "occasion", skip="prep")
    ):
        return not clause.mentions("occasion")  # "a call in 10 minutes"
    if tag.has("table") and not tag.has("plural") and clause.mentions("occasion"):
        return False
    return tag.has(_WEIGHTY) and not tag.has("weak also_occasion filler verb")


def _is_appointment(tag: Tag, draft: Draft) -> bool:
    """Whether a time says when the answer is needed, not what it should cover."""
    meaning, calendar = tag.when.meaning if tag.when else None, draft.context.calendar
    if isinstance(meaning, Dates | Relative):
        start = calendar.whole(meaning).start
        another = sum(other.has("period") for other in draft.tags) > 1
        named = another and draft.tags.after(tag, "occasion", skip="possessive de periodic unknown")
        return bool(named) or (start is not None and start.date() >= calendar.today)
    return isinstance(meaning, Problem) and meaning.kind in ("unread", "vague")


def _is_weekday(tag: Tag) -> bool:
    return any(role in WEEKDAY.split() for found in role_phrases().find(tokenise(tag.text)) for role in found.value)


def _occasion_phrase(occasion: Tag, draft: Draft) -> list[Tag]:
    """ "For Monday's board meeting" goes, but not "meeting revenue" or "revenue from meetings"."""
    tags = draft.tags
    if (occasion.has("answers_to") and tags.before(occasion, "value")) or tags.after(
        occasion, TERM, skip="de" if occasion.chinese else "occasion"
    ):
        return []
    phrase = [occasion]
    while word := tags.before(phrase[-1], f"filler mine possessive that period periodic occasion {WEEKDAY}"):
        if word.when and not _is_appointment(word, draft):
            break
        phrase.append(word)
    opener = tags.before(phrase[-1], "prep by")
    time = tags.after(occasion, f"{WEEKDAY} number period", skip="prep")  # "the review on Friday"
    if (
        time
        and not occasion.chinese
        and (not time.when or _is_weekday(time) or _is_appointment(time, draft))
        and not tags.after(time, TERM)
    ):
        phrase.insert(0, time)
    article = tags.before(phrase[-1], "determiner mine", skip="unknown table")
    if not opener and article and tags.before(article, "purpose"):  # "for the owners' report"
        return [*phrase, *tags.between(article, phrase[-1]), article]
    return phrase if not opener or opener.has("purpose") else []
