"""Plans as a language model writes them: names for plain parts, and the asker's own words for periods."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from agent.frozen import Frozen
from agent.plan import By, ByTime, Dates, Grain, InSegment, Match, Named, Plan, Relative, Target
from agent.planner.question import Question
from agent.understand.periods import AllTime, find_periods
from agent.understand.text import normalise, split, tokenise

_MEASURES = ("measures", "left", "right")
_GROUPS = ("groups", "limit_per", "within")
_LISTS = (*_GROUPS, "measures", "where", "values", "having", "sort")
_EMPTY: tuple[object, ...] = (None, "", [], {})


def expand(short: Mapping[str, Any], question: Question, reword: Callable[[str], str] = str) -> Plan:
    """Raises ValueError for what is no plan."""
    try:
        return Plan.model_validate(_Expander(question, reword).node(short))
    except (TypeError, RecursionError) as error:
        raise ValueError("not a plan") from error


def abbreviate(node: object, said: Mapping[Dates | Relative, str]) -> Any:
    """`said` gives the words for periods."""
    match node:
        case Named():
            return node.metric
        case By():
            return node.field
        case ByTime(field=None):
            return node.grain
        case InSegment(via=()):
            return node.segment
        case Dates() | Relative():
            return said.get(node) or {"kind": node.kind} | node.model_dump(mode="json", exclude_defaults=True)
        case Frozen():
            fields = type(node).model_fields
            kept = [name for name, value in node if value != fields[name].default or name == "kind"]
            return {
                name: abbreviate(getattr(node, name), said)
                for name in kept
                if name != "kind" or not isinstance(node, Match)
            }
        case tuple():
            return [abbreviate(each, said) for each in node]
    return node


class _Expander:
    def __init__(self, question: Question, reword: Callable[[str], str]) -> None:
        self.question, self.reword, self.model = question, reword, question.context.model

    def node(self, short: Any) -> Any:
        if not isinstance(short, Mapping):
            return short
        kind = short.get("kind")
        return {key: self._entry(kind, key, value) for key, value in short.items() if value not in _EMPTY}

    def _entry(self, kind: object, key: str, value: Any) -> Any:
        if key in _LISTS and not isinstance(value, list):
            value = [value]
        read = self.node
        if key in ("period", "compare"):
            read = self._period
        elif key == "where" or (key, kind) in (("part", "share"), ("of", "any"), ("of", "all"), ("of", "none")):
            read = self._filter
        elif key in _GROUPS or (key, kind) == ("per", "across"):
            read = self._group
        elif key in (*_MEASURES, "of", "by", "value"):
            read = self._sorter if key == "by" else self._measure
        return [read(each) for each in value] if isinstance(value, list) else read(value)

    def _measure(self, short: Any) -> Any:
        return Named(metric=short) if isinstance(short, str) and short != "average" else self.node(short)

    def _sorter(self, short: Any) -> Any:
        return self._measure(short) if isinstance(short, str) and short in self.model.metrics else self._group(short)

    def _group(self, short: Any) -> Any:
        if not isinstance(short, str):
            return self.node(short)
        if short in get_args(Grain):
            return {"kind": "time", "grain": short}
        table, dimension, via = Target.of(short)
        is_title = table in self.model.tables and dimension == self.model.tables[table].title
        return By(field="@".join((table, *via)) if is_title else short)  # two rows may share a name

    def _filter(self, short: Any) -> Any:
        if isinstance(short, str):
            return InSegment(segment=short)
        found = {"kind": "match", **self.node(short)}
        if found["kind"] == "match" and found.get("op", "in") in ("in", "not_in"):
            found["values"] = [self._stored(str(found.get("field")), value) for value in found.get("values", ())]
        return found

    def _stored(self, field: str, value: object) -> object:
        """The stored spelling of a value that is given by another of its names."""
        dimension = self.model.dimension(field)
        if not (dimension and isinstance(value, str)):
            return value
        meanings = self.question.context.lexicon.values.whole([word for word in split(value) if word.isalnum()])
        stored = [meaning.value for meaning in meanings if meaning.ref == dimension.ref]
        return stored[0] if len(stored) == 1 else value

    def _period(self, short: Any) -> Any:
        if not isinstance(short, str) or short in ("previous", "year"):
            return short
        words = self.reword(short)
        said = {normalise(tag.text): period for tag, period in self.question.periods.items()}
        if period := said.get(normalise(words)):
            return period
        found = [span.value.meaning for span in find_periods(tokenise(words), self.question.context.calendar)]
        if len(found) != 1 or not isinstance(found[0], Dates | Relative | AllTime):
            raise ValueError("not a period")
        return None if isinstance(found[0], AllTime) else found[0]
