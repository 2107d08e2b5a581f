"""Builds the language model and its planner from the settings. Nothing here is imported unless one is configured."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import SecretStr, TypeAdapter, ValidationError

from agent.audit import Record
from agent.llm import Bounds, Endpoint, LanguageModel, ModelFailed, Tab, Tape, read_json
from agent.person import Person
from agent.planner.cache import prune
from agent.planner.planner import Planner
from agent.refusal import Refusal
from agent.semantic.draft.wording import Namings
from agent.state import Trace
from agent.turn import Scope, Turn
from agent.warehouse.base import WarehouseError
from bot.conversation.desk import Desk
from bot.conversation.visit import Exchange
from bot.settings import Settings, SettingsError

if TYPE_CHECKING:
    from bot.adapters.platform import Platform
    from bot.app import App
    from bot.delivery.worker import Worker

ANNOUNCE_SECONDS = 60


def open_language_model(settings: Settings) -> LanguageModel:
    endpoints = (
        _endpoint(settings.llm_model, settings.llm_api_base, settings.llm_api_key),
        _endpoint(settings.llm_fallback_model, settings.llm_fallback_api_base, settings.llm_fallback_api_key),
    )
    bounds = Bounds(settings.llm_call_timeout, settings.llm_turn_timeout, settings.llm_calls_per_minute)
    return LanguageModel(
        [each for each in endpoints if each], bounds, _open_tape(settings.llm_record, settings.llm_replay)
    )


def add_planner(settings: Settings, desk: Desk) -> Planner:
    embedder = _endpoint(settings.llm_embedding_model, settings.llm_embedding_api_base, settings.llm_embedding_api_key)
    planner = Planner(
        open_language_model(settings), desk.database, embedder, settings.llm_trusted, settings.llm_insights
    )
    desk.agent.services = replace(desk.agent.services, planner=planner)
    desk.votes.hooks.append(partial(_learn_from_vote, planner))
    return planner


async def serve_planner(app: "App", worker: "Worker", platforms: Mapping[str, "Platform"]) -> None:
    """What only a server needs: the steward channel, pruning, and a first question that waits for no import."""
    from bot.review import Review

    planner = app.agent.services.planner
    assert planner is not None
    review = app.desk.commands["review"] = Review(app.desk, app.settings.semantic)
    worker.every(ANNOUNCE_SECONDS, partial(review.announce, platforms, worker.outbox))
    worker.pruners.append(prune)
    await planner.llm.warm_up()
    with suppress(Refusal, WarehouseError):  # the first asker's own view is then indexed when they come
        planner.briefing(await app.agent.scope(Turn("", Person("", None), app.clock())))


async def ask_for_namings(llm: LanguageModel, instructions: str, described: str) -> Namings | None:
    messages = [{"role": "system", "content": instructions}, {"role": "user", "content": described}]
    try:
        return TypeAdapter(Namings).validate_python(read_json(await llm.complete(messages, Tab(Trace()))))
    except (ModelFailed, ValidationError):
        return None


async def _learn_from_vote(planner: Planner, record: Record, helpful: bool, scope: Scope, _: Exchange) -> None:
    await planner.voted(record.intent, record.question, helpful, scope.edition.model)


def _endpoint(model: str | None, api_base: str | None, api_key: SecretStr | None) -> Endpoint | None:
    return Endpoint(model, api_base, api_key.get_secret_value() if api_key else None) if model else None


def _open_tape(record: Path | None, replay: Path | None) -> Tape | None:
    if record and replay:
        raise SettingsError("Set THREADCOUNT_LLM_RECORD or THREADCOUNT_LLM_REPLAY, not both.")
    try:
        if record:
            record.touch()
        return Tape(path, playing=bool(replay)) if (path := record or replay) else None
    except OSError as error:
        raise SettingsError(f"Cannot use {record or replay} for model replies: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        raise SettingsError(f"{replay} is not a recording. Make one with THREADCOUNT_LLM_RECORD.") from None
