"""Guardrail 2, first half: every function and construct is on a list of harmless ones."""

import re

from sqlglot import exp

from agent.guardrails.errors import BadSql

# By sqlglot's names, which are the same for every dialect. Left out on purpose: whatever reads files, settings or
# the catalogue, sleeps, takes a whole row, or can build a huge value (repeat, lpad, generate_series).
_CLAUSES = """
    Select Subquery Union Intersect Except With CTE From Join Where Group Having Qualify Order Ordered Limit Offset
    Fetch LimitOptions Distinct Rollup Cube GroupingSets Window WindowSpec Filter WithinGroup IgnoreNulls RespectNulls
    Table TableAlias Values Tuple Column Star Alias Identifier Literal Boolean Null Var Paren Interval DataType
    DataTypeParam"""
_OPERATORS = """
    And Or Not EQ NEQ GT GTE LT LTE NullSafeEQ NullSafeNEQ Is In Between Like ILike Escape Exists Any All Add Sub Mul
    Div IntDiv Mod Neg DPipe Case If Cast TryCast Coalesce Nullif Greatest Least AtTimeZone"""
_AGGREGATES = """
    Count CountIf Sum Avg Min Max Median Mode Stddev StddevPop StddevSamp Variance VariancePop Corr CovarPop CovarSamp
    RegrSlope RegrIntercept PercentileCont PercentileDisc Quantile ApproxDistinct LogicalAnd LogicalOr AnyValue ArgMax
    ArgMin First Last GroupConcat Grouping RowNumber Rank DenseRank PercentRank CumeDist Ntile Lag Lead FirstValue
    LastValue NthValue"""
_SCALARS = """
    Abs Sign Round Trunc Floor Ceil Sqrt Pow Exp Ln Log SafeDivide Lower Upper Initcap Length Trim Left Right Substring
    Concat ConcatWs SplitPart StrPosition StartsWith EndsWith Contains RegexpLike RegexpILike RegexpFullMatch
    CurrentDate CurrentTimestamp Date DateTrunc TimestampTrunc DateAdd DateSub DateDiff TimestampAdd TimestampSub
    TimestampDiff DateFromParts Extract Year Quarter Month Week WeekOfYear Day DayOfMonth DayOfWeek DayOfWeekIso
    DayOfYear Dayname Monthname Hour Minute LastDay TimeToStr StrToDate StrToTime TsOrDsToDate TsOrDsToTimestamp"""
_ALLOWED = frozenset(getattr(exp, name) for name in f"{_CLAUSES} {_OPERATORS} {_AGGREGATES} {_SCALARS}".split())
_PARTS = {"with_", "expressions", "distinct", "from_", "joins", "where", "group", "having", "qualify", "windows"}
_PARTS |= {"order", "limit", "offset", "this", "expression", "alias", "by_name"}
_UNKNOWN_TO_SQLGLOT = frozenset(["age", "date_part", "datepart", "hour", "isoyear", "make_date", "minute", "weekday"])
_TYPES = {*exp.DataType.NUMERIC_TYPES, *exp.DataType.TEXT_TYPES, *exp.DataType.TEMPORAL_TYPES}
_TYPES |= {exp.DataType.Type.BOOLEAN, exp.DataType.Type.INTERVAL}
_PLAIN_WORDS = re.compile(r"[\w .:+-]*")
_MAX_TYPE_SIZE = 10_000


def allow_syntax(tree: exp.Query, dialect: str) -> None:
    for node in tree.walk():
        if isinstance(node, exp.With) and node.args.get("recursive"):
            raise BadSql("construct", text="WITH RECURSIVE")
        if isinstance(node, exp.Query) and (extra := next(filter(node.args.get, node.args.keys() - _PARTS), None)):
            raise BadSql("construct", text=extra.upper())  # such as ClickHouse's SETTINGS
        if _is_allowed(node):
            continue
        if isinstance(node, exp.Func):
            name = node.name if isinstance(node, exp.Anonymous) else node.sql_name()
            raise BadSql("function", name=name.lower()[:60])
        raise BadSql("construct", text=node.sql(dialect)[:60] or node.key)


def _is_allowed(node: exp.Expr) -> bool:
    match node:
        case exp.Anonymous():
            return node.name.lower() in _UNKNOWN_TO_SQLGLOT
        case exp.DataType():
            return node.this in _TYPES
        case exp.DataTypeParam():
            return node.this.is_int and int(node.name) <= _MAX_TYPE_SIZE
        case exp.Var():  # units and intervals are written back without escaping, so they must be plain
            return bool(re.fullmatch(r"\w+", node.name))
        case exp.Literal() if isinstance(node.parent, exp.Interval | exp.Extract) or node.arg_key == "unit":
            return bool(_PLAIN_WORDS.fullmatch(node.name)) and "--" not in node.name
        case exp.Replace():  # nested, one that lengthens its text could fill any memory
            old, new = node.expression, node.args.get("replacement")
            return bool(new and old.is_string and new.is_string and len(new.name) <= len(old.name))
        case exp.In():  # `x IN name` reads a table in some engines
            return not node.args.get("field")
    return type(node) in _ALLOWED
