"""The part of Feishu's REST API that a bot like ours calls."""

import asyncio
import json
import time
import uuid
from functools import partial

from aiohttp import web

from tests.emulators.base import Emulator
from tests.emulators.feishu_cards import PING, audit, read_card
from tests.emulators.records import Content, Invalid, Post, Refusal

TENANT, OTHER_TENANT, BOT_USER = "home", "away", "ou_bot"
SCOPES = {
    *("im:message.p2p_msg:readonly", "im:message.group_at_msg:readonly", "im:message.group_msg"),
    *("im:message:send_as_bot", "im:resource", "im:chat:read", "im:chat.members:read"),
    *("contact:contact.base:readonly", "contact:user.base:readonly", "contact:user.email:readonly"),
    *("contact:user.id:readonly", "contact:user.employee:readonly", "im:chat.access_event.bot_p2p_chat:read"),
}
ENDPOINTS = (  # verb, path, handler, operation, scope
    ("POST", "auth/v3/tenant_access_token/internal", "_issue_token", "auth", None),
    ("GET", "bot/v3/info", "_bot_info", "lookup", None),
    ("GET", "application/v6/scopes", "_scopes", "lookup", None),
    ("POST", "im/v1/messages", "_create", "post", "im:message:send_as_bot"),
    ("POST", "im/v1/messages/{id}/reply", "_reply", "post", "im:message:send_as_bot"),
    ("PATCH", "im/v1/messages/{id}", "_patch", "update", "im:message:send_as_bot"),
    ("POST", "im/v1/images", "_upload_image", "upload", "im:resource"),
    ("POST", "im/v1/files", "_upload_file", "upload", "im:resource"),
    ("GET", "im/v1/chats/{id}", "_chat_info", "lookup", "im:chat:read"),
    ("GET", "im/v1/chats/{id}/members", "_members", "lookup", "im:chat.members:read"),
    ("GET", "contact/v3/users/batch", "_users_batch", "lookup", "contact:contact.base:readonly"),
    ("POST", "contact/v3/users/batch_get_id", "_user_ids", "lookup", "contact:user.id:readonly"),
    ("GET", "contact/v3/users/{id}", "_user", "lookup", "contact:contact.base:readonly"),
)


def tenant_of(user):
    return OTHER_TENANT if user.standing == "outsider" else TENANT


