"""Logs on stderr: JSON lines, or plain ones on a terminal."""

import logging
import re
import sys
import traceback
from collections.abc import Iterable
from urllib.parse import urlsplit

import structlog
from pydantic import SecretStr
from structlog.typing import EventDict

from bot.settings import Settings

# At lower levels these libraries print whole payloads, and socket addresses that hold a ticket.
_TALKATIVE = (
    *("slack_sdk", "slack_bolt", "Lark", "websockets", "httpx", "httpcore", "urllib3", "aiosqlite"),
    *("LiteLLM", "openai", "alembic", "uvicorn", "matplotlib", "PIL", "filelock", "asyncio"),
)


def configure_logs(settings: Settings) -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        describe_exception,
    ]
    render = (
        structlog.dev.ConsoleRenderer()
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer(ensure_ascii=False)
    )
    structlog.configure(
        processors=[structlog.stdlib.filter_by_level, *shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        cache_logger_on_first_use=True,
    )
    secrets = _secret_pattern(_secrets(settings))

    def hide_secrets(logger: object, method: str, event: EventDict) -> EventDict:
        return {
            name: value if isinstance(value, int | float | None) else secrets.sub("***", str(value))
            for name, value in event.items()
        }

    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, hide_secrets, render],
        )
    )
    logging.basicConfig(handlers=[handler], level=settings.log_level.upper(), force=True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)


def describe_exception(logger: object, method: str, event: EventDict) -> EventDict:
    """Keep an unexpected error's type and stack, but not its message, which may quote a question or a row.

    At the DEBUG level the message is kept too.
    """
    info = event.pop("exc_info", None)
    error = sys.exception() if info is True else info[1] if isinstance(info, tuple) else info
    if error:
        event["error"] = type(error).__name__
        debugging = logging.root.isEnabledFor(logging.DEBUG)
        lines = traceback.format_exception(error) if debugging else traceback.format_tb(error.__traceback__)
        event["exception"] = "".join(lines)
    return event


def _secrets(settings: Settings) -> Iterable[str]:
    for value in (*dict(settings).values(), *settings.action_secrets.values()):
        if isinstance(value, SecretStr):
            yield value.get_secret_value()
        elif isinstance(value, str) and "://" in value:
            yield urlsplit(value).password or ""


def _secret_pattern(secrets: Iterable[str]) -> re.Pattern[str]:
    known = [re.escape(secret) for secret in secrets if secret]
    return re.compile("|".join([*known, r"(?<=ticket=)[^&\s]+", r"(?<=access_key=)[^&\s]+", r"(?<=Bearer )\S+"]))
