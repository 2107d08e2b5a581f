"""A scripted conversation and an in-memory platform, around the real store. The real platforms are in end_to_end."""

import asyncio
import itertools
from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest

from bot.delivery import worker as worker_module
from bot.delivery.job import Outcome, Send
from bot.delivery.worker import Worker
from bot.message import Message, Place
from bot.replies.reply import Reply
from bot.settings import Settings

_keys = itertools.count()


def place(thread="t1", channel="sales", direct=False):
    return Place(platform="chat", channel=channel, thread=thread, direct=direct)


def message(text, where=None, **details):
    return Message(key=f"m{next(_keys)}", place=where or place(), sender="ann", text=text, **details)


def reply(text):
    return Reply(language="en", headline=text)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class Echo:
    """Repeats the text and makes it the checkpoint. `script` maps a text to a coroutine function that runs first."""

    def __init__(self):
        self.jobs, self.script = [], {}

    async def handle(self, job):
        self.jobs.append(job)
        text = job.message.text
        outcome = await self.script[text](job) if text in self.script else None
        return outcome or Outcome((Send(place=job.message.place, reply=reply(text)),), checkpoint=text)

    def hold(self, text):
        gate = asyncio.Event()

        async def wait(job):
            await gate.wait()

        self.script[text] = wait
        return gate

    def notice(self, message, kind):
        return reply(f"[{kind}]")

    def cancels(self, click):
        return click.button.removeprefix("cancel ") if click.button.startswith("cancel ") else None


@dataclass
class Post:
    id: str
    place: Place
    versions: list


class Chat:
    name = "chat"
    channel_interval = 0
    posts_per_second = 10_000

    def __init__(self):
        self.posts, self.calls, self.errors = [], [], []

    @property
    def texts(self):
        return [post.versions[-1] for post in self.posts]

    async def shows(self, *texts):
        await until(lambda: self.texts == list(texts))

    async def send(self, place, reply, *, key, resend=False, bulk=False):
        self.calls.append((key, resend))
        if self.errors:
            raise self.errors.pop(0)
        self.posts.append(Post(f"p{len(self.posts)}", place, [reply.headline]))
        return self.posts[-1].id

    async def update(self, place, message_id, reply):
        if self.errors:
            raise self.errors.pop(0)
        self.posts[int(message_id[1:])].versions.append(reply.headline)


@pytest.fixture
def echo():
    return Echo()


@pytest.fixture
def chat():
    return Chat()


@pytest.fixture
async def start_worker(database, echo, chat, monkeypatch):
    monkeypatch.setattr(worker_module, "TICK_SECONDS", 0.05)
    monkeypatch.setattr(worker_module, "DRAIN_TURNS_SECONDS", 0.1)
    async with AsyncExitStack() as stack:
        yield lambda **settings: stack.enter_async_context(
            Worker(database, echo, {"chat": chat}, Settings(**settings)).running()
        )


@pytest.fixture
async def worker(start_worker):
    return await start_worker()
