"""Feishu's events, over the long connection or an encrypted webhook."""

import base64
import hashlib
import json
import os
import time

from aiohttp import web
from Crypto.Cipher import AES
from Crypto.Util.Padding import pad

from bot.adapters.feishu.sdk import Frame
from tests.emulators.feishu_api import BOT_USER, TENANT, FeishuApi, tenant_of

SERVICE = 7


class FeishuEmulator(FeishuApi):
    name, user_prefix, channel_prefix, direct_prefix = "feishu", "ou_", "oc_", "oc_p2p"
    resend_delays = (15, 300, 3600, 21600)
    encrypt_key, verification_token = "emulated-encrypt-key", "emulated-verification-token"
    frame_bytes = 4096  # a longer event is sent in parts
    _last_created = 0

    def settings(self):
        settings = {"feishu_domain": self.url, "feishu_app_id": self.app_id, "feishu_app_secret": self.app_secret}
        secrets = {"feishu_encrypt_key": self.encrypt_key, "feishu_verification_token": self.verification_token}
        return settings | ({"feishu_transport": "webhook"} | secrets if self.http else {})

    async def churn(self):
        """Close every socket from this side."""
        for socket in list(self.sockets):
            await socket.close()

    async def quote(self, user, message, text, *, to_bot=True):
        """Reply to a Said or Post by quoting it, outside any topic."""
        return await self._speak(user, message, text, to_bot=to_bot, quoted=True)

    def challenge(self, text):
        return {"type": "url_verification", "challenge": text, "token": self.verification_token}

    def sign(self, event, attempt=0, *, age=0, secret=None):
        iv, key = os.urandom(16), hashlib.sha256(self.encrypt_key.encode()).digest()
        encrypted = AES.new(key, AES.MODE_CBC, iv).encrypt(pad(json.dumps(event).encode(), 16))
        body = json.dumps({"encrypt": base64.b64encode(iv + encrypted).decode()}).encode()
        headers = {"Content-Type": "application/json"}
        if event.get("type") == "url_verification":
            return body, headers
        timestamp, nonce = str(int(time.time() - age)), os.urandom(8).hex()
        signature = hashlib.sha256((timestamp + nonce + (secret or self.encrypt_key)).encode() + body).hexdigest()
        headers |= {"X-Lark-Request-Timestamp": timestamp, "X-Lark-Request-Nonce": nonce}
        return body, headers | {"X-Lark-Signature": signature}

    async def emit(self, kind, event):
        """Deliver any event once, and say whether it was acknowledged."""
        return await self._try(self._envelope(kind, event), 0)

    def _routes(self):
        return [*self._api_routes(), web.post("/callback/ws/endpoint", self._bootstrap), web.get("/ws", self._link)]

    async def _bootstrap(self, request):
        body = await request.json()

        def act():
            if (body.get("AppID"), body.get("AppSecret")) != (self.app_id, self.app_secret):
                return {"code": 514, "msg": "auth failed"}
            url = f"{self.url.replace('http', 'ws')}/ws?device_id={next(self._serial)}&service_id={SERVICE}"
            config = {"ReconnectCount": -1, "ReconnectInterval": 120, "ReconnectNonce": 30, "PingInterval": 120}
            return {"code": 0, "data": {"URL": url, "ClientConfig": config}}

        return await self._serve(request, "connect", [], act)

    async def _link(self, request):
        if len(self.sockets) >= 50:
            refusal = {"handshake-status": "514", "handshake-msg": "too many", "handshake-autherrcode": "1000040350"}
            raise web.HTTPBadRequest(headers=refusal)
        if self.faults.draw("handshake"):
            raise web.HTTPInternalServerError
        return await self._hold_socket(request, self._on_frame)

    async def _on_frame(self, socket, data):
        frame = Frame.FromString(data)
        headers = {header.key: header.value for header in frame.headers}
        if frame.method == 1:
            self._acknowledge(headers["message_id"], json.loads(frame.payload)["code"] == 200)
        elif headers["type"] == "ping" and frame.service == SERVICE:
            await socket.send_bytes(encode_frame(0, {"type": "pong"}, b""))

    async def _push(self, socket, frame_id, event, attempt):
        payload = json.dumps(event, ensure_ascii=False).encode()
        parts = [payload[start : start + self.frame_bytes] for start in range(0, len(payload), self.frame_bytes)]
        headers = {"type": "event", "message_id": frame_id, "trace_id": frame_id, "sum": str(len(parts))}
        for position, part in reversed(list(enumerate(parts))):  # no order is promised
            await socket.send_bytes(encode_frame(1, headers | {"seq": str(position)}, part))

    def _now(self):
        self._last_created = max(self._last_created + 1, time.time_ns() // 10**6)
        return str(self._last_created)

    def _envelope(self, kind, event):
        header = {"event_id": f"event-{next(self._serial)}", "event_type": kind, "create_time": self._now()}
        header |= {"token": self.verification_token if self.http else "", "app_id": self.app_id, "tenant_key": TENANT}
        return {"schema": "2.0", "header": header, "event": event}

    def _message_events(self, said, parent, text, to_bot, to, quoted=False):
        channel = said.channel
        if not (to_bot or channel.direct) and "im:message.group_msg" in self.faults.missing_scopes:
            return []
        named = [(BOT_USER, "Threadcount")] * to_bot + ([(to.id, to.name)] if to else [])
        mentions = [
            {"key": f"@_user_{number}", "id": {"open_id": user_id}, "name": name}
            for number, (user_id, name) in enumerate(named, 1)
        ]
        message = {
            "message_id": said.id,
            "chat_id": channel.id,
            "chat_type": "p2p" if channel.direct else "group",
            "create_time": self._now(),
            "message_type": "text",
            "content": json.dumps({"text": " ".join([*(mention["key"] for mention in mentions), text])}),
        }
        message |= {"mentions": mentions} if mentions else {}
        message |= {"root_id": parent, "parent_id": parent} if parent else {}
        if parent and channel.topics and not quoted:
            self._topics.add(parent)
            message["thread_id"] = parent.replace("om_", "omt_")
        sender = {"sender_id": {"open_id": said.user.id}, "sender_type": "user", "tenant_key": tenant_of(said.user)}
        return [self._envelope("im.message.receive_v1", {"sender": sender, "message": message})]

    def _click_event(self, user, post, value, tamper):
        event = {
            "operator": {"open_id": user.id, "tenant_key": tenant_of(user)},
            "token": f"c-{next(self._serial)}",
            "action": {"tag": "button", "value": value | {"button": tamper(value["button"])}},
            "context": {"open_message_id": post.id, "open_chat_id": post.channel.id},
        }
        return self._envelope("card.action.trigger", event)

    def _join_event(self, user, channel):
        users = [{"name": user.name, "tenant_key": tenant_of(user), "user_id": {"open_id": user.id}}]
        return self._envelope("im.chat.member.user.added_v1", {"chat_id": channel.id, "users": users})

    def _invite_event(self, user, channel):
        event = {"chat_id": channel.id, "operator_id": {"open_id": user.id}}
        return self._envelope("im.chat.member.bot.added_v1", event)

    def _open_event(self, user, channel):
        event = {"chat_id": channel.id, "operator_id": {"open_id": user.id}}
        earlier = [message.id for message in self._messages.values() if message.channel is channel]
        event |= {"last_message_id": earlier[-1]} if earlier else {}
        return self._envelope("im.chat.access_event.bot_p2p_chat_entered_v1", event)


def encode_frame(method, headers, payload):
    frame = Frame(SeqID=0, LogID=0, service=SERVICE, method=method, payload=payload)
    for key, value in headers.items():
        frame.headers.add(key=key, value=value)
    return frame.SerializeToString()
