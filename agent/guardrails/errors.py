from agent.phrase import say
from agent.refusal import Refusal


class BadSql(Refusal):
    """A guardrail refused a query. The reason is exact enough to rewrite it by, and quotes no data."""

    def __init__(self, key: str, /, **args: object) -> None:
        super().__init__(say(f"sql.{key}", **args))
