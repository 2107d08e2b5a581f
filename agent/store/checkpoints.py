"""LangGraph's checkpoints, kept in the store.

LangGraph's own savers would each need a connection pool, a schema and a way of pruning beside ours.
This one does what running and resuming a graph needs; it does not list history.
"""

from collections.abc import Sequence
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    get_checkpoint_id,
)
from langgraph.checkpoint.serde.base import SerializerProtocol
from sqlalchemy import and_, bindparam, func, select

from agent.store.database import Database
from agent.store.tables.checkpoints import checkpoint_writes as writes
from agent.store.tables.checkpoints import checkpoints

_IN_CHAT = and_(checkpoints.c.chat_id == bindparam("chat_id"), checkpoints.c.namespace == bindparam("namespace"))
_LATEST = select(func.max(checkpoints.c.id)).where(_IN_CHAT).correlate(None).scalar_subquery()
_LOAD = (
    select(checkpoints, writes.c.task_id, writes.c.channel, writes.c.encoding.label("value_encoding"), writes.c.value)
    .outerjoin(
        writes,
        and_(
            writes.c.chat_id == checkpoints.c.chat_id,
            writes.c.namespace == checkpoints.c.namespace,
            writes.c.checkpoint_id == checkpoints.c.id,
        ),
    )
    .where(_IN_CHAT, checkpoints.c.id == func.coalesce(bindparam("id", type_=checkpoints.c.id.type), _LATEST))
    .order_by(writes.c.task_path, writes.c.task_id, writes.c.position)
)


class Saver(BaseCheckpointSaver[int]):
    def __init__(self, database: Database, *, serde: SerializerProtocol | None = None) -> None:
        super().__init__(serde=serde)
        self._database = database
        self._save = database.upsert_columns(checkpoints, "encoding", "state")
        self._add_write = database.insert(writes).on_conflict_do_nothing()
        self._replace_write = database.upsert_columns(writes, "encoding", "value")

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        rows = await self._database.fetch(_LOAD, _chat(config) | {"id": get_checkpoint_id(config)})
        if not rows:
            return None
        saved = rows[0]
        checkpoint, metadata = self.serde.loads_typed((saved.encoding, saved.state))
        pending = [
            (row.task_id, row.channel, self.serde.loads_typed((row.value_encoding, row.value)))
            for row in rows
            if row.task_id
        ]
        parent = _at(config, saved.parent_id) if saved.parent_id else None
        return CheckpointTuple(_at(config, saved.id), checkpoint, metadata, parent, pending)

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        encoding, state = self.serde.dumps_typed([checkpoint, metadata])
        row = {"id": checkpoint["id"], "parent_id": get_checkpoint_id(config), "encoding": encoding, "state": state}
        await self._database.execute(self._save, _chat(config) | row)
        return _at(config, checkpoint["id"])

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        task = _chat(config) | {"checkpoint_id": get_checkpoint_id(config), "task_id": task_id, "task_path": task_path}
        rows = []
        for position, (channel, written) in enumerate(writes):
            encoding, value = self.serde.dumps_typed(written)
            position = WRITES_IDX_MAP.get(channel, position)
            rows.append(task | {"position": position, "channel": channel, "encoding": encoding, "value": value})
        # As in LangGraph's savers: an interrupt, resume or error replaces the last one, and other writes stand.
        special = all(channel in WRITES_IDX_MAP for channel, _ in writes)
        if rows:
            await self._database.execute(self._replace_write if special else self._add_write, rows)


def _chat(config: RunnableConfig) -> dict[str, Any]:
    given = config["configurable"]
    return {"chat_id": given["thread_id"], "namespace": given.get("checkpoint_ns", "")}


def _at(config: RunnableConfig, checkpoint_id: str) -> RunnableConfig:
    chat_id, namespace = _chat(config).values()
    return {"configurable": {"thread_id": chat_id, "checkpoint_ns": namespace, "checkpoint_id": checkpoint_id}}
