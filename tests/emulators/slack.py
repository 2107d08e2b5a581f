"""Slack's events, over Socket Mode or signed HTTP."""

import hmac
import html
import json
import time
from urllib.parse import urlencode

from aiohttp import web

from tests.emulators.slack_api import BOT_USER, OTHER_TEAM, TEAM, SlackApi


class SlackEmulator(SlackApi):
    name, user_prefix, channel_prefix, direct_prefix = "slack", "U", "C0", "D"
    resend_delays = (1, 60, 300)
    signing_secret = "emulated-signing-secret"

    def settings(self):
        secret = {"slack_signing_secret": self.signing_secret} if self.http else {"slack_app_token": self.app_token}
        return {"slack_api_url": f"{self.url}/api/", "slack_bot_token": self.bot_token} | secret

    async def churn(self):
        """Ask every client to move to a new socket."""
        for socket in list(self.sockets):
            await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    def challenge(self, text):
        return {"type": "url_verification", "challenge": text, "token": "legacy"}

    def sign(self, event, attempt=0, *, age=0, secret=None):
        if event["type"] == "block_actions":
            body, kind = urlencode({"payload": json.dumps(event)}), "application/x-www-form-urlencoded"
        else:
            body, kind = json.dumps(event), "application/json"
        timestamp = str(int(time.time() - age))
        digest = hmac.new((secret or self.signing_secret).encode(), f"v0:{timestamp}:{body}".encode(), "sha256")
        headers = {"X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": f"v0={digest.hexdigest()}"}
        retry = {"X-Slack-Retry-Num": str(attempt), "X-Slack-Retry-Reason": "http_timeout"} if attempt else {}
        return body.encode(), {"Content-Type": kind} | headers | retry

    async def emit(self, event):
        """Deliver any inner event once, and say whether it was acknowledged."""
        return await self._try(self._envelope(event), 0)

    def _routes(self):
        return [
            web.route("*", "/api/{method}", self._call),
            web.post("/upload/{file}", self._receive_upload),
            web.get("/link", self._link),
        ]

    async def _link(self, request):
        ticket = request.query.get("ticket")
        if ticket not in self._tickets or len(self.sockets) >= 10:
            raise web.HTTPForbidden
        self._tickets.remove(ticket)
        if self.faults.draw("handshake"):
            raise web.HTTPInternalServerError

        async def on_frame(socket, data):
            self._acknowledge(json.loads(data)["envelope_id"], True)

        hello = {"type": "hello", "num_connections": len(self.sockets) + 1, "connection_info": {"app_id": "A0APP"}}
        return await self._hold_socket(request, on_frame, hello)

    async def _push(self, socket, frame_id, event, attempt):
        kind = {"type": "events_api", "retry_attempt": attempt, "retry_reason": "timeout" if attempt else ""}
        if event["type"] == "block_actions":
            kind = {"type": "interactive"}
        await socket.send_json({"envelope_id": frame_id, "payload": event, "accepts_response_payload": False} | kind)

    def _envelope(self, event, *, shared=False):
        return {
            "type": "event_callback",
            "team_id": TEAM,
            "api_app_id": "A0APP",
            "event_id": f"Ev{next(self._serial):08}",
            "authorizations": [{"team_id": TEAM, "user_id": BOT_USER, "is_bot": True}],
            "is_ext_shared_channel": shared,
            "event": {"event_ts": self._message_id()} | event,
        }

    def _message_events(self, said, parent, text, to_bot, to):
        channel = said.channel
        mentions = [BOT_USER] * to_bot + ([to.id] if to else [])
        text = " ".join([*(f"<@{user_id}>" for user_id in mentions), html.escape(text, quote=False)])
        event = {"user": said.user.id, "text": text, "ts": said.id, "channel": channel.id}
        event |= {"user_team": OTHER_TEAM if said.user.standing == "outsider" else TEAM} if channel.shared else {}
        event |= {"thread_ts": parent} if parent else {}
        kind = "im" if channel.direct else "channel" if channel.public else "group"
        events = [event | {"type": "message", "channel_type": kind}]
        if to_bot and not channel.direct:
            events.append(event | {"type": "app_mention"})
            self._random.shuffle(events)
        return [self._envelope(event, shared=channel.shared) for event in events]

    def _click_event(self, user, post, button, tamper):
        thread = {"thread_ts": post.thread} if post.thread else {}
        action = {"value": tamper(button["value"]), "block_id": "b", "action_ts": self._message_id()}
        return {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": user.id, "team_id": OTHER_TEAM if user.standing == "outsider" else TEAM},
            "channel": {"id": post.channel.id},
            "container": {"type": "message", "message_ts": post.id, "channel_id": post.channel.id} | thread,
            "message": {"ts": post.id} | thread,
            "trigger_id": f"trigger-{next(self._serial)}",
            "actions": [button | action],
        }

    def _join_event(self, user, channel):
        return self._envelope({"type": "member_joined_channel", "user": user.id, "channel": channel.id})

    def _invite_event(self, user, channel):
        event = {"type": "member_joined_channel", "user": BOT_USER, "channel": channel.id, "inviter": user.id}
        return self._envelope(event)

    def _open_event(self, user, channel):
        return self._envelope({"type": "app_home_opened", "user": user.id, "channel": channel.id, "tab": "messages"})
