from sqlalchemy import Boolean, Column, Double, Integer, Table, Text

from agent.store.schema import UtcTime, metadata

# `body` is the whole agent.audit.Record. The other columns repeat what is filtered on or added up.
audit = Table(
    "audit",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", UtcTime, nullable=False, index=True),
    Column("chat_id", Text, nullable=False),
    Column("asker", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("route", Text, nullable=False),
    Column("model_calls", Integer, nullable=False),
    Column("cost", Double, nullable=False),
    Column("ms", Double, nullable=False),
    Column("body", Text, nullable=False),
)

votes = Table(
    "votes",
    metadata,
    Column("turn", Text, primary_key=True),  # an id in `audit`
    Column("voter", Text, primary_key=True),
    Column("helpful", Boolean, nullable=False),
    Column("at", UtcTime, nullable=False),
)
