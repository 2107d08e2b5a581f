"""The long connection, in lark-oapi's frames but on our own event loop.

The SDK's client needs a thread and a process-wide loop, runs handlers one at a time, cannot be stopped, and looks
alive after its receiver has died.
"""

import asyncio
import base64
import json
import time
from collections.abc import Awaitable, Callable

import aiohttp
import structlog
from cachetools import TTLCache
from yarl import URL

from bot.adapters.chat import receiver
from bot.adapters.chat.draft import Json
from bot.adapters.feishu.api import FeishuApi
from bot.adapters.feishu.sdk import Frame, FrameType

log = structlog.get_logger()
Dispatch = Callable[[Json], Awaitable[None]]


async def hold_socket(api: FeishuApi, dispatch: Dispatch, state: receiver.Receiver) -> None:
    """Ends when the socket closes, or misses a heartbeat."""
    endpoint = await api.open_endpoint()
    url = URL(endpoint["URL"], encoded=True)
    interval = (endpoint.get("ClientConfig") or {}).get("PingInterval") or 120
    parts: TTLCache[str, dict[int, bytes]] = TTLCache(1_000, 5)
    async with api.session.ws_connect(url, heartbeat=receiver.PING_SECONDS) as socket, asyncio.TaskGroup() as tasks:
        state.connected = True
        pinging = tasks.create_task(_ping(socket, int(url.query["service_id"]), interval))
        async for data in socket:
            if data.type == aiohttp.WSMsgType.BINARY:
                frame = Frame.FromString(data.data)
                if frame.method == FrameType.DATA.value and (payload := _assemble(frame, parts)):
                    tasks.create_task(_answer(socket, frame, payload, dispatch))
        pinging.cancel()


async def _ping(socket: aiohttp.ClientWebSocketResponse, service: int, interval: float) -> None:
    frame = Frame(SeqID=0, LogID=0, service=service, method=FrameType.CONTROL.value)
    frame.headers.add(key="type", value="ping")
    while True:
        await socket.send_bytes(frame.SerializeToString())
        await asyncio.sleep(interval)


def _assemble(frame: Frame, parts: TTLCache[str, dict[int, bytes]]) -> bytes | None:
    """The whole event, once its last part is in."""
    headers = {header.key: header.value for header in frame.headers}
    if headers["type"] != "event":
        return None
    received = parts.pop(headers["message_id"], {}) | {int(headers["seq"]): frame.payload}
    if len(received) < int(headers["sum"]):
        parts[headers["message_id"]] = received
        return None
    return b"".join(received[position] for position in sorted(received))


async def _answer(socket: aiohttp.ClientWebSocketResponse, frame: Frame, payload: bytes, dispatch: Dispatch) -> None:
    began = time.monotonic()
    try:
        await dispatch(json.loads(payload))
        ack: Json = {"code": 200, "data": base64.b64encode(b"{}").decode()}
    except Exception as error:  # not stored, so Feishu must send it again
        log.warning("event not accepted", platform="feishu", cause=type(error).__name__)
        ack = {"code": 500}
    frame.headers.add(key="biz_rt", value=str(round((time.monotonic() - began) * 1000)))
    frame.payload = json.dumps(ack).encode()
    if not socket.closed:
        await socket.send_bytes(frame.SerializeToString())
