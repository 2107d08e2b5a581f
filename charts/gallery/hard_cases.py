"""Tables that are hard to draw well."""

from datetime import date, timedelta

from charts.gallery.shop import MONTHS, Shop
from charts.numbers import Language
from charts.spec import ChartSpec
from charts.table import Column


def sample_hard_cases(language: Language) -> dict[str, ChartSpec]:
    shop = Shop(language)
    chart, near, name, month, revenue = shop.chart, shop.near, shop.name, shop.month, shop.revenue
    long_name = shop.pick(
        "Noise-cancelling wireless headphones with travel case, model {}",
        "头戴式主动降噪无线蓝牙耳机旅行收纳套装旗舰版第{}代",
    )
    monthly, by_goods = ("Monthly revenue", "每月销售额"), ("Revenue by category", "各品类销售额")
    trend = [(at, shop.sell(at)) for at in MONTHS[12:24]]
    prices = shop.split("Under $5,$5 to $20,$20_$50^2,Over $50", "$5以下,$5至$20,$20_$50^2,$50以上")
    days = [
        (date(2025, 1, 1) + timedelta(at), round(near(900 + at + 150 * (at % 7 in (3, 4)), 0.08))) for at in range(365)
    ]
    was = [
        Column(shop.base.label, "figure", format=column.format, part="base")
        for column in (revenue, shop.orders, shop.margin, shop.returns)
    ]
    return {
        "long-labels": chart(
            None,
            ("Revenue by product", "各商品销售额"),
            [name, revenue],
            [(long_name.format(at), near(9e4 / at)) for at in range(1, 7)],
        ),
        "fifty-categories": chart(
            None,
            ("Revenue by store", "各门店销售额"),
            [name, revenue],
            [(shop.pick(f"Store {at}", f"{at}号店"), near(3e5, 0.9)) for at in range(1, 51)],
        ),
        "many-series": chart(
            "line",
            by_goods,
            [month, name, revenue],
            [
                (at, good, shop.sell(at, 0.3 / (1 + rank / 2)))
                for at, _ in trend
                for rank, good in enumerate(shop.goods)
            ],
        ),
        "negatives": chart(
            None,
            ("Profit by region", "各区域利润"),
            [name, revenue],
            list(zip(shop.regions, (412e3, 186e3, 23e3, -74e3, -158e3), strict=True)),
        ),
        "nulls": chart(
            None, monthly, [month, revenue], [(at, None if at.month in (4, 5, 7) else value) for at, value in trend]
        ),
        "single-point": chart("line", monthly, [month, revenue], trend[:1]),
        "dollar-signs": chart(
            None,
            ("Orders by price, $ per item", "各价格段订单数（$）"),
            [shop.step, shop.orders],
            list(zip(prices, (840, 2310, 1620, 390), strict=True)),
        ),
        "unfinished": chart(None, monthly, [month, revenue], [*trend[:7], (trend[7][0], 6.1e5)], unfinished=True),
        "a-year-of-days": chart("area", ("Daily orders", "每日订单数"), [Column("", "time"), shop.orders], days),
        "several-figures": chart(
            None,
            ("Key figures", "核心指标"),
            [revenue, was[0], shop.orders, was[1], shop.margin, was[2], shop.returns, was[3]],
            [(18.64e6, 16.58e6, 48_210, 49_530, 0.342, 0.331, 0.047, 0.056)],
        ),
        "unlike-figures": chart(
            None,
            ("Revenue and margin by category", "各品类销售额与毛利率"),
            [name, revenue, shop.margin],
            [(good, near(2e6, 0.8), near(0.3, 0.5)) for good in shop.goods],
        ),
        "slanted-labels": chart("column", by_goods, [name, revenue], [(good, near(2e6, 0.8)) for good in shop.goods]),
    }
