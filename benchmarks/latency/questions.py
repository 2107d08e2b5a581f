"""Everyday questions about each business. None is asked twice."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from benchmarks.fleet.talk import MONTHS

# A quarter of them ask for a lone figure, which takes three queries. The rest are breakdowns, trends and rankings.
SHAPES = (
    "{metric} in {month}",
    "{metric} by {group} in {month}",
    "daily {metric} in {month}",
    "top 5 {many} by {metric} in {month}",
    "{zh_month}的{zh_metric}",
    "{zh_month}各{zh_group}的{zh_metric}",
    "{metric} by {group} in {month}, year over year",
    "{zh_month}每天的{zh_metric}",
)


@dataclass(frozen=True)
class Business:
    metrics: dict[str, str]  # English to Chinese
    groups: dict[str, str]
    many: str
    years: range

    def questions(self) -> Iterator[str]:
        choose = random.Random(0)
        topics = list(product(self.metrics, self.years, range(1, 13)))
        choose.shuffle(topics)
        for number in range(len(topics) * len(SHAPES)):
            turn, shape = divmod(number, len(SHAPES))
            metric, year, month = topics[(turn + 7 * shape) % len(topics)]
            group = choose.choice(list(self.groups))
            yield SHAPES[shape].format(
                metric=metric,
                group=group,
                many=self.many,
                month=f"{MONTHS[month - 1]} {year}",
                zh_metric=self.metrics[metric],
                zh_group=self.groups[group],
                zh_month=f"{year}年{month}月",
            )


def as_text(question: str) -> str:
    """The same question, for an answer with no picture."""
    return f"{question} as a table" if question.isascii() else f"{question}，用表格"


DEMO = Business(
    {
        "revenue": "销售额",
        "GMV": "GMV",
        "orders": "订单数",
        "average order value": "客单价",
        "return rate": "退货率",
        "gross margin": "毛利率",
        "gross profit": "毛利额",
        "units sold": "销量",
    },
    {"region": "区域", "channel": "渠道"},
    "cities",
    range(2024, 2026),
)
TPCH = Business(
    {"revenue": "销售额", "units": "销量", "number of orders": "订单数", "average order value": "客单价"},
    {"region": "大区", "market segment": "行业"},
    "nations",
    range(1993, 1998),
)
