"""What arrives from any platform."""

from agent.frozen import Frozen


class Place(Frozen):
    """Where a reply goes."""

    platform: str
    channel: str
    thread: str | None = None  # the message to reply under; None posts at the top level
    direct: bool = False
    quote: bool = False  # the thread is a chain of quotes, so a reply must not open a topic
    reachable: bool = True  # the bot can post here unasked, as a digest needs

    @property
    def chat_id(self) -> str:
        """Names a thread, or the one running conversation of an unthreaded direct chat."""
        return f"{self.platform}:{self.channel}:{self.thread or ''}"


class Message(Frozen):
    key: str  # the same for every delivery of one message or click
    place: Place
    sender: str
    text: str = ""  # plain, without the bot's own mention
    addressed: bool = True  # a mention, a direct message or a click; otherwise a remark in some thread
    mentions_others: bool = False
    button: str | None = None  # the signed value of a clicked button
    card: str | None = None  # the id of the message that held the button
