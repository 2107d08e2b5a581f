"""An Ossie model's parts as written."""

from typing import Annotated, Any

import pydantic
from sqlglot import exp

from agent.semantic.importing.expressions import parse
from agent.semantic.importing.files import Foreign
from agent.semantic.importing.output import Unsupported

# In order of preference, each with sqlglot's name for it. The others are not SQL.
_DIALECTS = {"ANSI_SQL": "", "SNOWFLAKE": "snowflake", "DATABRICKS": "databricks", "BIGQUERY": "bigquery"}


class Context(Foreign):
    instructions: str | None = None
    synonyms: tuple[str, ...] = ()
    examples: tuple[Any, ...] = ()


def _as_context(value: Any) -> Any:
    return {"instructions": value} if isinstance(value, str) else value


class Described(Foreign):
    name: str
    description: str | None = None
    ai_context: Annotated[Context, pydantic.BeforeValidator(_as_context)] = Context()
    custom_extensions: tuple[dict[str, Any], ...] = ()


class Spelling(Foreign):
    dialect: str
    expression: str


class Expression(Foreign):
    dialects: list[Spelling]

    def parse(self) -> exp.Expr:
        given = {each.dialect.upper(): each.expression for each in self.dialects}
        if not (name := next((name for name in _DIALECTS if name in given), None)):
            raise Unsupported(f"it is written only in {', '.join(given) or 'no dialect'}")
        return parse(given[name], _DIALECTS[name])


class Role(Foreign):
    is_time: bool | None = None


class Field(Described):
    expression: Expression
    dimension: Role = Role()
    datatype: str | None = None


class Dataset(Described):
    source: str
    primary_key: tuple[str, ...] = ()
    fields: tuple[dict[str, Any], ...] = ()  # read one by one, so that a faulty one costs only itself


class Relationship(Described):
    from_: str = pydantic.Field(alias="from")
    to: str
    from_columns: list[str] = pydantic.Field(min_length=1)
    to_columns: list[str]


class Metric(Described):
    expression: Expression
