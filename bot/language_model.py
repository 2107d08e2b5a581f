"""Builds the language model and its planner from the settings. Nothing here is imported unless one is configured."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import SecretStr

from agent.audit import Record
from agent.llm import Bounds, Endpoint, LanguageModel, Tape
from agent.planner.planner import Planner
from agent.turn import Scope
from bot.conversation.desk import Desk
from bot.conversation.visit import Exchange
from bot.settings import Settings, SettingsError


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
