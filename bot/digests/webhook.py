"""The call behind an action, signed as the Standard Webhooks specification describes."""

import base64
import hashlib
import hmac
import json
import time
from typing import Literal

import httpx

CALL_SECONDS = 15

Outcome = Literal["done", "failed", "unknown"]


def sign(secret: str, id: str, timestamp: int, body: bytes) -> str:
    key = base64.b64decode(secret.removeprefix("whsec_")) if secret.startswith("whsec_") else secret.encode()
    return "v1," + base64.b64encode(hmac.digest(key, f"{id}.{timestamp}.".encode() + body, hashlib.sha256)).decode()


async def call(url: str, secret: str, id: str, payload: object) -> tuple[Outcome, str]:
    """One try, and no redirect: only the address that a steward wrote is ever called. Its answer's body is not read."""
    body, timestamp = json.dumps(payload).encode(), int(time.time())
    headers = {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": sign(secret, id, timestamp, body),
    }
    try:
        async with (
            httpx.AsyncClient(timeout=CALL_SECONDS) as client,
            client.stream("POST", url, content=body, headers=headers) as response,
        ):
            return "done" if response.is_success else "failed", f"HTTP {response.status_code}"
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        return "failed", type(error).__name__
    except httpx.HTTPError as error:  # it may have arrived
        return "unknown", type(error).__name__
