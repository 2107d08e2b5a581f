"""The rules of Feishu's card JSON 2.0, and how a card reads."""

import html
import re

from tests.emulators.records import Content, Image, Invalid, Refusal

PING = re.compile(r"<at\s+(?:id|user_id|email)=[\"']?([^\s\"'>]+)")
CONTACT = re.compile(r"[\w.+-]+@[\w-]+\.\w+|(?<!\d)1[3-9]\d{9}(?!\d)")
KEYS = {  # required, optional
    "div": ("text", ""),
    "plain_text": ("content", "text_size text_color text_align"),
    "markdown": ("content", "text_size text_align"),
    "hr": ("", ""),
    "img": ("img_key alt", "scale_type preview title"),
    "table": ("columns rows", "page_size row_height header_style freeze_first_column"),
    "column_set": ("columns", "flex_mode horizontal_spacing"),
    "column": ("elements", "width weight"),
    "button": ("text behaviors", "type size width"),
}


def read_card(card, images, users, faults):
    require(card.get("schema") == "2.0", 200621, "not a 2.0 card")
    require(card.keys() <= {"schema", "config", "header", "body"}, 200621, "unknown property")
    config = card.get("config", {})
    require(config.keys() <= {"update_multi", "summary", "width_mode", "enable_forward"}, 200621, "unknown property")
    require(config.get("update_multi") is True, 200621, "update_multi must be true")
    reader = Reader(images, users, faults)
    for element in card["body"]["elements"]:
        reader.read(element, top=True)
    require(reader.count <= 200, 11310, "element exceeds the limit")
    content = reader.content
    content.payload = card
    cells = [cell for table in content.tables for row in table for cell in row]
    labels = [label for label, _ in content.buttons] + [image.alt for image in content.images]
    audit("\n".join([*content.texts, *cells, *labels, config.get("summary", {}).get("content", "")]), faults)
    return content


def audit(text, faults):
    if "audit" in faults.refused and CONTACT.search(text):
        raise Refusal(230028, "The messages do NOT pass the audit")
    if any(word in text for word in faults.banned_words):
        raise Refusal(230022, "The content of the message contains sensitive information")


def require(condition, code, detail, kind=Invalid):
    if not condition:
        raise kind(230099, f"Failed to create card content, ext=ErrCode: {code}; ErrMsg: {detail}")


class Reader:
    def __init__(self, images, users, faults):
        self.images, self.users, self.faults, self.content, self.count = images, users, faults, Content(), 0

    def read(self, node, *, top=False):
        tag = node.get("tag")
        require(tag in KEYS, 200861, f"unsupported tag {tag}")
        require(top or tag != "table", 200621, "a table cannot be nested")
        required, optional = (set(keys.split()) for keys in KEYS[tag])
        require(required <= node.keys() <= required | optional | {"tag", "margin"}, 200621, f"properties of {tag}")
        self.count += 1
        return getattr(self, tag)(node)

    def plain_text(self, node):
        require(isinstance(node["content"], str), 200621, "content must be a string")
        return node["content"]

    def div(self, node):
        self.content.texts.append(self.read(node["text"]))

    def markdown(self, node):
        pings = PING.findall(node["content"])
        require(all(ping == "all" or ping in self.users for ping in pings), 100290, "invalid user", Refusal)
        require("![" not in node["content"] or node["content"].startswith("```"), 200570, "invalid image keys")
        self.content.pings += pings
        fenced = re.fullmatch(r"```\w*\n(.*)\n```", node["content"], re.DOTALL)
        require(not (fenced and "```" in fenced[1]), 200621, "a fence ends early")
        self.content.texts.append(fenced[1] if fenced else html.unescape(node["content"]))

    def hr(self, node):
        pass

    def img(self, node):
        require("image" not in self.faults.refused, 200570, "card contains invalid image keys", Refusal)
        require(node["img_key"] in self.images, 200570, "card contains invalid image keys")
        self.content.images.append(Image(self.images[node["img_key"]], self.read(node["alt"])))

    def table(self, node):
        require("table" not in self.faults.refused, 11310, "card table number over limit", Refusal)
        require(len(self.content.tables) < 5, 11310, "card table number over limit")
        columns, names = node["columns"], [column["name"] for column in node["columns"]]
        require(1 <= len(columns) <= 50 and len(set(names)) == len(names), 200621, "columns")
        require(1 <= node.get("page_size", 5) <= 10, 200621, "page_size")
        require(node["rows"], 200914, "table rows is invalid")
        require(all(row.keys() <= set(names) for row in node["rows"]), 200915, "row names an unknown column")
        for column in columns:
            require(
                column.keys() <= {"name", "display_name", "data_type", "horizontal_align", "width"}, 200621, "column"
            )
            if column["data_type"] != "text":
                self.content.pings += PING.findall(" ".join(str(row.get(column["name"])) for row in node["rows"]))
        rows = [[row.get(name, "") for name in names] for row in node["rows"]]
        self.content.tables.append([[column.get("display_name", "") for column in columns], *rows])

    def column_set(self, node):
        for column in node["columns"]:
            self.read(column)

    def column(self, node):
        for element in node["elements"]:
            self.read(element)

    def button(self, node):
        label, (behavior,) = self.read(node["text"]), node["behaviors"]
        require(1 <= len(label) <= 100, 200621, "button label")
        require(behavior["type"] == "callback" and isinstance(behavior["value"], dict), 200621, "value is no object")
        self.content.buttons.append((label, behavior["value"]))
