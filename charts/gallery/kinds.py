"""One chart of every kind."""

from charts.analysis import forecast
from charts.gallery.shop import MONTHS, Shop
from charts.numbers import Language
from charts.spec import ChartSpec


def sample_kinds(language: Language) -> dict[str, ChartSpec]:
    shop = Shop(language)
    chart, near, name, month, revenue = shop.chart, shop.near, shop.name, shop.month, shop.revenue
    trend = [(at, shop.sell(at)) for at in MONTHS[:24]]
    regions = [(region, near(7e6 / (at + 1.3))) for at, region in enumerate(shop.regions)]
    goods = [(good, near(6e6 / (at + 1.5), 0.1)) for at, good in enumerate(shop.goods)]
    mix = [
        (at, channel, shop.sell(at, 0.5 / (1 + rank)))
        for at in MONTHS[12:24]
        for rank, channel in enumerate(shop.channels)
    ]
    cross = [
        (region, channel, near(size / (2 + at), 0.5))
        for region, size in regions
        for at, channel in enumerate(shop.channels)
    ]
    years = [
        (region, size, size / growth)
        for (region, size), growth in zip(regions, (1.21, 1.12, 0.86, 1.1, 0.93), strict=True)
    ]
    stages = shop.split(
        "Visited,Viewed a product,Added to cart,Checked out,Paid", "访问,浏览商品,加入购物车,提交订单,完成支付"
    )
    ahead = [
        (at, value := shop.sell(at), value * (0.93 - 0.02 * step), value * (1.07 + 0.02 * step))
        for step, at in enumerate(MONTHS[24:])
    ]
    by_channel, by_region = ("Revenue by channel", "各渠道销售额"), ("Revenue by region", "各区域销售额")
    specs = [
        chart(
            "kpi",
            ("Revenue", "销售额"),
            [revenue, shop.base],
            [(18_640_000, 16_580_000)],
            history=[value for _, value in trend],
        ),
        chart("line", ("Monthly revenue", "每月销售额"), [month, revenue], trend[6:]),
        chart("area", by_channel, [month, name, revenue], mix),
        chart("column", by_region, [name, revenue], regions),
        chart("bar", ("Top 10 categories by revenue", "销售额前10的品类"), [name, revenue], goods, ranking=True),
        chart("grouped", by_region, [name, shop.now, shop.base], years),
        chart("stacked", by_channel, [month, name, revenue], mix[24:]),
        chart("stacked100", ("Channel mix by region", "各区域渠道占比"), [name, name, revenue], cross),
        chart(
            "combo",
            ("Revenue and gross margin", "销售额与毛利率"),
            [month, revenue, shop.margin],
            [(*row, near(0.34, 0.08)) for row in trend[12:]],
        ),
        chart("donut", ("Share of revenue by category", "各品类销售额占比"), [name, revenue], goods),
        chart(
            "scatter",
            ("Revenue and margin by category", "各品类销售额与毛利率"),
            [name, revenue, shop.margin],
            [(*row, near(0.33, 0.5)) for row in goods],
        ),
        chart(
            "heatmap",
            ("Return rate by category and region", "各品类、各区域退货率"),
            [name, name, shop.returns],
            [
                (good, region, near(0.1 / (1 + at / 2), 0.35))
                for at, good in enumerate(shop.goods[:6])
                for region in shop.regions
            ],
        ),
        chart(
            "funnel",
            ("From visit to payment", "从访问到支付"),
            [shop.step, shop.orders],
            list(zip(stages, (128_400, 84_100, 41_700, 23_900, 18_200), strict=True)),
        ),
        chart("waterfall", ("What moved revenue", "销售额变化来源"), [name, shop.now, shop.base], years),
        forecast(
            trend,
            ahead,
            "month",
            level=0.8,
            title=shop.pick("Revenue forecast", "销售额预测"),
            format="currency",
            language=language,
            currency=shop.currency,
        ),
    ]
    return {spec.kind: spec for spec in specs}
