"""A thread outlasts its asker and its version of the model."""

from dataclasses import replace

from agent.edition import Edition

FOLLOW_UPS = ("by month", "and last year?", "top 3", "同比")


async def test_a_follow_up_to_a_figure_that_its_sender_may_not_see_gets_none_of_it(talk):
    first = await talk.say("gross margin by category last month")
    for text in FOLLOW_UPS:
        exchange = await talk.joined_by("east@example.com").say(text, checkpoint=first.response.checkpoint)
        assert exchange.answer.status in ("clarify", "declined"), text
        assert "margin" not in exchange.reply.plain_text()


async def test_a_thread_goes_on_after_its_metric_has_left_the_model(talk, demo_app):
    first, old = await talk.say("days to ship by channel last month"), demo_app.agent.edition
    metrics = {name: metric for name, metric in old.model.metrics.items() if name != "days_to_ship"}
    demo_app.agent.edition = Edition(replace(old.model, metrics=metrics), old.warehouse, old.limits)
    for text in FOLLOW_UPS:
        assert (await talk.say(text)).answer.status in ("clarify", "declined"), text
    assert "days_to_ship" in (await talk.click(first, "Export")).reply.headline
    assert (await talk.say("orders by month")).answer.status == "answered"
