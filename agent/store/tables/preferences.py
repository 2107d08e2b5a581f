from sqlalchemy import Column, Table, Text

from agent.store.schema import metadata

preferences = Table(
    "preferences",
    metadata,
    Column("person", Text, primary_key=True),  # an email if there is one, so that it holds on every platform
    Column("body", Text, nullable=False),
)
