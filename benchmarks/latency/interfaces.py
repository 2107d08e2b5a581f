"""One question through each interface, timed by its caller. Anything but an answer stops the benchmark."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from time import monotonic

import aiohttp
from mcp import Client, StdioServerParameters

from benchmarks.latency.questions import as_text

COMMAND = str(Path(sys.executable).with_name("threadcount"))
PNG = b"\x89PNG"
_people = count()


@dataclass(frozen=True)
class Timing:
    text_ms: float
    chart_ms: float | None = None
    sql: str | None = None


def require(holds, question, reply):
    if not holds:
        sys.exit(f"{question!r} was not answered as expected: {reply}")


def join_chat(chat):
    """A person who mentions the bot in a private channel of five, in a new thread each time."""
    members = [chat.add_user(f"user{next(_people)}") for _ in range(5)]
    channel = chat.add_channel(f"team{members[0].name}", members)

    async def ask(question, *, chart=True):
        said = await chat.mention(members[0], channel, question if chart else as_text(question))
        post = await chat.next_post(said, timeout=120)
        await chat.until(lambda: post.buttons not in (["Cancel"], ["取消"]), 120)  # a progress notice is no answer
        text_at = post.updated_at if len(post.versions) == 1 else _shown_at(post, _is_answer)
        require(_is_answer(post.content), question, post)
        if not chart:
            return Timing((text_at - said.at) * 1000)
        await chat.until(lambda: post.image, 120)
        return Timing((text_at - said.at) * 1000, (_shown_at(post, lambda it: it.images) - said.at) * 1000)

    return ask


def _is_answer(content):
    return any(mark in text for text in content.texts for mark in ("Read as", "理解为"))


def _shown_at(post, holds):
    return next((at for at, content in post.versions if holds(content)), 0)


@asynccontextmanager
async def open_http(url, token):
    async with aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {token}"}, raise_for_status=True) as http:

        async def ask(question):
            chat = await (await http.post("/v1/chats")).json()
            began = monotonic()
            told = await (await http.post(f"/v1/chats/{chat['id']}/messages", json={"text": question})).json()
            text_ms = _since(began)
            require(told["status"] == "answered" and told["chart"], question, told)
            require((await (await http.get(told["chart"])).read()).startswith(PNG), question, told)
            return Timing(text_ms, _since(began), told["sql"])

        yield ask


@asynccontextmanager
async def open_mcp(environ, folder):
    async with Client(StdioServerParameters(command=COMMAND, args=["mcp"], env=environ, cwd=folder)) as client:

        async def call(question, chart):
            began = monotonic()
            result = await client.call_tool("ask", {"question": question, "chart": chart})
            require(result.structured_content["status"] == "answered", question, result)
            require(len(result.content) == 1 + chart, question, result)
            return _since(began)

        yield call


@asynccontextmanager
async def open_lines(environ, folder):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(COMMAND, "ask", "--jsonl", env=environ, cwd=folder, **pipes)

    async def call(question, chart):
        began, line = monotonic(), {"chat_id": question, "text": question if chart else as_text(question)}
        process.stdin.write(json.dumps(line).encode() + b"\n")
        told = json.loads(await process.stdout.readline())
        require(told["status"] == "answered" and bool(told["chart"]) == chart, question, told)
        return _since(began)

    try:
        yield call
    finally:
        process.stdin.close()
        await process.wait()


def one_call_each(call, questions):
    """Where a reply comes whole, text and chart are timed on two questions."""

    async def ask(question):
        return Timing(await call(question, False), await call(next(questions), True))

    return ask


def _since(began):
    return (monotonic() - began) * 1000
