"""Rules that each part of a report must pass before it is posted. Each gives the reasons for a failure."""

from collections.abc import Iterator
from math import isclose, isfinite

from sqlglot import exp, parse
from sqlglot.errors import ParseError

from agent.answer import Answer
from agent.phrase import Figure, Phrase, say
from agent.plan import Named, walk
from agent.result import Result
from agent.turn import Scope


def check(part: Answer, overview: Result, scope: Scope) -> list[Phrase]:
    """`overview` holds the report's headline figures, with which every part must agree."""
    assert part.result
    return [*_retrieval(part.result, scope), *_sql(part.result, scope), *_answer(part, overview)]


def _retrieval(result: Result, scope: Scope) -> Iterator[Phrase]:
    """It rests on certified metrics, and on data that is there."""
    for node in walk(result.plan) if result.plan else ():
        if isinstance(node, Named) and scope.view.model.metrics[node.metric].status != "certified":
            yield say("check.uncertified", name=node)
    if result.empty:
        yield say("check.no_data")


def _sql(result: Result, scope: Scope) -> Iterator[Phrase]:
    """It ran one query that only reads, and got all its rows."""
    try:
        statements = parse(result.sql, read=scope.edition.warehouse.dialect)
    except ParseError:
        statements = []
    if len(statements) != 1 or not isinstance(statements[0], exp.Query) or statements[0].find(exp.DML, exp.Into):
        yield say("check.not_a_query")
    if result.truncated:
        yield say("check.truncated")


def _answer(part: Answer, overview: Result) -> Iterator[Phrase]:
    """Every figure is a number, and a breakdown of a headline figure has that figure as its total."""
    if not all(isfinite(figure.value or 0) for figure in _figures(part.says)):
        yield say("check.not_a_number")
    result = part.result
    if not (result and result.total and result.plan and overview.plan and overview.rows):
        return
    if (result.window, result.base_window, result.plan.where) != (
        overview.window,
        overview.base_window,
        overview.plan.where,
    ):
        return
    stated = {
        (column.measure, column.part): cell for column, cell in zip(overview.columns, overview.rows[0], strict=True)
    }
    for column, total in zip(result.columns, result.total, strict=True):
        figure = stated.get((column.measure, column.part))
        if (
            isinstance(total, int | float)
            and isinstance(figure, int | float)
            and not isclose(total, figure, rel_tol=1e-6, abs_tol=1e-6)
        ):
            yield say("check.disagrees", name=column.measure)
            return


def _figures(thing: object) -> Iterator[Figure]:
    if isinstance(thing, Figure):
        yield thing
    elif isinstance(thing, Phrase | list | tuple):
        for each in thing.args.values() if isinstance(thing, Phrase) else thing:
            yield from _figures(each)
