"""A draft as a 2.0 card. Text travels as plain text and in text cells, where Feishu reads no markup and no pings."""

import re
from collections.abc import Iterator
from functools import partial

from bot.adapters.chat.draft import Draft, Json, clip, walk
from bot.adapters.chat.fit import fit
from bot.adapters.feishu.api import encode
from bot.message import Place
from bot.replies.reply import Button, Reply, Table

MAX_BYTES = 27_000  # of 30 KB, as style tags count for more than their length
MAX_ELEMENTS = 200
MAX_TABLES = 5
_MARKUP = re.compile(r"```|<\s*/?[A-Za-z]")


def build_card(draft: Draft, place: Place) -> str:
    return fit(draft, partial(_lay_out, place=place), _fits)


def _fits(card: str) -> bool:
    # The card is sent as a string inside JSON. A quote in a text is escaped, so only real tags are counted.
    return len(encode(card).encode()) <= MAX_BYTES and card.count('{"tag":') <= MAX_ELEMENTS


def _lay_out(draft: Draft, place: Place) -> str:
    reply = draft.reply
    native = [id(part) for part in walk(reply) if part.table and draft.native_tables][:MAX_TABLES]
    elements = list(_part(reply, draft, id(reply) in native))
    for section in reply.sections:
        elements += [{"tag": "hr"}, *_part(section, draft, id(section) in native), *_quiet(section.footer)]
    elements += _quiet("\n".join(draft.footnotes))
    elements += [_buttons(row, place) for row in draft.button_rows]
    preview = clip(reply.headline, 100).replace("<", "＜")
    config = {"update_multi": True, "summary": {"content": preview}}
    return encode({"schema": "2.0", "config": config, "body": {"elements": elements}})


def _part(part: Reply, draft: Draft, native_table: bool) -> Iterator[Json]:
    if part.mentions:
        yield {"tag": "markdown", "content": " ".join(f"<at id={user_id}></at>" for user_id in part.mentions)}
    yield _text(part.headline, text_size="heading")
    if part.lines:
        yield _text("\n".join(part.lines))
    if part.chart and (key := draft.images.get(part.chart)):
        yield {"tag": "img", "img_key": key, "alt": _plain(clip(part.chart.alt, 500)), "scale_type": "fit_horizontal"}
    if table := part.table:
        yield _table(table) if native_table else _text("\n".join(map(" | ".join, (table.header, *table.rows))))
        yield from _quiet(table.caption)
    if part.code:
        yield (
            _text(part.code) if _MARKUP.search(part.code) else {"tag": "markdown", "content": f"```\n{part.code}\n```"}
        )


def _plain(text: str, **style: str) -> Json:
    return {"tag": "plain_text", "content": text, **style}


def _text(text: str, **style: str) -> Json:
    return {"tag": "div", "text": _plain(text, **style)}


def _quiet(text: str) -> list[Json]:
    return [_text(text, text_size="notation", text_color="grey")] if text.strip() else []


def _table(table: Table) -> Json:
    columns = [
        {
            "name": f"c{at}",
            "display_name": name,
            "data_type": "text",
            "horizontal_align": "right" if numeric else "left",
        }
        for at, (name, numeric) in enumerate(zip(table.header, table.numeric, strict=True))
    ]
    rows = [{f"c{at}": cell for at, cell in enumerate(row)} for row in table.rows]
    return {"tag": "table", "page_size": min(len(rows), 10), "row_height": "low", "columns": columns, "rows": rows}


def _buttons(buttons: list[Button], place: Place) -> Json:
    # A click does not say which thread it came from, so each button carries its place.
    where = place.model_dump(exclude={"platform"}, exclude_defaults=True)
    elements = [
        {
            "tag": "button",
            "text": _plain(clip(button.label.strip() or "–", 100)),
            "type": {"choice": "primary", "next": "default", "tool": "text"}[button.kind],
            "size": "small" if button.kind == "tool" else "medium",
            "behaviors": [{"type": "callback", "value": {"button": button.value, **where}}],
        }
        for button in buttons
    ]
    columns = [{"tag": "column", "width": "auto", "elements": [element]} for element in elements]
    return {"tag": "column_set", "flex_mode": "flow", "columns": columns}
