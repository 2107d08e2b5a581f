"""Strict Slack and Feishu servers on loopback, behind one interface (see `Emulator`).

async with emulate("slack-socket") as chat:
    ann = chat.add_user("ann")
    sales = chat.add_channel("sales", [ann])
    ...  # start a bot with Settings(**chat.settings()), or a process with chat.environ()
    await chat.attach(bot_url)
    answer = await chat.next_post(await chat.mention(ann, sales, "revenue last month"))
"""

TRANSPORTS = ("slack-socket", "slack-http", "feishu-socket", "feishu-http")


def emulate(transport, **options):
    """The emulator for one of TRANSPORTS, to be entered with `async with`."""
    platform, kind = transport.split("-")
    if platform == "slack":
        from tests.emulators.slack import SlackEmulator

        return SlackEmulator(http=kind == "http", **options)
    from tests.emulators.feishu import FeishuEmulator

    return FeishuEmulator(http=kind == "http", **options)
