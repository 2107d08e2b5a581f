"""Runs a turn through the graph, from the checkpoint where its chat left off."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.types import Command

from agent.answer import Answer
from agent.edition import Edition
from agent.frozen import Language
from agent.graph import build_graph
from agent.intent import Intent
from agent.nodes.supervise import open_scope, pick_language
from agent.state import Memory, Services, State, Trace, Work, recall
from agent.turn import Scope, Turn


@dataclass(frozen=True)
class Response:
    answer: Answer | None  # None when the message was not for the bot
    private: bool  # someone who is listening may not see it
    language: Language
    scope: Scope | None  # None when the asker has no rights
    checkpoint: str
    waiting: bool  # the graph is interrupted, until an option is picked
    trace: Trace
    intent: Intent | None  # how it was understood, even if it was not answered


class Agent:
    def __init__(self, edition: Edition, saver: BaseCheckpointSaver[Any], services: Services) -> None:
        self.edition = edition  # replaced whole when a new version of the model is ready
        self.services = services
        self._saver = saver
        self._graph = build_graph(saver)

    async def respond(self, turn: Turn, on_step: Callable[[str], None] | None = None) -> Response:
        work = Work(turn, self.edition, self.services, on_step=on_step)
        config: RunnableConfig = {"configurable": {"thread_id": turn.chat_id}}
        if turn.checkpoint:
            config["configurable"]["checkpoint_id"] = turn.checkpoint
        resumes = turn.intent and turn.asked_at and turn.asked_at == (turn.checkpoint or await self._latest(config))
        start: Any = Command(resume=True) if resumes else {}

        last: dict[str, Any] = {}
        async for mode, chunk in self._graph.astream(
            start, config, context=work, durability="exit", stream_mode=["values", "checkpoints"]
        ):
            last[mode] = chunk
        state: State = last["values"]
        language = pick_language(turn, recall(state), self.services)
        checkpoint = last["checkpoints"]["config"]["configurable"]["checkpoint_id"]
        private, waiting = state.get("private", False), "__interrupt__" in state
        intent = state["understood"].intent if "understood" in state else turn.intent
        return Response(state["answer"], private, language, state.get("scope"), checkpoint, waiting, work.trace, intent)

    async def scope(self, turn: Turn) -> Scope:
        """For work outside any chat, such as a digest. Raises Refusal for someone with no rights."""
        return await open_scope(Work(turn, self.edition, self.services), Memory())

    async def _latest(self, config: RunnableConfig) -> str | None:
        saved = await self._saver.aget_tuple(config)
        return saved.checkpoint["id"] if saved else None
