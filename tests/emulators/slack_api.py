"""The part of Slack's Web API that a bot like ours calls."""

import asyncio
import json
import time
import uuid

from aiohttp import web

from tests.emulators.base import Emulator
from tests.emulators.records import Content, Invalid, Post, Refusal
from tests.emulators.slack_blocks import read_message

TEAM, OTHER_TEAM, BOT_USER, BOT_ID = "T0HOME", "T0AWAY", "U0BOT", "B0BOT"
SCOPES = {
    *("app_mentions:read", "chat:write", "files:write", "files:read", "users:read", "users:read.email", "im:write"),
    *(f"{kind}:{right}" for kind in ("channels", "groups", "im", "mpim") for right in ("history", "read")),
}
METHODS = {  # operation, calls a minute, scope
    "auth.test": ("auth", 600, None),
    "apps.connections.open": ("connect", 20, None),
    "chat.postMessage": ("post", 600, "chat:write"),
    "chat.update": ("update", 50, "chat:write"),
    "files.getUploadURLExternal": ("upload", 100, "files:write"),
    "files.completeUploadExternal": ("upload", 100, "files:write"),
    "conversations.replies": ("history", 50, "groups:history"),
    "conversations.history": ("history", 50, "im:history"),
    "conversations.info": ("lookup", 50, "groups:read"),
    "conversations.members": ("lookup", 100, "groups:read"),
    "conversations.open": ("lookup", 50, "im:write"),
    "users.info": ("lookup", 100, "users:read"),
    "users.list": ("lookup", 20, "users:read"),
    "users.lookupByEmail": ("lookup", 50, "users:read.email"),
}


def is_set(value):
    return value in (True, "1", "true")


def page(items, arguments, most=1000):
    start = int(arguments.get("cursor") or 0)
    end = start + min(int(arguments.get("limit") or 100), most)
    return items[start:end], {"response_metadata": {"next_cursor": str(end) if end < len(items) else ""}}


