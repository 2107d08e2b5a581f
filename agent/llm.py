"""The one way to a language model: deadlines, a retry, a fallback, a rate limit, and the bill."""

import asyncio
import hashlib
import json
import os
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from time import monotonic
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal

import structlog
from cachetools import TTLCache

if TYPE_CHECKING:
    from agent.state import Trace

log = structlog.get_logger()

Message = Mapping[str, str]
JsonSchema = Mapping[str, Any]

MAX_REPLY_TOKENS = 4000  # with room for a model that thinks first
RETRY_PAUSE = 0.5
EMBEDDING_BATCH = 10  # the most that DashScope takes
_MINUTE = 60
_PASSING = (408, 409, 429)


class ModelFailed(Exception):
    def __init__(self, cause: Literal["unavailable", "rate_limited"]) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True)
class Endpoint:
    model: str  # as litellm names it
    api_base: str | None = None
    api_key: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Bounds:
    call_seconds: float = 20
    turn_seconds: float = 45
    calls_per_minute: int = 20


@dataclass
class Tab:
    """Whom a turn's calls are for, and where they are counted. Its time runs from the first call."""

    trace: "Trace"
    user: str | None = None  # None: no rate limit
    deadline: float | None = None


@dataclass(frozen=True)
class Completion:
    text: str
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float = 0


class Tape:
    """Replies in a JSON-lines file, by a hash of their prompt. The prompts are not kept."""

    def __init__(self, path: Path, *, playing: bool) -> None:
        self.path, self.playing = path, playing
        lines = path.read_text(encoding="utf-8").splitlines() if playing else []
        self._replies = {line["prompt"]: Completion(**line["reply"]) for line in map(json.loads, filter(None, lines))}

    def play(self, messages: Sequence[Message]) -> Completion:
        if (reply := self._replies.get(fingerprint(messages))) is None:
            log.warning("no recorded reply for this prompt", file=str(self.path))
            raise ModelFailed("unavailable")
        return reply

    def record(self, messages: Sequence[Message], reply: Completion) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps({"prompt": fingerprint(messages), "reply": vars(reply)}, ensure_ascii=False) + "\n")


class LanguageModel:
    def __init__(self, endpoints: Sequence[Endpoint], bounds: Bounds, tape: Tape | None = None) -> None:
        """Endpoints after the first are fallbacks."""
        self._endpoints, self._bounds, self._tape = endpoints, bounds, tape
        self._calls: TTLCache[str, deque[float]] = TTLCache(100_000, _MINUTE)
        self._plain: set[Endpoint] = set()  # those that refused a JSON schema

    async def warm_up(self) -> None:
        if not (self._tape and self._tape.playing):
            await asyncio.to_thread(import_litellm)

    async def complete(self, messages: Sequence[Message], tab: Tab, schema: JsonSchema | None = None) -> str:
        """The reply, which may be anything at all. Raises ModelFailed."""
        if self._tape and self._tape.playing:
            tab.trace.model_calls += 1
            reply = self._tape.play(messages)
        else:
            self._admit(tab.user)
            await self.warm_up()
            reply = await self._try_each(messages, tab, schema)
            if self._tape:
                self._tape.record(messages, reply)
        tab.trace.tokens_in += reply.tokens_in
        tab.trace.tokens_out += reply.tokens_out
        tab.trace.cost += reply.cost
        return reply.text

    def _admit(self, user: str | None) -> None:
        if user is None:
            return
        calls = self._calls.get(user) or deque(maxlen=self._bounds.calls_per_minute)
        if len(calls) == calls.maxlen and monotonic() - calls[0] < _MINUTE:
            raise ModelFailed("rate_limited")
        calls.append(monotonic())
        self._calls[user] = calls

    async def _try_each(self, messages: Sequence[Message], tab: Tab, schema: JsonSchema | None) -> Completion:
        deadline = tab.deadline = tab.deadline or monotonic() + self._bounds.turn_seconds
        for endpoint in self._endpoints:
            shape, retried = None if endpoint in self._plain else schema, False
            while (left := deadline - monotonic()) > 0:
                tab.trace.model_calls += 1
                try:
                    reply = await _call(endpoint, messages, shape, min(left, self._bounds.call_seconds))
                except Exception as error:  # litellm's errors share no base class of its own
                    status = 408 if isinstance(error, TimeoutError) else getattr(error, "status_code", 500)
                    log.warning("model call failed", model=endpoint.model, status=status, cause=type(error).__name__)
                    if shape and status in (400, 422):
                        shape = None
                    elif retried or not (status in _PASSING or status >= 500) or self._yields(endpoint, status):
                        break
                    else:
                        retried = True
                        await asyncio.sleep(min(RETRY_PAUSE, left))
                else:
                    if schema and not shape:
                        self._plain.add(endpoint)
                    return reply
        raise ModelFailed("unavailable")

    def _yields(self, endpoint: Endpoint, status: int) -> bool:
        """A second wait for a stalled model would use up its fallback's time."""
        return status == 408 and endpoint is not self._endpoints[-1]


async def embed(endpoint: Endpoint, texts: Sequence[str], timeout: float) -> list[list[float]]:
    litellm = await asyncio.to_thread(import_litellm)
    vectors: list[list[float]] = []
    for at in range(0, len(texts), EMBEDDING_BATCH):
        batch = list(texts[at : at + EMBEDDING_BATCH])
        reply = await litellm.aembedding(**vars(endpoint), input=batch, timeout=timeout)
        vectors += [item["embedding"] for item in reply.data]
    return vectors


def read_json(text: str) -> dict[str, Any] | None:
    """The object in a reply, past any thinking, prose or code fence around it."""
    text = text.rpartition("</think>")[2]
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        return None


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


async def _call(endpoint: Endpoint, messages: Sequence[Message], schema: JsonSchema | None, wait: float) -> Completion:
    shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}} if schema else None
    async with asyncio.timeout(wait):
        reply = await import_litellm().acompletion(
            **vars(endpoint),
            messages=[dict(message) for message in messages],
            response_format=shape,
            temperature=0,
            max_tokens=MAX_REPLY_TOKENS,
            max_retries=0,
            drop_params=True,
            # Anthropic caches a prefix only when told to.
            cache_control_injection_points=[{"location": "message", "index": 0}]
            if "claude" in endpoint.model
            else None,
        )
    usage, cost = reply.usage, reply._hidden_params.get("response_cost")
    return Completion(reply.choices[0].message.content or "", usage.prompt_tokens, usage.completion_tokens, cost or 0)


@cache
def import_litellm() -> ModuleType:
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")  # or it downloads a price list
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # or it loads any .env file that it finds
    import litellm

    litellm.suppress_debug_info = True  # it would print to stdout
    return litellm
