"""Spells out the parts of a typed fragment to which sqlglot would give another meaning, or none, on a warehouse."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlglot import exp

from agent.compiler.dialects import Dialect
from agent.compiler.translate import restrict

_Type = exp.DataType.Type
_DAYS = (_Type.DATE, _Type.DATE32)
_MOMENTS = tuple(exp.DataType.TEMPORAL_TYPES - {*_DAYS, _Type.TIME, _Type.TIMETZ})
_WHOLE = tuple(exp.DataType.INTEGER_TYPES)
_FRACTIONAL = tuple(exp.DataType.REAL_TYPES)
_COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)


@dataclass(frozen=True)
class _Speller:
    dialect: Dialect
    write: Callable[[exp.Expr], str]

    def fill(self, template: str, *operands: exp.Expr) -> exp.Expr:
        texts = (f"({self.write(it)})" if isinstance(it, exp.Binary) else self.write(it) for it in operands)
        return exp.Var(this=template.format(*texts))


def make_portable(tree: exp.Expr, dialect: Dialect, write: Callable[[exp.Expr], str]) -> exp.Expr:
    """Changes the tree it is given, from the leaves up."""
    speller, root = _Speller(dialect, write), exp.Paren(this=tree)
    for node in reversed(list(tree.walk())):
        parent, key, index = node.parent, node.arg_key, node.index
        if parent and key and (new := next(filter(None, (rule(node, speller) for rule in _RULES)), None)):
            new.type = new.type or node.type
            parent.set(key, new, index)
    return root.this.pop()


def _read_text_dates(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    """Dates that are kept as text compare rightly only when they are spelled alike."""
    dialect = speller.dialect
    if not dialect.dates_are_text:
        return None
    if isinstance(node, exp.Column) and node.is_type(*_DAYS, *_MOMENTS) and not isinstance(node.parent, exp.Select):
        return speller.fill(dialect.to_day if node.is_type(*_DAYS) else dialect.to_moment, node)
    if isinstance(node, _COMPARISONS) and any(it.is_type(*_MOMENTS) for it in node.iter_expressions()):
        for operand in [it for it in node.iter_expressions() if not it.is_type(*_MOMENTS)]:
            operand.replace(speller.fill(dialect.to_moment, operand.copy()))
    return None


def _cast(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    if not isinstance(node, exp.Cast):
        return None
    if node.to.is_type(_Type.DATE, _Type.TIMESTAMP):
        return speller.fill(speller.dialect.to_day if node.is_type(*_DAYS) else speller.dialect.to_moment, node.this)
    if node.to.is_type(*_WHOLE) and node.this.is_type(*_FRACTIONAL):
        node.set("this", exp.Round(this=node.this))
    return None


def _divide(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    """A decimal may be kept as an integer, or divide to no more places than it has."""
    if isinstance(node, exp.Div) and not node.left.is_type(_Type.DOUBLE):  # noqa: SIM102
        if node.left.is_type(*_FRACTIONAL) or node.right.is_type(*_FRACTIONAL):
            return speller.fill(f"({speller.dialect.to_real} / {{1}})", node.left, node.right)
    return None


def _count_days(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    if not isinstance(node, exp.Add | exp.Sub):
        return None
    left, right, is_sum = node.left, node.right, isinstance(node, exp.Add)
    if isinstance(right, exp.Interval) and speller.dialect.dates_are_text:
        count, unit = (exp.Literal.string(text) for text in ("-" * (not is_sum) + right.name, right.text("unit")))
        moved = speller.fill("ADD_INTERVAL({0}, {1}, {2})", speller.fill(speller.dialect.to_moment, left), count, unit)
        moved.type = exp.DataType.build("timestamp")
        return moved
    if left.is_type(*_DAYS) and right.is_type(*_DAYS):
        return speller.fill(speller.dialect.days_between, left, right)
    if left.is_type(*_DAYS) and right.is_type(*_WHOLE):
        days = right if is_sum else exp.Neg(this=exp.Paren(this=right))
        return speller.fill(speller.dialect.add_counted_days, left, days)
    return None


def _extract(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    if not isinstance(node, exp.Extract):
        return None
    dialect, unit, operand = speller.dialect, node.name.lower(), node.expression.unnest()
    if unit == "epoch" and isinstance(operand, exp.Sub):
        return speller.fill(dialect.seconds_between, operand.left, operand.right)
    if isinstance(operand, exp.Sub) and not isinstance(operand.right, exp.Interval):
        seconds = dialect.to_real.format(dialect.seconds_between)
        whole_days = f"(SIGN({seconds}) * FLOOR(ABS({seconds}) / 86400))"
        return speller.fill(whole_days, operand.left, operand.right) if unit == "day" else None
    weekday = dialect.part["weekday"]
    templates = {**dialect.part, "isodow": weekday, "dow": f"MOD({weekday}, 7)"}
    return speller.fill(templates[unit], operand) if unit in templates else None


def _truncate(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    if not isinstance(node, exp.TimestampTrunc | exp.DateTrunc):
        return None
    dialect, unit = speller.dialect, node.text("unit").lower()
    if not (template := {**dialect.truncate, "day": "{0}"}.get(unit)):
        return None
    whole = template if unit == "hour" else dialect.to_moment.format(dialect.to_day.format(template))
    start = speller.fill(whole, node.this)
    start.type = exp.DataType.build("timestamp")
    return start


def _filter(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    if not isinstance(node, exp.Filter):
        return None
    restrict(node.this, node.expression.this)
    return node.this


def _skip_nulls(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    """PostgreSQL's GREATEST and LEAST pass over a null."""
    if not isinstance(node, exp.Greatest | exp.Least):
        return None
    texts = [speller.write(it) for it in (node.this, *node.expressions)]
    filled = (f"COALESCE({', '.join(texts[n:] + texts[:n])})" for n in range(len(texts)))
    name = speller.dialect.functions.get(node.key, node.key.upper())
    return exp.Var(this=f"{name}({', '.join(filled)})") if len(texts) > 1 else node.this


def _call(node: exp.Expr, speller: _Speller) -> exp.Expr | None:
    if not (template := speller.dialect.functions.get(node.key)):
        return None
    operands = [it for key in node.arg_types if isinstance(it := node.args.get(key), exp.Expr)] + node.expressions
    if "..." in template:  # the operands that it does not name
        named = template.count("{")
        template = template.replace("...", ", ".join(f"{{{n}}}" for n in range(named, len(operands))))
    return speller.fill(template, *operands)


_RULES = (_read_text_dates, _cast, _divide, _count_days, _extract, _truncate, _filter, _skip_nulls, _call)
