"""Settings, from THREADCOUNT_* variables or a .env file."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from agent.frozen import Language


class SettingsError(Exception):
    """A setting is missing or wrong. The message names the fix."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="THREADCOUNT_", env_file=".env", env_ignore_empty=True, extra="ignore")

    home: Path = Field(default_factory=lambda: user_data_path("threadcount"))
    semantic: str | None = None  # None: the demo company
    published: str | None = None  # "store", a folder or an s3:// URL, served in place of `semantic`
    warehouse: str | None = None
    values_refresh_minutes: float = Field(15, gt=0)
    now: datetime | None = None  # a fixed clock
    language: Language = "en"  # when neither the message nor its sender shows one

    database_url: str | None = None  # None: SQLite, in `home`
    redis_url: str | None = None
    secret: SecretStr | None = Field(None, min_length=32)  # signs buttons; None: one is made and kept in the store
    action_secrets: dict[str, SecretStr] = Field(default_factory=dict)  # by action: they sign its webhook

    host: str = "127.0.0.1"
    port: int = Field(8400, ge=0, le=65535)
    log_level: str = Field("INFO", pattern="(?i)^(DEBUG|INFO|WARNING|ERROR)$")
    pace_posts: bool = True  # off only against a server with no rate limits, as in a benchmark

    api_token: SecretStr | None = Field(None, min_length=32)  # on loopback; None: one is made and printed at each start
    local_user: str | None = None  # the email whose rights that token and MCP have; None: the default role's
    api_calls_per_minute: int = Field(300, ge=1)  # for each person
    jwks_url: str | None = None
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    jwt_email_claim: str = "email"

    max_rows: int = Field(100_000, ge=1)
    query_timeout: float = Field(30, gt=0)
    confirm_above_rows: float = 1e8
    refuse_above_rows: float = 1e10
    retention_days: int = Field(90, ge=1)

    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None  # set: Socket Mode; unset: HTTP events
    slack_signing_secret: SecretStr | None = None
    slack_api_url: str = "https://slack.com/api/"

    feishu_app_id: str | None = None
    feishu_app_secret: SecretStr | None = None
    feishu_transport: Literal["socket", "webhook"] = "socket"
    feishu_encrypt_key: SecretStr | None = None
    feishu_verification_token: SecretStr | None = None
    feishu_domain: str = "https://open.feishu.cn"

    llm_model: str | None = None
    llm_api_base: str | None = None
    llm_api_key: SecretStr | None = None
    llm_fallback_model: str | None = None
    llm_fallback_api_base: str | None = None
    llm_fallback_api_key: SecretStr | None = None
    llm_embedding_model: str | None = None  # None: character n-grams
    llm_embedding_api_base: str | None = None
    llm_embedding_api_key: SecretStr | None = None
    llm_call_timeout: float = Field(20, gt=0)
    llm_turn_timeout: float = Field(45, gt=0)
    llm_calls_per_minute: int = Field(20, ge=1)  # for each person
    llm_trusted: bool = False  # answer on the model's reading of an unknown word, without asking first
    llm_insights: bool = False  # send result rows to the model, for a sentence of prose
    llm_record: Path | None = None  # append each reply to this file
    llm_replay: Path | None = None  # answer from such a file, and call nobody
