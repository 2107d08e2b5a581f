"""Guardrail 1: the text is one read-only query."""

from itertools import accumulate

from sqlglot import Dialect, exp
from sqlglot.errors import ParseError, SqlglotError
from sqlglot.tokens import Token, TokenType

from agent.guardrails.errors import BadSql

MAX_LENGTH = 20_000
MAX_BRACKETS = 20  # one inside another
MAX_DEPTH = 120  # of the tree, which long chains of operators deepen too
MAX_SELECTS = 60

_OPENERS = (TokenType.SELECT, TokenType.WITH, TokenType.FROM, TokenType.L_PAREN)
_NESTING = {TokenType.L_PAREN: 1, TokenType.L_BRACKET: 1, TokenType.R_PAREN: -1, TokenType.R_BRACKET: -1}


def parse_query(sql: str, dialect: str) -> exp.Query:
    if len(sql) > MAX_LENGTH:
        raise BadSql("too_long", limit=MAX_LENGTH)
    reader = Dialect.get_or_raise(dialect)
    try:
        tree = reader.parser().parse(_one_statement(reader.tokenize(sql)), sql)[0]
    except RecursionError:
        raise BadSql("too_deep") from None
    except (SqlglotError, ValueError, IndexError, AttributeError, TypeError) as error:  # builders raise the plain ones
        near = error.errors[0]["highlight"] if isinstance(error, ParseError) and error.errors else None
        raise BadSql("syntax", near=near or sql[-30:]) from None
    if not isinstance(tree, exp.Query) or tree.find(exp.DML, exp.DDL, exp.Into, exp.Lock):
        raise BadSql("not_a_query")
    if _depth(tree) > MAX_DEPTH or len(list(tree.find_all(exp.Select))) > MAX_SELECTS:
        raise BadSql("too_deep")
    if not isinstance(tree, exp.Subquery):
        return tree
    if tree.is_wrapper and isinstance(inner := tree.unwrap().this, exp.Query):
        return inner.pop()
    after = {clause: part for clause, part in tree.args.items() if clause not in ("this", "alias")}
    return exp.Select(expressions=[exp.Star()], **after).from_(exp.Subquery(this=tree.this), copy=False)


def _one_statement(tokens: list[Token]) -> list[Token]:
    while tokens and tokens[-1].token_type == TokenType.SEMICOLON:
        tokens.pop()
    if any(token.token_type == TokenType.SEMICOLON for token in tokens):
        raise BadSql("several")
    if not tokens or tokens[0].token_type not in _OPENERS:
        raise BadSql("not_a_query")
    if max(accumulate(_NESTING.get(token.token_type, 0) for token in tokens)) > MAX_BRACKETS:
        raise BadSql("too_deep")
    for token in tokens:
        token.comments = []
    return tokens


def _depth(tree: exp.Expr) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in node.iter_expressions()]
    return depth
