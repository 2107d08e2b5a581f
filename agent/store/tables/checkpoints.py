from sqlalchemy import Column, Integer, LargeBinary, Table, Text

from agent.store.schema import UtcTime, metadata, utc_now

checkpoints = Table(
    "checkpoints",
    metadata,
    Column("chat_id", Text, primary_key=True),
    Column("namespace", Text, primary_key=True),
    Column("id", Text, primary_key=True),  # sorts by time
    Column("parent_id", Text),
    Column("encoding", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("created_at", UtcTime, nullable=False, default=utc_now, index=True),
)

# What tasks wrote after a checkpoint and before the next: interrupts, and the values that resume them.
checkpoint_writes = Table(
    "checkpoint_writes",
    metadata,
    Column("chat_id", Text, primary_key=True),
    Column("namespace", Text, primary_key=True),
    Column("checkpoint_id", Text, primary_key=True),
    Column("task_id", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("task_path", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("encoding", Text, nullable=False),
    Column("value", LargeBinary, nullable=False),
    Column("created_at", UtcTime, nullable=False, default=utc_now, index=True),
)
