from sqlalchemy import Column, Table, Text

from agent.store.schema import metadata

published = Table(
    "published",
    metadata,
    Column("folder", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("body", Text, nullable=False),
)
