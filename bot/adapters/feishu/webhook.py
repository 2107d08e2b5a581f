"""The webhook. lark-oapi's dispatcher is synchronous and accepts a request of any age, so it only decrypts here."""

import hashlib
import hmac
import json
import time
from collections.abc import Mapping

import structlog

from bot.adapters.chat.draft import Json
from bot.adapters.feishu.sdk import AESCipher
from bot.adapters.feishu.socket import Dispatch

log = structlog.get_logger()

MAX_SKEW_SECONDS = 300
_REFUSAL = 401, '{"msg": "bad or stale signature"}'  # one answer for every fault, or it would reveal the padding


async def handle_request(
    key: str, token: str, dispatch: Dispatch, body: bytes, headers: Mapping[str, str]
) -> tuple[int, str]:
    envelope = _open(body, key, token)
    if envelope and envelope.get("type") == "url_verification":  # the one request that comes unsigned
        return 200, json.dumps({"challenge": envelope.get("challenge")})
    if not (envelope and _is_signed(body, headers, key)):
        return _REFUSAL
    try:
        await dispatch(envelope)
    except Exception as error:  # not stored, so Feishu must send it again
        log.warning("event not accepted", platform="feishu", cause=type(error).__name__)
        return 500, "{}"
    return 200, "{}"


def _open(body: bytes, key: str, token: str) -> Json | None:
    try:
        envelope = json.loads(AESCipher(key).decrypt_str(json.loads(body)["encrypt"]))
        return envelope if hmac.compare_digest(envelope.get("header", envelope)["token"], token) else None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def _is_signed(body: bytes, headers: Mapping[str, str], key: str) -> bool:
    timestamp, nonce = headers.get("x-lark-request-timestamp", ""), headers.get("x-lark-request-nonce", "")
    expected = hashlib.sha256((timestamp + nonce + key).encode() + body).hexdigest()
    if not hmac.compare_digest(expected.encode(), headers.get("x-lark-signature", "").encode()):
        return False
    return timestamp.isdecimal() and abs(time.time() - int(timestamp)) <= MAX_SKEW_SECONDS
