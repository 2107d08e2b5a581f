from sqlalchemy import Boolean, Column, Index, Table, Text

from agent.store.schema import UtcTime, metadata, utc_now

cards = Table(
    "cards",
    metadata,
    Column("id", Text, primary_key=True),
    Column("chat_id", Text, nullable=False),
    Column("asker", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("asks", Boolean, nullable=False),
    Column("used", Boolean, nullable=False, default=False),
    Column("created_at", UtcTime, nullable=False, default=utc_now, index=True),
    Index("ix_cards_chat", "chat_id", "asker", "created_at"),
)
