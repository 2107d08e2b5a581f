"""Digests and alerts, and the actions that alerts propose."""

from sqlalchemy import Boolean, Column, Double, Integer, Table, Text

from agent.store.schema import UtcTime, metadata

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("owner", Text, nullable=False, index=True),
    Column("body", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("changed_at", UtcTime, nullable=False),
    Column("next_run", UtcTime),
    Column("requested", Boolean, nullable=False, default=False),  # someone said "send now"
    Column("progress", Text, nullable=False, default="{}"),
    Column("refused_post", Integer),  # the number of the last post that the platform refused
    Column("untold", Text),  # a refusal that nobody has been told of yet
    Column("due_at", UtcTime, index=True),  # when the scheduler next looks at it
    Column("lease", Text),
    Column("leased_until", Double, nullable=False, default=0),  # by the database's clock
)

proposals = Table(
    "proposals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("subscription_id", Text, nullable=False, index=True),
    Column("platform", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("proposed_at", UtcTime, nullable=False),
    Column("decided_by", Text),
    Column("decided_at", UtcTime),
    Column("outcome", Text),  # what the webhook answered
    Column("due_at", UtcTime, index=True),
)
