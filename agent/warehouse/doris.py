"""Apache Doris and StarRocks, which speak MySQL's protocol but have no read-only sessions."""

from typing import Any

from agent.warehouse.mysql import MySQL
from agent.warehouse.pooled import largest_figure


def connect(url: str) -> "Doris":
    return StarRocks(url) if url.lower().startswith("starrocks") else Doris(url)


class Doris(MySQL):
    dialect, product, port = "doris", "Doris", 9030
    session = ("set time_zone = '+00:00'",)
    explain = "explain"

    def _prepare(self, connection: Any, seconds: int) -> None:
        self._fetch(connection, f"set query_timeout = {seconds}, sql_select_limit = {2**63 - 1}")

    def _keys_query(self) -> None:
        return None

    def _estimate(self, connection: Any, sql: str) -> float:
        return largest_figure(r"cardinality[=:] ?(\d[\d,]*)", self._fetch(connection, f"{self.explain} {sql}"))


class StarRocks(Doris):
    dialect, product, explain = "starrocks", "StarRocks", "explain costs"
