"""Any reply passes both platforms' rules as it stands, with no degrading, and pings nobody."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.adapters.chat.draft import Draft
from bot.adapters.feishu.api import encode
from bot.adapters.feishu.cards import build_card
from bot.adapters.slack.blocks import build_message
from bot.message import Place
from bot.replies.reply import Button, Reply, Table
from tests.bot.adapters.chat.conftest import CHART, reply
from tests.emulators.faults import Faults
from tests.emulators.feishu_cards import read_card
from tests.emulators.records import Invalid
from tests.emulators.slack_blocks import read_message

AWKWARD = [
    *("", " ", "\n", "&", '"', "\\", "\x00", "销售额", "😀", "*a*", "```", '{"tag":', "![a](b)", "@here"),
    *("<!channel>", "<@U1>", "<at id=all></at>", '<at user_id="all"></at>'),
]
pieces = st.sampled_from(AWKWARD) | st.text(max_size=8)
languages = st.sampled_from(["en", "zh"])
texts = st.builds(lambda piece, times: piece * times, pieces, st.sampled_from([1, 1, 1, 30, 2000]))


@st.composite
def tables(draw):
    width, height = draw(st.sampled_from([0, 1, 3, 20, 60])), draw(st.sampled_from([0, 1, 10, 99, 150]))
    cells = draw(st.lists(texts, min_size=1, max_size=4))
    header, *rows = (tuple(cells[(row + at) % len(cells)] for at in range(width)) for row in range(height + 1))
    return Table(header=header, rows=rows, numeric=[at % 2 for at in range(width)], caption=draw(texts))


def repeated(items):
    return st.builds(lambda some, times: some * times, st.lists(items, max_size=2), st.sampled_from([1, 1, 7, 40]))


def replies(**more):
    optional = {"table": st.none() | tables(), "code": st.none() | texts, "chart": st.sampled_from([None, CHART])}
    return st.builds(Reply, language=languages, headline=texts, lines=repeated(texts), footer=texts, **optional, **more)


buttons = st.builds(
    Button, label=texts, value=st.sampled_from(["v", "v" * 2000]), kind=st.sampled_from(["choice", "next", "tool"])
)


def read_on_slack(content):
    message = build_message(Draft(content, {CHART: "F1"}))
    assert len(message["text"].encode()) <= 4000
    return read_message(message, {"F1": {"ready_at": 0, "content": b"png"}}, Faults())


def read_on_feishu(content):
    card = build_card(Draft(content, {CHART: "img"}), Place(platform="feishu", channel="oc_1", thread="om_1"))
    assert len(encode({"content": card}).encode()) <= 29_000
    return read_card(json.loads(card), {"img": b"png"}, {}, Faults())


@settings(max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(replies(sections=repeated(replies()), buttons=repeated(buttons)))
def test_any_reply_passes_both_platforms(content):
    for shown in (read_on_slack(content), read_on_feishu(content)):
        assert not shown.pings
        assert shown.texts[0].startswith(content.headline[:50]) or not content.headline.strip()
        assert bool(shown.buttons) == bool(content.buttons)
        assert shown.images or not content.chart


@pytest.mark.parametrize("read", [read_on_slack, read_on_feishu])
def test_text_reads_as_it_was_given(read):
    text = " ".join(AWKWARD).strip()
    shown = read(reply(text, code=text, table=Table(header=(text,), rows=((text,),), numeric=(False,))))
    assert (shown.texts, shown.tables) == ([text, text], [[[text], [text]]])


@pytest.mark.parametrize(
    "blocks",
    [
        [{"type": "divider"}] * 51,
        [{"type": "divider", "colour": "red"}],
        [{"type": "section", "text": {"type": "mrkdwn", "text": "x" * 3001}}],
        [{"type": "table", "rows": [[{"type": "raw_text", "text": ""}]]}],
        [{"type": "table", "rows": [[{"type": "raw_text", "text": "x" * 10_001}]]}],
        [{"type": "table", "rows": [[{"type": "raw_text", "text": "x"}]]}] * 2,
    ],
)
def test_the_slack_emulator_is_strict(blocks):
    with pytest.raises(Invalid):
        read_message({"blocks": blocks}, {}, Faults())


@pytest.mark.parametrize(
    "elements",
    [
        [{"tag": "hr"}] * 201,
        [{"tag": "hr", "colour": "red"}],
        [{"tag": "action", "actions": []}],
        [{"tag": "table", "columns": [{"name": "a", "data_type": "text"}], "rows": [{"a": "1"}]}] * 6,
    ],
)
def test_the_feishu_emulator_is_strict(elements):
    with pytest.raises(Invalid):
        read_card({"schema": "2.0", "config": {"update_multi": True}, "body": {"elements": elements}}, {}, {}, Faults())
