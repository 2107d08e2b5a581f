"""YAML text as plain data that remembers its lines. Scalars stay as written: `NO` is not false, `01` is not 1."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import yaml

from agent.semantic.problems import Problem

MAX_BYTES = 10_000_000  # of all files together
MAX_NODES = 2_000_000  # of one file, with its aliases expanded
MAX_DEPTH = 50

_NULLS = frozenset({"", "~", "null"})
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]*[1-9]|\.0)?")
_PASTED = (
    ("^```", "Remove the lines of backticks around it."),
    ("[\xa0\u3000]", "This line or the one above holds a no-break or full-width space. Type a plain one."),
    (r"^[^:#\n]+：", "This line or the one above has a full-width colon after its key. Type a plain one and a space."),
)
_SYNTAX_FIX = "Indent with spaces, and put quotes around text that holds `: `, ` #`, a comma in braces or a backslash."


class Quoted(str):
    """Text in quotes, which is never taken for a number."""


class Block(dict[str, Any]):
    """A YAML mapping, with the file:line of itself and of each key."""

    __slots__ = ("origin", "origins")

    def __init__(self, origin: str = "") -> None:
        self.origin = origin
        self.origins: dict[str, str] = {}

    def locate(self, path: Iterable[str | int]) -> str:
        """The origin of the deepest part of the path that exists."""
        origin, node = self.origin, self
        for step in path:
            if isinstance(node, Block) and step in node:
                origin, node = node.origins[str(step)], node[str(step)]
            elif isinstance(node, list) and isinstance(step, int):
                node = node[step]
                origin = getattr(node, "origin", origin)
        return origin


def read_files(files: Mapping[str, str], problems: list[Problem]) -> Block:
    """All files as one mapping. Sections merge; a name defined twice is a problem."""
    merged = Block(f"{min(files)}:1")
    for name in sorted(files):
        for document in read_documents(name, files[name], problems):
            if isinstance(document, Block):
                _merge(merged, document, (), problems)
            elif document is not None:
                problems.append(Problem(f"{name}:1", "A file must start with a key such as `tables:`."))
    return merged


def read_documents(name: str, text: str, problems: list[Problem]) -> list[Any]:
    try:
        return _Reader(name, text, problems).read_documents()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        nearby = "\n".join(text.splitlines()[max(line - 2, 0) : line])
        fix = error.note or next((fix for sign, fix in _PASTED if re.search(sign, nearby, re.MULTILINE)), _SYNTAX_FIX)
        problems.append(Problem(f"{name}:{line}", f"Cannot read this YAML: {error.problem}. {fix}"))
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        problems.append(Problem(f"{name}:{line}", "This line holds a control character. Remove it."))
    return []


def type_scalars(value: Any) -> Any:
    """For parts with no fixed schema: unquoted `true`, `false` and plainly written numbers get their types."""
    if isinstance(value, dict):
        return {key: type_scalars(item) for key, item in value.items()}
    if isinstance(value, list):
        return [type_scalars(item) for item in value]
    if isinstance(value, Quoted):
        return str(value)
    if value in ("true", "false"):
        return value == "true"
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    return value


def _merge(into: Block, block: Block, path: tuple[str, ...], problems: list[Problem]) -> None:
    for key, value in block.items():
        old = into.get(key)
        shared = path in ((), ("access",))
        if old is None:
            into[key], into.origins[key] = value, block.origins[key]
        elif shared and isinstance(old, Block) and isinstance(value, Block):
            _merge(old, value, (*path, key), problems)
        elif shared and isinstance(old, list) and isinstance(value, list):
            into[key] = old + value
        elif value is not None and not (isinstance(value, str) and value == old):
            problems.append(_duplicate(key, block.origins[key], into.origins[key]))


def _duplicate(key: str, origin: str, first: str) -> Problem:
    return Problem(origin, f"`{key}` is already defined at {first}. Rename one, or join the two.")


class _Reader:
    """Builds values from libyaml's events, which is both the fastest way and the one that can stop a bomb early."""

    def __init__(self, name: str, text: str, problems: list[Problem]) -> None:
        self.name = name
        self.problems = problems
        self.next: Callable[[], Any] = yaml.CBaseLoader(text.removeprefix("\ufeff")).get_event
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.nodes = 0

    def read_documents(self) -> list[Any]:
        documents = []
        while (event := self.next()) is not None:
            if type(event) is yaml.DocumentStartEvent:
                documents.append(self.read(self.next(), 0))
        return documents

    def read(self, event: Any, depth: int) -> Any:
        kind, before = type(event), self.nodes
        self.nodes += 1
        value: Any
        if kind is yaml.ScalarEvent:
            value = Quoted(event.value) if event.style else None if event.value in _NULLS else event.value
        elif kind is yaml.AliasEvent:
            return self.expand(event)
        elif depth > MAX_DEPTH:
            raise _refuse(event, f"it nests deeper than {MAX_DEPTH} levels", "Flatten it.")
        elif kind is yaml.MappingStartEvent:
            value = self.read_block(event, depth + 1)
        else:
            value = []
            while type(item := self.next()) is not yaml.SequenceEndEvent:
                value.append(self.read(item, depth + 1))
        if event.anchor:
            self.anchors[event.anchor] = value, self.nodes - before
        return value

    def read_block(self, start: Any, depth: int) -> Block:
        block, bases = Block(self.locate(start)), []
        while type(event := self.next()) is yaml.ScalarEvent:
            key, origin = event.value, self.locate(event)
            value = self.read(self.next(), depth)
            if key == "<<":
                bases += value if isinstance(value, list) else [value]
            elif key in block:
                self.problems.append(_duplicate(key, origin, block.origins[key]))
            else:
                block[key], block.origins[key] = value, origin
        if type(event) is not yaml.MappingEndEvent:
            raise _refuse(event, "a key must be plain text", "Put quotes around it.")
        for base in bases:
            if not isinstance(base, Block):
                raise _refuse(start, "`<<` takes a mapping", "Point it at the anchor of one.")
            for key in [key for key in base if key not in block]:
                block[key], block.origins[key] = base[key], base.origins[key]
        return block

    def locate(self, event: Any) -> str:
        return f"{self.name}:{event.start_mark.line + 1}"

    def expand(self, alias: Any) -> Any:
        if alias.anchor not in self.anchors:
            raise _refuse(alias, f"`*{alias.anchor}` has no anchor", f"Define `&{alias.anchor}` earlier in this file.")
        value, size = self.anchors[alias.anchor]
        self.nodes += size
        if self.nodes > MAX_NODES:
            raise _refuse(alias, f"its aliases expand to over {MAX_NODES:,} values", "Use fewer nested aliases.")
        return value


def _refuse(event: Any, cause: str, fix: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=cause, problem_mark=event.start_mark, note=fix)
