from sqlalchemy import Column, Table, Text

from agent.store.schema import metadata

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
