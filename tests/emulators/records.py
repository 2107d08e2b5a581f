"""What an emulator holds, in the same shape for both platforms. Times are `time.monotonic()`."""

import time
from dataclasses import dataclass, field


@dataclass(eq=False)
class User:
    id: str
    name: str
    email: str | None
    standing: str = "member"  # or guest, outsider, departed
    locale: str = "en-US"
    timezone: str = "Europe/Berlin"


@dataclass(eq=False)
class Channel:
    id: str
    members: list[User]
    public: bool = False
    shared: bool = False
    direct: bool = False
    topics: bool = True  # some Feishu chats refuse them
    archived: bool = False


@dataclass(eq=False)
class Said:
    """Something a person did, and the events that told the bot."""

    id: str
    user: User
    channel: Channel
    thread: str | None  # where an answer belongs
    events: list[dict] = field(default_factory=list)
    at: float = field(default_factory=time.monotonic)
    acked_at: float | None = None  # None after a click: the person saw an error


@dataclass
class Image:
    png: bytes
    alt: str


@dataclass
class Content:
    """A payload as a reader sees it."""

    texts: list[str] = field(default_factory=list)
    buttons: list[tuple[str, object]] = field(default_factory=list)  # label, and what a click sends back
    tables: list[list[list[str]]] = field(default_factory=list)  # each with its header first
    images: list[Image] = field(default_factory=list)
    pings: list[str] = field(default_factory=list)
    file: tuple[str, bytes] | None = None
    payload: object = None


@dataclass(eq=False)
class Post:
    """A message from the bot. Its properties follow updates."""

    id: str
    channel: Channel
    thread: str | None
    versions: list[tuple[float, Content]]
    metadata: dict | None = None
    in_topic: bool = False
    seen: bool = False  # handed out by `next_post`

    at = property(lambda self: self.versions[0][0])
    updated_at = property(lambda self: self.versions[-1][0])
    content = property(lambda self: self.versions[-1][1])
    text = property(lambda self: "\n".join(self.content.texts))
    buttons = property(lambda self: [label for label, _ in self.content.buttons])
    table = property(lambda self: next(iter(self.content.tables), None))
    image = property(lambda self: next(iter(self.content.images), None))
    pings = property(lambda self: self.content.pings)
    file = property(lambda self: self.content.file)

    def show(self, content):
        self.versions.append((time.monotonic(), content))

    def __repr__(self):
        return f"Post({self.channel.id}, {self.thread}, {self.text!r}, {self.buttons})"


class Refusal(Exception):
    """An API error: Slack's name for it, or Feishu's code."""

    def __init__(self, code, detail=""):
        super().__init__(code, detail)
        self.code, self.detail = code, detail


class Invalid(Refusal):
    """A payload that breaks the platform's rules, as opposed to a fault that a test asked for."""
