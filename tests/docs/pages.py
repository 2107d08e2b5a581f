"""The project's Markdown pages, and the examples, tables and links in them."""

import re
from functools import cached_property
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

ROOT = Path(__file__).parents[2]


class Page:
    def __init__(self, path):
        self.path, self.name = path, path.relative_to(ROOT).as_posix()
        self.text = path.read_text(encoding="utf-8")

    @cached_property
    def _tree(self):
        return SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(self.text))

    def _find(self, *types):
        return [node for node in self._tree.walk() if node.type in types]

    def blocks(self, *languages):
        return [node.content for node in self._find("fence") if node.info in languages]

    def saved_files(self):
        """The blocks that the reader is told to "save as `name`"."""
        named = ((node, node.previous_sibling) for node in self._find("fence"))
        return {
            found[1]: node.content
            for node, before in named
            if before and (found := re.match(r"Save this as (\S+\w)", _text(before)))
        }

    def spans(self):
        return [node.content for node in self._find("code_inline")]

    def links(self):
        return [node.attrs.get("href") or node.attrs["src"] for node in self._find("link", "image")]

    def anchors(self):
        """As GitHub makes them."""
        return {re.sub(r"[^\w -]", "", _text(node).lower()).replace(" ", "-") for node in self._find("heading")}

    def cells(self):
        """The text of each cell of each table, after its column's heading."""
        for table in self._find("table"):
            header, *rows = ([_text(cell) for cell in row] for part in table for row in part)
            for row in rows:
                yield from zip(header, row, strict=True)


def _text(node):
    if node.type in ("text", "code_inline"):
        return node.content
    return "" if node.type == "image" else "".join(map(_text, node.children))


PAGES = [Page(path) for pattern in ("*.md", "docs/*.md", "semantic-plane/*.md") for path in sorted(ROOT.glob(pattern))]


def each_page(holds=lambda page: True):
    """Runs a test on every page that has something for it, of which there must be one."""
    pages = list(filter(holds, PAGES))
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)
