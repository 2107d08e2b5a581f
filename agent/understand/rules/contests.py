"""Groups that are kept because one figure passes another, or its own earlier value."""

from agent.plan import Order, Threshold
from agent.understand.draft import Draft
from agent.understand.rules.groups import group_of
from agent.understand.sentence import use


def read_rivals(draft: Draft) -> None:
    """ "Regions whose revenue was above target" keeps the groups in which one figure passes another."""
    tags = draft.tags
    sign = tags.first("gt lt")
    right = draft.figure_at(tags.after(sign, "figure", skip="de that period possessive")) if sign else None
    left = next((figure for figure in draft.figures if figure is not right), None)
    if sign and right and left and len(draft.measures) == 2:
        subject = draft.subject
        if subject and not subject.used:
            draft.group_by(subject, group_of(subject, draft))
        if subject and draft.groups:
            op: Order = "<" if sign.has("lt") else ">=" if sign.has("or_equal") else ">"
            draft.having.append(Threshold(of=left.measure, op=op, value=right.measure))
        use(sign)


def read_movers(draft: Draft) -> None:
    """ "Which products fell" and "which sold less than in May" keep only those that did."""
    tags = draft.tags
    word = next((tag for tag in tags if tag.has("rise fall growth comparative") and not tag.has("percent")), None)
    picked = any(g.tag.has("asked") or g.tag is draft.subject for g in draft.groupings if not g.tag.has("side"))
    if not word or not picked or not draft.figures or not draft.compare or draft.having or draft.sort:
        return
    if not tags.after(word, "how_much how_many"):
        op: Order = "<" if word.has("fall lesser") else ">"
        draft.having.append(Threshold(of=draft.measures[0], op=op, value=0, part="change"))
