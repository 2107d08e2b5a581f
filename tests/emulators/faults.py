"""What can go wrong, on request."""

import random
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field


@dataclass
class Faults:
    """Operations: post, update, upload, history, lookup, connect, handshake, auth.

    Faults: "429", "500", and "drop", which acts and then hangs up without an answer.
    """

    rates: dict[str, float] = field(default_factory=dict)  # fault to its chance, on posts and updates
    refused: set[str] = field(default_factory=set)  # of "image", "table", "file", "audit" (emails and phones)
    banned_words: set[str] = field(default_factory=set)  # refused by Feishu's content audit
    missing_scopes: set[str] = field(default_factory=set)
    retry_after: float = 1
    upload_delay: float = 0
    image_delay: float = 0  # from a Slack upload until a message may show it
    _planned: dict = field(default_factory=lambda: defaultdict(deque))
    _random: random.Random = field(default_factory=lambda: random.Random(0))

    def fail(self, operation, fault, times=1):
        self._planned[operation].extend([fault] * times)

    def draw(self, operation):
        if self._planned[operation]:
            return self._planned[operation].popleft()
        if operation in ("post", "update"):
            return next((fault for fault, rate in self.rates.items() if self._random.random() < rate), None)
        return None


class RateLimits:
    def __init__(self):
        self._calls = defaultdict(deque)

    def wait(self, limits):
        """Seconds until a call fits every (key, calls, seconds). A call that fits now is counted."""
        now, waits = time.monotonic(), [0]
        for key, allowed, seconds in limits:
            calls = self._calls[key]
            while calls and calls[0] <= now - seconds:
                calls.popleft()
            if len(calls) >= allowed:
                waits.append(calls[0] + seconds - now)
        if not max(waits):
            for key, _, _ in limits:
                self._calls[key].append(now)
        return max(waits)
