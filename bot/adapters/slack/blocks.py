"""A draft as Block Kit. Text travels in rich text and plain text only, where Slack reads no markup and no pings."""

import html
import json
from collections.abc import Iterator

from bot.adapters.chat.draft import Draft, Json, align, clip, walk
from bot.adapters.chat.fit import fit
from bot.replies.reply import Button, Reply, Table

MAX_BLOCKS = 50
MAX_TABLE_CHARACTERS = 10_000
MAX_JSON_CHARACTERS = 36_000  # Slack does not disclose its limit; past it a reply degrades
MAX_BUTTONS = 25


def build_message(draft: Draft) -> Json:
    # The fallback is what notifications show. Escaped, 600 characters stay under chat.update's 4,000 bytes.
    fallback = html.escape(clip(draft.reply.headline, 600), quote=False)
    pings = "".join(f"<@{user_id}> " for user_id in draft.reply.mentions[:20])
    return {"text": pings + fallback or "…", "blocks": fit(draft, _lay_out, _fits), "parse": "none"}


def _fits(blocks: list[Json]) -> bool:
    cells = [cell for block in blocks if block["type"] == "table" for row in block["rows"] for cell in row]
    characters = sum(len(cell.get("text") or cell["elements"][0]["elements"][0]["text"]) for cell in cells)
    return (
        len(blocks) <= MAX_BLOCKS
        and characters <= MAX_TABLE_CHARACTERS
        and len(json.dumps(blocks, ensure_ascii=False)) <= MAX_JSON_CHARACTERS
    )


def _lay_out(draft: Draft) -> list[Json]:
    reply = draft.reply
    native = next((part for part in walk(reply) if part.table and draft.native_tables), None)  # one to a message
    blocks = list(_part(reply, draft, native is reply))
    for section in reply.sections:
        blocks += [{"type": "divider"}, *_part(section, draft, native is section), *_quiet(section.footer)]
    blocks += _quiet(*draft.footnotes)
    for row in draft.button_rows:
        blocks += [_actions(row[start : start + MAX_BUTTONS]) for start in range(0, len(row), MAX_BUTTONS)]
    return blocks


def _part(part: Reply, draft: Draft, native_table: bool) -> Iterator[Json]:
    pings = [span for user in part.mentions for span in ({"type": "user", "user_id": user}, _span(" "))]
    lines = "".join(f"\n{line}" for line in part.lines)
    yield _rich([*pings, _bold(part.headline), *([_span(lines)] if lines else [])])
    if part.chart and (file_id := draft.images.get(part.chart)):
        yield {"type": "image", "slack_file": {"id": file_id}, "alt_text": clip(part.chart.alt or "chart", 2_000)}
    if part.table:
        yield _table(part.table) if native_table else _rich([_span(align(part.table))], "preformatted")
        yield from _quiet(part.table.caption)
    if part.code:
        yield _rich([_span(part.code)], "preformatted")


def _span(text: str) -> Json:
    return {"type": "text", "text": text}


def _bold(text: str) -> Json:
    return _span(_filled(text)) | {"style": {"bold": True}}


def _filled(text: str) -> str:
    """Slack refuses a whole message over one empty cell or label."""
    return text if text.strip() else "–"


def _rich(spans: list[Json], kind: str = "section") -> Json:
    return {"type": "rich_text", "elements": [{"type": f"rich_text_{kind}", "elements": spans}]}


def _plain(text: str) -> Json:
    return {"type": "plain_text", "text": text, "emoji": False}


def _quiet(*texts: str) -> list[Json]:
    elements = [_plain(text) for text in texts if text.strip()]
    return [{"type": "context", "elements": elements}] if elements else []


def _table(table: Table) -> Json:
    header = [_rich([_bold(name)]) for name in table.header]
    rows = [[{"type": "raw_text", "text": _filled(cell)} for cell in row] for row in table.rows]
    if table.has_total:
        rows[-1] = [_rich([_bold(cell)]) for cell in table.rows[-1]]
    settings = [{"align": "right"} if numeric else {"is_wrapped": True} for numeric in table.numeric]
    return {"type": "table", "rows": [header, *rows], "column_settings": settings}


def _actions(buttons: list[Button]) -> Json:
    elements = [
        {
            "type": "button",
            "action_id": f"{button.kind}-{position}",
            "text": _plain(clip(_filled(button.label), 75)),
            "value": button.value,
        }
        for position, button in enumerate(buttons)
    ]
    return {"type": "actions", "elements": elements}
