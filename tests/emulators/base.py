"""The interface that tests and benchmarks use, and the machinery both platforms share."""

import asyncio
import itertools
import math
import random
import time
from collections import Counter, defaultdict

import aiohttp
from aiohttp import web

from tests.emulators.faults import Faults, RateLimits
from tests.emulators.records import Channel, Invalid, Post, Refusal, Said, User

TRANSPORT = web.ResponseKey("transport", asyncio.Transport)


class Emulator:
    """`time_scale` multiplies the delays between resends. The ack deadline and rate limits are in real time."""

    name: str
    user_prefix: str
    channel_prefix: str
    direct_prefix: str
    resend_delays: tuple[float, ...]
    ack_seconds = 3

    def __init__(self, *, http, time_scale=0.01, rate_limits=False):
        self.http, self.time_scale, self.rate_limits = http, time_scale, rate_limits
        self.faults = Faults()
        self.users, self.channels = {}, {}
        self.posts = []  # all that the bot posted, in order
        self.calls = Counter()  # by operation, and "throttled" for calls over a rate limit
        self.violations = []  # payloads refused for breaking the platform's rules
        self.abandoned = []  # events never acknowledged, after every resend
        self.urls, self.sockets = [], []
        self._frozen, self._tasks, self._acks = set(), set(), {}
        self._messages, self._threads, self._directs = {}, defaultdict(list), {}
        self._limits, self._random, self._serial = RateLimits(), random.Random(0), itertools.count(1)
        self._changed = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=64 * 2**20)
        app.add_routes(self._routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self._client = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        await self._client.close()
        self.cut_sockets()
        await self._runner.cleanup()

    # Pointing a bot here

    def settings(self):
        """Keyword arguments for `Settings`."""
        raise NotImplementedError

    def environ(self):
        return {f"THREADCOUNT_{name.upper()}": value for name, value in self.settings().items()}

    async def attach(self, *bot_urls, timeout=30):
        """Spread events over these bots: by URL, or by waiting for as many sockets (at least one)."""
        self.urls = list(bot_urls)
        if not self.http:
            await self.until(lambda: len(self.sockets) >= max(len(bot_urls), 1), timeout)

    # People and channels

    def add_user(self, name, **details):
        details = {"id": f"{self.user_prefix}{next(self._serial):07}", "email": f"{name}@example.com"} | details
        user = self.users[details["id"]] = User(name=name, **details)
        return user

    def add_channel(self, name, members, **details):
        """Private unless `public=True`. Its id is C0SALES or oc_sales for the name "sales"."""
        details = {"id": self.channel_prefix + (name.upper() if self.name == "slack" else name)} | details
        channel = self.channels[details["id"]] = Channel(members=list(members), **details)
        return channel

    def direct_channel(self, user):
        if user not in self._directs:
            chat = f"{self.direct_prefix}{next(self._serial):07}"
            self._directs[user] = self.add_channel("", [user], id=chat, direct=True)
        return self._directs[user]

    async def join(self, user, channel, *, announce=True):
        """Without `announce` the bot is not told, as when the event went to another worker."""
        channel.members.append(user)
        if announce:
            await self._tell(Said("", user, channel, None, [self._join_event(user, channel)]))

    async def invite_bot(self, user, channel):
        return await self._tell(Said("", user, channel, None, [self._invite_event(user, channel)]))

    async def open_direct(self, user):
        channel = self.direct_channel(user)
        return await self._tell(Said("", user, channel, None, [self._open_event(user, channel)]))

    # What people do. Each returns a Said after the first try at delivery; resends go on in the background.

    async def mention(self, user, where, text):
        """Mention the bot in a Channel, or in the thread of a Said or Post."""
        return await self._speak(user, where, text, to_bot=True)

    async def say(self, user, where, text, *, to=None):
        """Talk without mentioning the bot; `to` mentions another User."""
        return await self._speak(user, where, text, to=to)

    async def direct(self, user, text):
        return await self._speak(user, self.direct_channel(user), text)

    async def click(self, user, post, button=0, *, tamper=None):
        """Click by label or position, on the newest version that had it. `tamper` rewrites the button's value."""
        buttons = next(content.buttons for _, content in reversed(post.versions) if content.buttons)
        sent = buttons[button][1] if isinstance(button, int) else dict(buttons)[button]
        thread = post.thread or (None if post.channel.direct else post.id)
        said = Said(post.id, user, post.channel, thread, [self._click_event(user, post, sent, tamper or str)])
        return await self._tell(said, resend=False)

    async def redeliver(self, said):
        await asyncio.gather(*(self._try(event, 1) for event in said.events))

    # What the bot did

    def posts_in(self, where):
        """In the thread of a Said or Post, at the top level of a Channel, or in a User's direct chat."""
        if isinstance(where, User):
            where = self.direct_channel(where)
        return self._threads[(where, None) if isinstance(where, Channel) else (where.channel, where.thread)]

    async def next_post(self, where, timeout=10):
        """The oldest post there that has not been handed out yet."""
        posts = self.posts_in(where)
        post = await self.until(lambda: next((post for post in posts if not post.seen), None), timeout)
        post.seen = True
        return post

    async def until(self, condition, timeout=10):
        """Wait for a condition on this emulator's state, such as `lambda: post.image`, and return its value."""
        try:
            async with asyncio.timeout(timeout):
                while not (value := condition()):
                    await self._changed.wait()
        except TimeoutError:
            raise TimeoutError(f"last posts: {self.posts[-3:]}; violations: {self.violations[-3:]}") from None
        return value

    # Sockets

    def cut_sockets(self):
        for socket in self.sockets:
            socket[TRANSPORT].abort()

    def freeze_sockets(self):
        """The open sockets stay open and go silent, as behind a dead NAT entry."""
        self._frozen.update(id(socket) for socket in self.sockets)

    # Machinery

    def _notify(self):
        self._changed.set()
        self._changed = asyncio.Event()

    def _publish(self, channel, thread, content, **details):
        post = Post(self._message_id(), channel, thread, [], **details)
        post.show(content)
        self.posts.append(post)
        self._messages[post.id] = post
        self._threads[channel, thread].append(post)
        return post

    async def _speak(self, user, where, text, *, to_bot=False, to=None, **details):
        channel, parent = (where, None) if isinstance(where, Channel) else (where.channel, where.thread)
        if isinstance(where, Post) and not channel.direct:
            parent = parent or where.id
        message_id = self._message_id()
        said = Said(message_id, user, channel, parent or (None if channel.direct else message_id))
        said.events = self._message_events(said, parent, text, to_bot, to, **details)
        self._messages[message_id] = said
        return await self._tell(said)

    async def _tell(self, said, *, resend=True):
        async def deliver(event):
            if await self._try(event, 0):
                said.acked_at = said.acked_at or time.monotonic()
            elif resend:
                task = asyncio.create_task(self._resend(said, event))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

        await asyncio.gather(*map(deliver, said.events))
        return said

    async def _resend(self, said, event):
        for attempt, delay in enumerate(self.resend_delays, 1):
            await asyncio.sleep(delay * self.time_scale)
            if await self._try(event, attempt):
                said.acked_at = said.acked_at or time.monotonic()
                break
        else:
            self.abandoned.append(event)
        self._notify()

    async def _try(self, event, attempt):
        targets = self.urls if self.http else self.sockets
        if not targets:
            return False
        target, frame_id = self._random.choice(targets), f"frame-{next(self._serial)}"
        try:
            async with asyncio.timeout(self.ack_seconds):
                if self.http:
                    return await self.post_event(target, *self.sign(event, attempt)) == 200
                ack = self._acks[frame_id] = asyncio.get_running_loop().create_future()
                if id(target) not in self._frozen:
                    await self._push(target, frame_id, event, attempt)
                return await ack
        except (TimeoutError, aiohttp.ClientError, ConnectionError):
            return False
        finally:
            self._acks.pop(frame_id, None)

    async def post_event(self, bot_url, body, headers):
        """Send what `sign` made, perhaps altered, and return the HTTP status."""
        async with self._client.post(f"{bot_url}/{self.name}/events", data=body, headers=headers) as response:
            self.last_response = await response.text()
            return response.status

    def _acknowledge(self, frame_id, success):
        if (ack := self._acks.get(frame_id)) and not ack.done():
            ack.set_result(success)

    async def _hold_socket(self, request, on_frame, greeting=None):
        socket = web.WebSocketResponse(autoping=False)
        await socket.prepare(request)
        socket[TRANSPORT] = request.transport
        if greeting:
            await socket.send_json(greeting)
        self.sockets.append(socket)
        self._notify()
        try:
            async for frame in socket:
                if id(socket) in self._frozen:
                    continue
                if frame.type == aiohttp.WSMsgType.PING:
                    await socket.pong(frame.data)
                elif frame.type in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
                    await on_frame(socket, frame.data)
        finally:
            self.sockets = [other for other in self.sockets if other is not socket]
            self._frozen.discard(id(socket))
            self._notify()
        return socket

    async def _serve(self, request, operation, limits, act):
        """Answer one API call, with whatever fault is due."""
        self.calls[operation] += 1
        fault = self.faults.draw(operation)
        if fault == "429":
            return self._throttled(self.faults.retry_after)
        if fault == "500":
            return web.Response(status=500, text="<html>Internal Server Error</html>", content_type="text/html")
        if self.rate_limits and (wait := self._limits.wait(limits)):
            self.calls["throttled"] += 1
            return self._throttled(math.ceil(wait))
        try:
            response = web.json_response(act())
        except Refusal as refusal:
            if isinstance(refusal, Invalid):
                self.violations.append(refusal)
            response = self._refused(refusal)
        self._notify()
        if fault == "drop" and request.transport:
            request.transport.abort()
        return response
