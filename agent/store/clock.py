"""The database's clock, which all workers share."""

from typing import Any

from sqlalchemy import ColumnElement, Double, case
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement


class _Epoch(FunctionElement[float]):
    type = Double()
    inherit_cache = True


@compiles(_Epoch, "sqlite")
def _on_sqlite(*_: Any, **__: Any) -> str:
    return "((julianday('now') - 2440587.5) * 86400)"


@compiles(_Epoch, "postgresql")
def _on_postgres(*_: Any, **__: Any) -> str:
    return "date_part('epoch', statement_timestamp())"


NOW = _Epoch()  # in seconds since 1970, the same throughout one statement


def later(first: ColumnElement[float], second: ColumnElement[float]) -> ColumnElement[float]:
    return case((first > second, first), else_=second)
