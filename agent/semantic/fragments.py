"""The bits of SQL in a model: is each one expression of the right kind, and what does it name?"""

import re
from functools import lru_cache
from typing import Literal

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError

Kind = Literal["row", "aggregate", "formula", "query"]

_RESERVED = frozenset(
    """all alter analyze and any array as asc asymmetric between both by case cast check collate column
    connect_by_root constraint create cross current_catalog current_date current_schema current_time
    current_timestamp current_user default deferrable delete desc describe distinct do drop else end except
    false fetch for foreign from full glob grant group having if ilike in initially inner insert intersect
    interval into is join lateral leading left like limit localtime localtimestamp lock natural not notnull null
    offset on only or order outer over partitioned_by pivot placing primary qualify references regexp returning
    revoke right rlike rollback select session_user set some symmetric table tablesample then to trailing true
    uncache union unique unpivot update user using values variadic when where window with xor""".split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d]\w*")

_ATOM = re.compile(r"""'[^']*'|"[^"]*"|\b[^\W\d]\w*\b(?!\s*[('])""")  # texts and names, but not functions
_ARITHMETIC = re.compile(r"[^\W\d]\w*(?: [-+*/] [^\W\d]\w*)*")


def quote_name(name: str) -> str:
    """A column's or table's name as SQL."""
    if _WORD.fullmatch(name) and name.lower() not in _RESERVED:
        return name
    return exp.to_identifier(name, quoted=True).sql("postgres")


def find_fault(sql: str, kind: Kind) -> str | None:
    """Why this is not one expression of its kind, with the fix."""
    # A large model repeats a few outlines, such as sum(x * x). Parsing each once is what makes it load quickly.
    outline = _ATOM.sub(_blank, sql)
    return _parse_fault(outline, kind) and _parse_fault(sql, kind)


def _blank(atom: re.Match[str]) -> str:
    return atom[0] if atom[0].lower() in _RESERVED else "'x'" if atom[0].startswith("'") else "x"


@lru_cache(maxsize=4096)
def _parse_fault(sql: str, kind: Kind) -> str | None:
    try:
        tree = parse_fragment(sql)
    except ParseError as error:
        near = f" near `{error.errors[0]['highlight']}`" if error.errors else ""
        wanted = "must be one SELECT, and" if kind == "query" else "is not one SQL expression: it"
        return f"{wanted} breaks{near}. Write it in PostgreSQL's dialect."
    except (SqlglotError, RecursionError):
        return "is not one SQL expression. Check its quotes and brackets."
    if kind == "query":
        writes = tree.find(exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.Into)
        return None if isinstance(tree, exp.Query) and not writes else "must be one SELECT."
    return _find_misuse(tree, kind)


def _find_misuse(tree: exp.Expr, kind: Kind) -> str | None:
    if isinstance(tree, exp.Alias) or not isinstance(
        tree, exp.Condition | exp.Subquery | exp.Func | exp.Filter | exp.WithinGroup | exp.AtTimeZone | exp.Interval
    ):
        return "is not one SQL expression. Leave out SELECT and AS, and put double quotes around a name with spaces."
    own = list(tree.walk(prune=lambda node: isinstance(node, exp.Query)))
    aggregates = any(isinstance(node, exp.AggFunc) and not node.find_ancestor(exp.Window) for node in own)
    if kind == "aggregate":
        # A function that sqlglot does not know may well be an aggregate.
        known = aggregates or tree.find(exp.Anonymous)
        return None if known else "must aggregate. Wrap it in sum(), count(), avg(), min() or max()."
    if kind == "formula" and (aggregates or tree.find(exp.Query)):
        return "may only do arithmetic on metrics. Move the aggregate to a metric with `table` and `sql`."
    return "must not aggregate. Make it a metric." if aggregates else None


@lru_cache(maxsize=20_000)
def parse_fragment(sql: str) -> exp.Expr:
    """The tree is shared: copy it before changing it."""
    # In brackets, a column called `comment` or `load` is not taken for the start of a statement.
    trees = sqlglot.parse("(" + sql.rstrip("; \n") + "\n)", dialect="postgres")
    if len(trees) != 1 or not isinstance(trees[0], exp.Paren | exp.Subquery) or trees[0].alias:
        raise ParseError("Not one expression")
    return trees[0].this.pop()


def list_columns(sql: str) -> tuple[str, ...]:
    """The columns that a valid fragment names outside its subqueries; for a formula, its metrics."""
    if _ARITHMETIC.fullmatch(sql) and _RESERVED.isdisjoint(sql.lower().split()):
        return tuple(dict.fromkeys(_WORD.findall(sql)))
    own = parse_fragment(sql).walk(bfs=False, prune=lambda node: isinstance(node, exp.Query))
    return tuple(dict.fromkeys(node.name for node in own if isinstance(node, exp.Column)))
