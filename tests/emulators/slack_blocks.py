"""Block Kit's rules, and how a message reads."""

import html
import json
import re
import time

from tests.emulators.records import Content, Image, Invalid, Refusal

MAX_BLOCKS_JSON = 40_000  # Slack has such a limit and does not disclose it
PING = re.compile(r"<[!@]([^>|]+)[^>]*>")


def read_message(arguments, files, faults):
    blocks = arguments.get("blocks") or []
    blocks = json.loads(blocks) if isinstance(blocks, str) else blocks
    text = arguments.get("text") or ""
    if not (blocks or text):
        raise Invalid("no_text")
    require(len(blocks) <= 50, "no more than 50 items allowed")
    if len(json.dumps(blocks, ensure_ascii=False)) > MAX_BLOCKS_JSON:
        raise Invalid("msg_blocks_too_long")
    reader = Reader(files, faults)
    for reader.position, block in enumerate(blocks):
        require(block.get("type") in Reader.BLOCKS, f"unsupported type: {block.get('type')}")
        getattr(reader, block["type"])(block)
    content = reader.content
    content.payload = arguments
    content.texts = content.texts if blocks else [html.unescape(text[:40_000])]
    content.pings += PING.findall(text)
    if arguments.get("link_names") or arguments.get("parse") == "full":
        content.pings += re.findall(r"@(channel|here|everyone)", text)
    content.pings = list(dict.fromkeys(content.pings))
    return content


def require(condition, detail):
    if not condition:
        raise Invalid("invalid_blocks", detail)


def check_keys(node, required, optional=""):
    required, optional = {"type", *required.split()}, set(optional.split())
    require(required <= node.keys(), f"missing required field: {required - node.keys()}")
    require(node.keys() <= required | optional, f"invalid additional property: {node.keys() - required - optional}")


def check_length(value, most, what):
    require(1 <= len(value) <= most, f"{what} must have 1 to {most} items or characters, not {len(value)}")
    return value


class Reader:
    BLOCKS = ("section", "header", "context", "divider", "rich_text", "image", "table", "actions")

    def __init__(self, files, faults):
        self.files, self.faults, self.content, self.position = files, faults, Content(), 0

    def text(self, node, most, *, plain=False):
        if node.get("type") == "mrkdwn" and not plain:
            check_keys(node, "text", "verbatim")
            self.content.pings += PING.findall(node["text"])
            if not node.get("verbatim"):
                self.content.pings += re.findall(r"@(channel|here|everyone)", node["text"])
            return html.unescape(check_length(node["text"], most, "text"))
        require(node.get("type") == "plain_text", "must be plain_text")
        check_keys(node, "text", "emoji")
        return check_length(node["text"], most, "text")

    def section(self, block):
        check_keys(block, "text", "block_id")
        self.content.texts.append(self.text(block["text"], 3000))

    def header(self, block):
        check_keys(block, "text", "block_id")
        self.content.texts.append(self.text(block["text"], 150, plain=True))

    def context(self, block):
        check_keys(block, "elements", "block_id")
        self.content.texts += [self.text(node, 3000) for node in check_length(block["elements"], 10, "elements")]

    def divider(self, block):
        check_keys(block, "", "block_id")

    def rich_text(self, block):
        self.content.texts.append(self.rich(block))

    def rich(self, block):
        check_keys(block, "elements", "block_id")
        paragraphs = []
        for part in check_length(block["elements"], 1000, "elements"):
            require(part.get("type") in ("rich_text_section", "rich_text_preformatted"), "unsupported rich text")
            check_keys(part, "elements")
            paragraphs.append("".join(map(self.span, check_length(part["elements"], 1000, "elements"))))
        return "\n".join(paragraphs)

    def span(self, node):
        if target := {"user": "user_id", "broadcast": "range"}.get(node.get("type")):
            check_keys(node, target)
            self.content.pings.append(node[target])
            return f"@{node[target]}"
        require(node.get("type") == "text", "unsupported rich text element")
        check_keys(node, "text", "style")
        return check_length(node["text"], MAX_BLOCKS_JSON, "text")

    def image(self, block):
        check_keys(block, "slack_file alt_text", "title block_id")
        file = self.files.get(block["slack_file"].get("id"), {})
        if "image" in self.faults.refused or file.get("ready_at", float("inf")) > time.monotonic():
            raise Refusal("invalid_blocks", f"invalid slack file [json-pointer:/blocks/{self.position}/slack_file]")
        self.content.images.append(Image(file["content"], check_length(block["alt_text"], 2000, "alt_text")))

    def table(self, block):
        if "table" in self.faults.refused:
            raise Refusal("invalid_blocks", f"unsupported type: table [json-pointer:/blocks/{self.position}/type]")
        check_keys(block, "rows", "column_settings block_id")
        require(not self.content.tables, "only_one_table_allowed")
        rows = [list(map(self.cell, check_length(row, 20, "row"))) for row in check_length(block["rows"], 100, "rows")]
        require(len(block.get("column_settings", ())) <= 20, "too many column settings")
        require(sum(len(cell) for row in rows for cell in row) <= 10_000, "table_character_count_must_not_exceed_10000")
        self.content.tables.append(rows)

    def cell(self, node):
        if node.get("type") == "rich_text":
            return self.rich(node)
        require(node.get("type") == "raw_text", "unsupported cell")
        check_keys(node, "text")
        require(node["text"].strip(), "must be more than 0 characters")
        return node["text"]

    def actions(self, block):
        check_keys(block, "elements", "block_id")
        buttons = check_length(block["elements"], 25, "elements")
        for button in buttons:
            check_keys(button, "text action_id value", "style")
            check_length(button["value"], 2000, "value")
            check_length(button["action_id"], 255, "action_id")
            self.content.buttons.append((self.text(button["text"], 75, plain=True), button))
        require(len({button["action_id"] for button in buttons}) == len(buttons), "action_id already exists")
