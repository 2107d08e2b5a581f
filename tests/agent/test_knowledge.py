import pytest

from tests.talk import Talk

QUESTIONS = [
    ("what does AOV mean?", "knowledge", "Average order value = revenue ÷ orders. Revenue for each order."),
    ("hi, could you tell me how is the return rate calculated please", "knowledge", "owner: Customer Care"),
    ("what is GMV?", "knowledge", "Source: metrics.yaml:"),
    ("请问毛利是什么意思", "knowledge", "毛利率 = 毛利额 ÷ 销售额"),
    ("客单价的口径", "knowledge", "客单价 = 销售额 ÷ 订单量"),
    ("what values can channel take", "knowledge", "Livestream"),
    ("what's our refund policy?", "knowledge", "within 10 days"),
    ("退货政策是什么", "knowledge", "发货后10天内"),
    ("how are returns and regions related?", "relations", "through order line, order and customer"),
    ("订单和客户是什么关系", "relations", "每个订单对应一个客户"),
    ("what joins to orders?", "relations", "customer, channel and order line"),
    ("what is gross margin built from?", "relations", "gross profit, revenue and cost of goods"),
    ("what would be affected if we changed GMV?", "relations", "discount amount, discount rate"),
    ("修改销售额会影响哪些指标", "relations", "客单价"),
    ("what is our GMV?", "lookup", "GMV (all time)"),
    ("销售额最高的品类是什么", "query", "最高"),
    ("what does churn mean", "none", "“churn” is not defined"),
]


async def test_direct_questions_need_no_language_model(demo_app):
    for question, route, words in QUESTIONS:
        exchange = await Talk(demo_app).say(question)
        assert (question, exchange.answer.route) == (question, route)
        assert words in exchange.reply.plain_text()


@pytest.mark.parametrize("question", ["what depends on revenue", "what values can region take", "define gross margin"])
async def test_what_a_reader_may_not_see_is_left_out(demo_app, question):
    everything = (await Talk(demo_app).text(question)).lower()
    restricted = (await Talk(demo_app, "east@example.com").text(question)).lower()
    secrets = ("gross profit", "south china")
    assert any(secret in everything for secret in secrets)
    assert not any(secret in restricted for secret in secrets)
