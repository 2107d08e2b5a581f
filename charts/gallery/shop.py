"""Made-up figures and names for the gallery."""

import math
from collections.abc import Sequence
from datetime import date
from random import Random
from typing import Any

from charts.choose import choose
from charts.numbers import Language
from charts.spec import ChartKind, ChartSpec
from charts.table import Column, Table

MONTHS = [date(2024 + at // 12, at % 12 + 1, 1) for at in range(30)]


class Shop:
    """An imaginary retailer, in one language."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.currency = self.pick("USD", "CNY")
        self.random = Random(7)
        self.year = self.pick("2025", "2025年")
        self.regions = self.split("East,South,North,Central,West", "华东,华南,华北,华中,西部")
        self.channels = self.split("App,Stores,Marketplace,Web", "App,门店,电商平台,官网")
        self.goods = self.split(
            "Electronics,Home appliances,Clothing,Beauty,Groceries,Sports,Toys,Books,Garden,Pets",
            "数码电子,家用电器,服装鞋帽,美妆个护,食品生鲜,运动户外,母婴玩具,图书,园艺,宠物",
        )
        self.month = Column("", "time", "month")
        self.name = Column("", "category")
        self.step = Column("", "category", ordered=True)
        self.revenue = Column(self.pick("Revenue", "销售额"), "figure", format="currency", additive=True)
        self.orders = Column(self.pick("Orders", "订单数"), "figure", format="integer", additive=True)
        self.margin = Column(self.pick("Gross margin", "毛利率"), "figure", format="percent")
        self.returns = Column(self.pick("Return rate", "退货率"), "figure", format="percent", better="lower")
        self.now = Column(self.year, "figure", format="currency", additive=True)
        self.base = Column(self.pick("2024", "2024年"), "figure", format="currency", additive=True, part="base")

    def pick(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english

    def split(self, english: str, chinese: str) -> list[str]:
        return self.pick(english, chinese).split(",")

    def near(self, value: float, spread: float = 0.15) -> float:
        return value * self.random.uniform(1 - spread, 1 + spread)

    def sell(self, month: date, size: float = 1) -> float:
        season = 1 + 0.1 * math.sin(month.month / 2) + 0.45 * (month.month == 11)
        return self.near(size * season * (1.1e6 + 2.2e4 * MONTHS.index(month)), 0.06)

    def chart(
        self,
        kind: ChartKind | None,
        title: tuple[str, str],
        columns: Sequence[Column],
        rows: Sequence[Sequence[object]],
        **options: Any,
    ) -> ChartSpec:
        dated = any(column.role == "time" for column in columns)
        subtitle = "" if dated else self.year
        spec = choose(Table(columns, rows, self.pick(*title), subtitle, self.language, self.currency, **options), kind)
        assert spec
        return spec
