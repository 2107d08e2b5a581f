"""Putting clauses together. Every piece given here is already SQL, and stands alone as an operand."""

from collections.abc import Iterable, Sequence


def all_of(conditions: Sequence[str]) -> str:
    return _connect(conditions, " AND ") if conditions else "TRUE"


def any_of(conditions: Sequence[str]) -> str:
    return _connect(conditions, " OR ") if conditions else "FALSE"


def _connect(conditions: Sequence[str], word: str) -> str:
    return conditions[0] if len(conditions) == 1 else f"({word.join(conditions)})"


def one_of(operand: str, values: Sequence[str]) -> str:
    if len(values) == 1:
        return f"{operand} = {values[0]}"
    return f"{operand} IN ({', '.join(values)})" if values else "FALSE"


def in_query(operands: Sequence[str], columns: Sequence[str], body: str) -> str:
    row = operands[0] if len(operands) == 1 else f"({', '.join(operands)})"
    return f"{row} IN ({select(columns, body)})"


def select(columns: Iterable[str], body: str) -> str:
    return f"SELECT {', '.join(columns)} {body}"


def clause(word: str, items: Iterable[str], separator: str = ", ") -> str:
    """A clause with a space before it, or nothing if it has no items."""
    text = separator.join(dict.fromkeys(items))
    return f" {word} {text}" if text else ""
