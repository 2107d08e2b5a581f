from sqlalchemy import Column, Double, Index, LargeBinary, Table, Text

from agent.store.schema import UtcTime, metadata

web_chats = Table(
    "web_chats",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("active_at", UtcTime, nullable=False),
    Column("busy_until", Double, nullable=False, default=0),  # by the database's clock, while a turn runs
    Index("ix_web_chats_owner", "owner", "active_at"),
)

# What a reply links to: an export, or a chart's spec, which is drawn when it is fetched.
attachments = Table(
    "attachments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("chat", Text, nullable=False, index=True),  # an id in `web_chats`
    Column("name", Text),  # None for a chart
    Column("content", LargeBinary, nullable=False),
    Column("expires_at", UtcTime, nullable=False, index=True),
)