class SlackApi(Emulator):
    bot_token, app_token = "xoxb-emulated", "xapp-emulated"

    def __init__(self, **options):
        super().__init__(**options)
        self._files, self._tickets, self._revoked, self._last_ts = {}, set(), False, 0

    def kill_token(self):
        self._revoked = True

    def _message_id(self):
        self._last_ts = max(self._last_ts + 1, time.time_ns() // 1000)
        return f"{self._last_ts // 10**6}.{self._last_ts % 10**6:06}"

    def _throttled(self, wait):
        return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers={"Retry-After": str(wait)})

    def _refused(self, refusal):
        details = {"errors": [refusal.detail], "response_metadata": {"messages": [f"[ERROR] {refusal.detail}"]}}
        if refusal.code == "missing_scope":
            details = {"needed": refusal.detail}
        return web.json_response({"ok": False, "error": refusal.code} | (details if refusal.detail else {}))

    async def _call(self, request):
        method = request.match_info["method"]
        if method not in METHODS:
            return self._refused(Refusal("unknown_method"))
        body = await request.json() if request.content_type == "application/json" and request.body_exists else None
        arguments = {**request.query, **(body or await request.post())}
        operation, per_minute, scope = METHODS[method]
        limits = [(method, per_minute, 60)]
        if operation == "post":
            limits.append((arguments.get("channel"), 4, 4))  # one a second, with short bursts

        def act():
            token = self.app_token if operation == "connect" else self.bot_token
            if request.headers.get("Authorization") != f"Bearer {token}":
                raise Refusal("invalid_auth")
            if self._revoked:
                raise Refusal("token_revoked")
            if scope in self.faults.missing_scopes:
                raise Refusal("missing_scope", scope)
            return {"ok": True} | getattr(self, "_" + method.replace(".", "_").lower())(arguments)

        response = await self._serve(request, operation, limits, act)
        response.headers["x-oauth-scopes"] = ",".join(SCOPES - self.faults.missing_scopes)
        return response

    async def _receive_upload(self, request):
        file, content = self._files[request.match_info["file"]], await request.read()
        await asyncio.sleep(self.faults.upload_delay)
        if len(content) != file["length"]:
            return web.Response(status=400, text="wrong length")
        file["content"] = content
        return web.Response(text=f"OK - {len(content)}")

    def _channel(self, channel_id):
        if channel_id not in self.channels:
            raise Refusal("channel_not_found")
        return self.channels[channel_id]

    def _destination(self, channel_id, thread):
        channel = self._channel(channel_id)
        if channel.archived:
            raise Refusal("is_archived")
        if thread and (thread not in self._messages or self._messages[thread].thread not in (None, thread)):
            raise Invalid("invalid_thread_ts", "a reply must name the parent")
        return channel, thread

    def _auth_test(self, arguments):
        return {"user_id": BOT_USER, "bot_id": BOT_ID, "team_id": TEAM, "team": "Home", "user": "threadcount"}

    def _apps_connections_open(self, arguments):
        self._tickets.add(ticket := uuid.uuid4().hex)
        return {"url": f"{self.url.replace('http', 'ws')}/link?ticket={ticket}"}

    def _chat_postmessage(self, arguments):
        channel, thread = self._destination(arguments.get("channel"), arguments.get("thread_ts"))
        content = read_message(arguments, self._files, self.faults)
        post = self._publish(channel, thread, content, metadata=arguments.get("metadata"))
        return {"channel": channel.id, "ts": post.id}

    def _chat_update(self, arguments):
        post = self._messages.get(arguments.get("ts"))
        if not isinstance(post, Post) or post.channel is not self._channel(arguments.get("channel")):
            raise Refusal("message_not_found")
        if len(arguments.get("text", "").encode()) > 4000:
            raise Invalid("msg_too_long")
        kept = {"blocks": post.content.payload.get("blocks")}
        post.show(read_message(kept | arguments, self._files, self.faults))
        return {"channel": post.channel.id, "ts": post.id}

    def _files_getuploadurlexternal(self, arguments):
        if "file" in self.faults.refused:
            raise Refusal("file_uploads_disabled")
        if not int(arguments["length"]):
            raise Refusal("invalid_arguments")
        file_id = f"F{next(self._serial):08}"
        self._files[file_id] = {"name": arguments["filename"], "length": int(arguments["length"])}
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    def _files_completeuploadexternal(self, arguments):
        listed = json.loads(arguments["files"])
        for entry in listed:
            file = self._files.get(entry["id"], {})
            if "content" not in file or "ready_at" in file:
                raise Invalid("file_not_found")
            file["ready_at"] = time.monotonic() + self.faults.image_delay
            if channel_id := arguments.get("channel_id"):
                content = Content(file=(file["name"], file["content"]))
                self._publish(*self._destination(channel_id, arguments.get("thread_ts")), content)
        return {"files": listed}

    def _history(self, messages, arguments):
        messages = [message for message in messages if float(message.id) > float(arguments.get("oldest") or 0)]
        messages, cursor = page(messages, arguments)
        return {"messages": [self._describe_message(message, arguments) for message in messages]} | cursor

    def _describe_message(self, message, arguments):
        if not isinstance(message, Post):
            return {"type": "message", "ts": message.id, "user": message.user.id}
        described = {"type": "message", "ts": message.id, "user": BOT_USER, "bot_id": BOT_ID}
        if message.file:
            described["files"] = [{"name": message.file[0]}]
        if message.metadata and is_set(arguments.get("include_all_metadata")):
            described["metadata"] = message.metadata
        return described

    def _conversations_replies(self, arguments):
        channel, ts = self._channel(arguments["channel"]), arguments["ts"]
        thread = [each for each in self._messages.values() if each.channel is channel and ts in (each.id, each.thread)]
        return self._history(thread, arguments)

    def _conversations_history(self, arguments):
        channel, newest = self._channel(arguments["channel"]), reversed(self._messages.values())
        top = [each for each in newest if each.channel is channel and each.thread in (None, each.id)]
        return self._history(top, arguments)

    def _conversations_info(self, arguments):
        channel = self._channel(arguments["channel"])
        if channel.direct:
            return {"channel": {"id": channel.id, "is_im": True, "user": channel.members[0].id}}
        info = {"id": channel.id, "is_im": False, "is_private": not channel.public}
        info |= {"is_shared": channel.shared, "is_ext_shared": channel.shared}
        if is_set(arguments.get("include_num_members")):
            info["num_members"] = len(channel.members) + 1
        return {"channel": info}

    def _conversations_members(self, arguments):
        ids, cursor = page([BOT_USER, *(user.id for user in self._channel(arguments["channel"]).members)], arguments)
        return {"members": ids} | cursor

    def _conversations_open(self, arguments):
        if arguments["users"] not in self.users:
            raise Refusal("user_not_found")
        return {"channel": {"id": self.direct_channel(self.users[arguments["users"]]).id}}

    def _describe_user(self, user, arguments):
        if user is None:
            return {"id": BOT_USER, "team_id": TEAM, "is_bot": True, "profile": {}}
        shows_email = user.email and "users:read.email" not in self.faults.missing_scopes
        return {
            "id": user.id,
            "team_id": OTHER_TEAM if user.standing == "outsider" else TEAM,
            "deleted": user.standing == "departed",
            "is_restricted": user.standing == "guest",
            "is_bot": False,
            "tz": user.timezone,
            "profile": {"email": user.email} if shows_email else {},
        } | ({"locale": user.locale} if is_set(arguments.get("include_locale")) else {})

    def _users_info(self, arguments):
        if arguments["user"] not in self.users and arguments["user"] != BOT_USER:
            raise Refusal("user_not_found")
        return {"user": self._describe_user(self.users.get(arguments["user"]), arguments)}

    def _users_list(self, arguments):
        users, cursor = page([None, *(user for user in self.users.values() if user.standing != "outsider")], arguments)
        return {"members": [self._describe_user(user, arguments) for user in users]} | cursor

    def _users_lookupbyemail(self, arguments):
        for user in self.users.values():
            if user.email == arguments["email"].lower() and user.standing in ("member", "guest"):
                return {"user": self._describe_user(user, arguments)}
        raise Refusal("users_not_found")
