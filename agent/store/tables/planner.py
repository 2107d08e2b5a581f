from sqlalchemy import Boolean, Column, Integer, Table, Text

from agent.store.schema import UtcTime, metadata, utc_now

# A language model's replies that passed the check.
planned = Table(
    "planned",
    metadata,
    Column("key", Text, primary_key=True),
    Column("reply", Text, nullable=False),
    Column("question", Text),  # None for a follow-up, which makes no example
    Column("outcome", Text, nullable=False, index=True),  # a fingerprint of the plan or SQL, by which a vote finds it
    Column("guesses", Text, nullable=False),
    Column("used_at", UtcTime, nullable=False, index=True),
)

# Readings of an unknown word that someone has confirmed for themselves.
agreed = Table(
    "agreed",
    metadata,
    Column("guess", Text, primary_key=True),
    Column("asker", Text, primary_key=True),
)

candidates = Table(
    "candidates",
    metadata,
    Column("id", Text, primary_key=True),
    Column("model", Text, nullable=False, index=True),
    Column("body", Text, nullable=False),
    Column("status", Text, nullable=False, default="open"),
    Column("uses", Integer, nullable=False, default=1),
    Column("announced", Boolean, nullable=False, default=False),
    Column("created_at", UtcTime, nullable=False, default=utc_now),
)