class FeishuApi(Emulator):
    """Feishu has no guests: here a guest belongs to the tenant but not to the directory that the app may see."""

    app_secret = "emulated-app-secret"

    def __init__(self, **options):
        super().__init__(**options)
        self.app_id = f"cli_{uuid.uuid4().hex[:16]}"  # the SDK caches tokens by app id, for the whole process
        self._images, self._files, self._sent, self._topics = {}, {}, {}, set()
        self.kill_token()

    def kill_token(self):
        self._token = f"t-{uuid.uuid4().hex}"

    def _message_id(self):
        return f"om_{next(self._serial):012}"

    def _api_routes(self):
        return [web.route(verb, f"/open-apis/{path}", partial(self._call, *rest)) for verb, path, *rest in ENDPOINTS]

    def _throttled(self, wait):
        body = {"code": 99991400, "msg": "request trigger frequency limit"}
        return web.json_response(body, status=429, headers={"x-ogw-ratelimit-reset": str(wait)})

    def _refused(self, refusal):
        return web.json_response({"code": refusal.code, "msg": refusal.detail, "error": {"log_id": "log"}}, status=400)

    async def _call(self, handler, operation, scope, request):
        if operation == "upload":
            body = dict(await request.post())
            await asyncio.sleep(self.faults.upload_delay)
        else:
            raw = await request.read()
            body = json.loads(raw or "{}") | {"size": len(raw)}
        body |= request.match_info
        limits = [((handler, "second"), 50, 1), ((handler, "minute"), 1000, 60)]
        if operation == "update":
            limits.append((body["id"], 5, 1))
        elif operation == "post":
            parent = self._messages.get(body.get("id"))
            limits.append((parent.channel.id if parent else body.get("receive_id"), 5, 1))

        def act():
            if operation != "auth" and request.headers.get("Authorization") != f"Bearer {self._token}":
                raise Refusal(99991663, "Invalid access token for authorization")
            if scope in self.faults.missing_scopes:
                raise Refusal(99991672, f"Access denied. One of the following scopes is required: [{scope}]")
            return {"code": 0, "msg": "success"} | getattr(self, handler)(body, request.query)

        return await self._serve(request, operation, limits, act)

    def _issue_token(self, body, query):
        if (body.get("app_id"), body.get("app_secret")) != (self.app_id, self.app_secret):
            raise Refusal(10014, "app secret invalid")
        return {"tenant_access_token": self._token, "expire": 7200}

    def _bot_info(self, body, query):
        return {"bot": {"open_id": BOT_USER, "app_name": "Threadcount", "activate_status": 2}}

    def _scopes(self, body, query):
        scopes = [{"scope_name": name, "grant_status": 1} for name in SCOPES - self.faults.missing_scopes]
        return {"data": {"scopes": scopes}}

    def _chat(self, chat_id):
        if chat_id not in self.channels:
            raise Refusal(230002, "Bot is not in the chat")
        return self.channels[chat_id]

    def _read(self, kind, body):
        if not isinstance(body.get("content"), str):
            raise Invalid(230001, "content must be JSON inside a string")
        if body["size"] > (150 if kind == "text" else 30) * 1024:
            raise Invalid(230025, "The length of the message content reaches its limit")
        content = json.loads(body["content"])
        if kind == "interactive":
            return read_card(content, self._images, self.users, self.faults)
        if kind == "file" and content["file_key"] in self._files:
            return Content(file=self._files[content["file_key"]])
        if kind == "text":
            audit(content["text"], self.faults)
            return Content(texts=[content["text"]], pings=PING.findall(content["text"]))
        raise Invalid(230001, f"bad {kind} message")

    def _send(self, channel, thread, body, *, in_topic=False):
        key = body.get("uuid") or uuid.uuid4().hex
        if len(key) > 50:
            raise Invalid(230001, "uuid is too long")
        if channel.archived:
            raise Refusal(232009, "The chat has been dissolved")
        if key not in self._sent or self._sent[key].at < time.monotonic() - 3600:
            self._sent[key] = self._publish(channel, thread, self._read(body["msg_type"], body), in_topic=in_topic)
        return {"data": {"message_id": self._sent[key].id, "chat_id": channel.id}}

    def _create(self, body, query):
        if query["receive_id_type"] == "chat_id":
            return self._send(self._chat(body["receive_id"]), None, body)
        user = self.users.get(body["receive_id"])
        if not user or user.standing == "departed":
            raise Refusal(230013, "Bot has NO availability to this user")
        return self._send(self.direct_channel(user), None, body)

    def _reply(self, body, query):
        if not (parent := self._messages.get(body["id"])):
            raise Refusal(230011, "The message was withdrawn")
        root = parent.thread or parent.id
        if body.get("reply_in_thread"):
            if not parent.channel.topics:
                raise Refusal(230071, "The group does not support reply in thread")
            self._topics.add(root)
        return self._send(parent.channel, root, body, in_topic=root in self._topics)

    def _patch(self, body, query):
        post = self._messages.get(body["id"])
        if not isinstance(post, Post) or not post.content.payload:
            raise Refusal(230001, "This message is not a card of this app")
        post.show(self._read("interactive", body))
        return {"data": {}}

    def _take_upload(self, field, megabytes):
        content = field.file.read()
        if "file" in self.faults.refused or not 0 < len(content) <= megabytes * 2**20:
            raise Refusal(234006, "The file is empty, too large or not allowed")
        return content

    def _upload_image(self, body, query):
        if body.get("image_type") != "message":
            raise Invalid(234001, "Invalid request param")
        key = f"img_v3_{uuid.uuid4()}"
        self._images[key] = self._take_upload(body["image"], 10)
        return {"data": {"image_key": key}}

    def _upload_file(self, body, query):
        if body.get("file_type") not in ("stream", "xls", "pdf", "doc", "ppt", "mp4", "opus"):
            raise Invalid(234001, "Invalid request param")
        key = f"file_v3_{uuid.uuid4()}"
        self._files[key] = (body["file_name"], self._take_upload(body["file"], 30))
        return {"data": {"file_key": key}}

    def _chat_info(self, body, query):
        chat = self._chat(body["id"])
        kind = {"chat_mode": "p2p" if chat.direct else "group", "chat_type": "public" if chat.public else "private"}
        return {"data": kind | {"external": chat.shared, "user_count": str(len(chat.members)), "tenant_key": TENANT}}

    def _members(self, body, query):
        members, size = self._chat(body["id"]).members, int(query.get("page_size", 20))
        if size > 100:
            raise Invalid(232001, "page_size is at most 100")
        start = int(query.get("page_token") or 0)
        end = start + size - (size > 1 and start == 0)  # the bot is left out, so its page runs short
        items = [{"member_id": user.id, "tenant_key": tenant_of(user)} for user in members[start:end]]
        return {"data": {"items": items, "has_more": end < len(members), "page_token": str(end)}}

    def _describe_user(self, user_id):
        user = self.users.get(user_id)
        if not user or user.standing in ("guest", "outsider"):
            return None
        shows_email = user.email and "contact:user.email:readonly" not in self.faults.missing_scopes
        status = {"is_resigned": user.standing == "departed", "is_frozen": False, "is_activated": True}
        return {"open_id": user.id, "name": user.name, "status": status} | (
            {"email": user.email} if shows_email else {}
        )

    def _user(self, body, query):
        if not (user := self._describe_user(body["id"])):
            raise Refusal(41050, "no user authority error")
        return {"data": {"user": user}}

    def _users_batch(self, body, query):
        if len(ids := query.getall("user_ids")) > 50:
            raise Invalid(40001, "at most 50 user_ids")
        return {"data": {"items": list(filter(None, map(self._describe_user, ids)))}}

    def _user_ids(self, body, query):
        known = {user.email: {"user_id": user.id} for user in self.users.values() if user.standing == "member"}
        return {"data": {"user_list": [{"email": email} | known.get(email, {}) for email in body["emails"]]}}
