"""What people say of themselves or take back. Neither is a filter."""

from agent.plan import Match, walk
from agent.understand.draft import Draft
from agent.understand.sentence import BREAK, JOINER, TERM, Sentence, Tag
from agent.understand.text import split
from agent.understand.vocabulary import listed


def skip_introduction(draft: Draft) -> None:
    """ "Finance here" says who asks. Someone from Leeds may or may not mean Leeds alone, and is asked."""
    tags = draft.tags
    name = tags.first(TERM)
    said = _introduction(name, tags) if name else []
    if not name or not said or not any(tag.has(TERM) for tag in tags if tag.start >= said[-1].end):
        return
    department = "".join(split(name.text)) in listed("departments")
    own = any(tag.has("we mine") or tag.text.lower() == "our" for tag in tags if tag not in said)
    if department and not (own and name.has("value")):
        tags.drop(said)
    elif name.has("value"):
        name.become("doubtful")


def _introduction(name: Tag, tags: Sentence) -> list[Tag]:
    clause = next(clause for clause in tags.cut(BREAK) if name in clause) if not name.has(BREAK) else Sentence()
    here = clause.after(name, "here", skip="crew kind_word")
    if here and (clause.after(here, "wanting") if here.chinese else here is clause[-1]):
        opens = all(tag.has("filler unknown prep be") for tag in clause if tag.end <= name.start)
        return [tag for tag in clause if tag.end <= here.end] if opens else []
    verb = clause.before(name, "be speaker", skip="prep determiner unknown")
    if not verb or not all(tag.has("de crew kind_word here") for tag in clause if tag.start >= name.end):
        return []
    if verb.has("speaker"):
        return [] if verb.chinese else clause
    named = clause.before(verb, "speaker" if verb.chinese else "that") and not clause.before(name, "purpose", "filler")
    return clause if named else []


def take_back(draft: Draft) -> None:
    """ "Not A, B" puts B in the place of A. Where A was never asked for, it may as well leave out both."""
    tags, last = draft.tags, draft.context.last
    for word in tags.find("not"):
        wrong = None if word.has("except none prefix") else tags.after(word, "value", skip="prep")
        pause = tags.after(wrong, "comma dash") if wrong else None
        right = tags.after(pause, "value", skip="prep") if pause else None
        if not wrong or not right or not {m.ref for m in wrong.meanings} & {m.ref for m in right.meanings}:
            continue
        if (link := tags.after(right, JOINER)) and tags.after(link, "value", skip=JOINER):
            continue  # "not A, B or C"
        tests = [node for node in walk(last) if isinstance(node, Match) and node.op == "in"] if last else []
        if any(test.values == (meaning.value,) for test in tests for meaning in wrong.meant("value")):
            tags.drop([word, *tags.between(word, right)])
        else:
            word.become("doubtful")
