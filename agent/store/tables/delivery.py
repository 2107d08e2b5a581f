"""Times here are seconds since the epoch by the database's clock, so that workers need not agree on the time."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, Table, Text, text
from sqlalchemy.schema import SchemaItem

from agent.store.schema import Serial, metadata


def _queue(name: str, *columns: SchemaItem) -> Table:
    pending = text("done_at IS NULL")
    return Table(
        name,
        metadata,
        Column("id", Serial, primary_key=True),
        Column("key", Text, nullable=False, unique=True),
        Column("chat_id", Text, nullable=False),
        Column("body", Text),  # erased once done
        Column("attempts", Integer, nullable=False, default=0),
        Column("lease", Text),  # a token for the attempt that may finish the row
        Column("due_at", Double, nullable=False),  # when it may next be claimed: a lease's end, or a retry's time
        Column("done_at", Double),
        Column("error", Text),  # why it was set aside
        *columns,
        Index(f"{name}_pending_ix", "chat_id", "id", sqlite_where=pending, postgresql_where=pending),
    )


inbox = _queue(
    "inbox",
    Column("shown_at", Text),  # the Place that the sender is looking at, which may be a side thread of the chat
)

outbox = _queue(
    "outbox",
    Column("channel", Text, nullable=False),  # with its platform
    Column("bulk", Boolean, nullable=False),
    Column("paced", Boolean, nullable=False, default=False),  # its turn under the rate limits is booked
    Column("message_id", Text),
    Column("chat", Text),  # the Place of the chat that the posted message belongs to
    Column("shown_at", Text),  # and the Place where it is shown
    Index("outbox_post_ix", "channel", "message_id"),
)

chats = Table(
    "chats",
    metadata,
    Column("id", Text, primary_key=True),
    Column("checkpoint", Text),
    Column("seed", Text),
    Column("active_at", Double, nullable=False),
)

rate_limits = Table(
    "rate_limits",
    metadata,
    Column("name", Text, primary_key=True),
    Column("booked_until", Double, nullable=False),
    Column("held_until", Double, nullable=False),  # by a Retry-After
)
