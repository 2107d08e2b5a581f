"""Plainer forms of a reply, for when a platform refuses part of it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from bot.adapters.chat.draft import Draft, walk, word
from bot.adapters.platform import PlatformError
from bot.replies.reply import Reply

Part = Literal["image", "mention", "layout", "audit"]

# Ten digits or more, so that dates and figures with separators stay.
_CONTACT = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?<![\d,.])\+?(?:\d[ ()-]{0,2}){9,17}\d", re.ASCII)


class Refused(PlatformError):
    """The platform would take the message, but for this part of it."""

    def __init__(self, part: Part, cause: str) -> None:
        super().__init__(cause)
        self.part = part


def degrade(draft: Draft, part: Part) -> Draft | None:
    """The next form to try, or None when nothing is left to give up."""
    if draft.final:
        return None
    if part == "mention":
        return draft.editing(mentions=()) if draft.reply.mentions else None
    if part == "audit" and "audit_details" in draft.notes:
        notice = Reply(language=draft.reply.language, headline=word("audit", draft.reply.language))
        return Draft(notice, final=True)
    forms = _audited_forms(draft) if part == "audit" else _plainer_forms(draft)
    return next((form.noting(note) for note, form in forms if note not in draft.notes), None)


def _plainer_forms(draft: Draft) -> Iterator[tuple[str, Draft]]:
    if any(part.table for part in walk(draft.reply)):
        yield "table", replace(draft, native_tables=False)
    yield "details", _conclusion(draft)


def _audited_forms(draft: Draft) -> Iterator[tuple[str, Draft]]:
    if (masked := _mask(draft.reply)) != draft.reply:
        yield "masked", replace(draft, reply=masked)
    yield "audit_details", _conclusion(draft).editing(file=None)


def _conclusion(draft: Draft) -> Draft:
    """The footer stays, as it says what the figure covers; so do the choices that a question waits on."""
    choices = tuple(button for button in draft.reply.buttons if button.kind == "choice")
    bare = draft.editing(lines=(), chart=None, table=None, code=None, sections=(), buttons=choices)
    return replace(bare, notes=tuple(note for note in draft.notes if note not in ("table", "image")))


def _mask(reply: Reply) -> Reply:
    """A chart that shows a contact is dropped: a picture must not carry what the check refused."""

    def hide(text: str) -> str:
        return _CONTACT.sub("***", text)

    table, chart = reply.table, reply.chart
    if table:
        header, *rows = (tuple(map(hide, row)) for row in (table.header, *table.rows))
        table = table.model_copy(update={"header": header, "rows": tuple(rows)})
    if chart and any(map(_CONTACT.search, (chart.title, chart.alt, *chart.labels, *(s.name for s in chart.series)))):
        chart = None
    masked = {
        "headline": hide(reply.headline),
        "lines": tuple(map(hide, reply.lines)),
        "chart": chart,
        "table": table,
        "code": reply.code and hide(reply.code),
        "sections": tuple(map(_mask, reply.sections)),
        "footer": hide(reply.footer),
        "buttons": tuple(button.model_copy(update={"label": hide(button.label)}) for button in reply.buttons),
    }
    return reply.model_copy(update=masked)
