"""The adapter has its own Feishu transport, so lark-oapi's own clients vouch for the emulator's wire format."""

import asyncio
import io
import json
import subprocess
import sys
from contextlib import suppress
from importlib import import_module

import pytest

from tests.emulators import emulate


@pytest.fixture
def lark():
    """It takes seconds to import, which only the worker that runs these tests should pay."""
    return import_module("lark_oapi")


def dispatcher(lark, received, key="", token=""):
    builder = lark.EventDispatcherHandler.builder(key, token)
    return builder.register_p2_im_message_receive_v1(lambda data: received.append(data.event.message)).build()


async def test_the_sdk_socket_client_receives_and_acknowledges(lark, monkeypatch):
    ws, loop, received = lark.ws.client, asyncio.new_event_loop(), []
    monkeypatch.setattr(ws, "loop", loop)

    def run_client(chat):
        asyncio.set_event_loop(loop)
        handler = dispatcher(lark, received)
        client = ws.Client(chat.app_id, chat.app_secret, lark.LogLevel.CRITICAL, handler, domain=chat.url)
        with suppress(RuntimeError):  # it has no stop(), so its loop is stopped under it
            client.start()
        for task in (tasks := asyncio.all_tasks(loop)):
            task.cancel()
        loop.run_until_complete(asyncio.wait(tasks))

    async with emulate("feishu-socket") as chat:
        running = asyncio.create_task(asyncio.to_thread(run_client, chat))
        try:
            await chat.attach()
            said = await chat.direct(chat.add_user("ann"), "销售额" * 1000)
        finally:
            loop.call_soon_threadsafe(loop.stop)
            await running
    assert said.acked_at
    assert json.loads(received[0].content) == {"text": "销售额" * 1000}


async def test_the_sdk_dispatcher_accepts_the_webhook(lark):
    async with emulate("feishu-http") as chat:
        said, request, received = await chat.direct(chat.add_user("ann"), "sales"), lark.RawRequest(), []
    request.body, request.headers = chat.sign(said.events[0])
    assert dispatcher(lark, received, chat.encrypt_key, chat.verification_token).do(request).status_code == 200
    assert received[0].message_id == said.id


async def test_the_sdk_rest_client_replies_and_uploads(lark):
    im = import_module("lark_oapi.api.im.v1")
    async with emulate("feishu-http") as chat:
        ann = chat.add_user("ann")
        said = await chat.mention(ann, chat.add_channel("sales", [ann]), "sales")
        client = lark.Client.builder().app_id(chat.app_id).app_secret(chat.app_secret).domain(chat.url).build()
        text = im.ReplyMessageRequestBody.builder().msg_type("text").content('{"text": "3"}').build()
        reply = im.ReplyMessageRequest.builder().message_id(said.id).request_body(text).build()
        image = im.CreateImageRequestBody.builder().image_type("message").image(io.BytesIO(b"png")).build()
        upload = im.CreateImageRequest.builder().request_body(image).build()

        replied = await asyncio.to_thread(client.im.v1.message.reply, reply)
        uploaded = await client.im.v1.image.acreate(upload)
    assert [(post.id, post.text) for post in chat.posts_in(said)] == [(replied.data.message_id, "3")]
    assert uploaded.data.image_key


def test_the_adapter_leaves_the_rest_of_the_sdk_unloaded():
    script = "import sys, bot.adapters.feishu.sdk; sys.exit('lark_oapi' in sys.modules or len(sys.modules) > 1000)"
    subprocess.run([sys.executable, "-c", script], check=True)
