"""Puts the API and the pages on the HTTP server."""

from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.adapters.jsonl import describe_faults
from bot.adapters.outside import Denied
from bot.adapters.web.api import attachment_routes, chat_routes, question_routes
from bot.adapters.web.chats import Chats
from bot.adapters.web.door import Door
from bot.adapters.web.gate import Allowance
from bot.adapters.web.pages import page_routes
from bot.adapters.web.shapes import Problem
from bot.adapters.web.steward import steward_routes
from bot.app import App

MAX_BODY_BYTES = 256_000
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused: `detail` says why."},
    "5XX": {"model": Problem, "description": "Failed."},
}


def new_server() -> FastAPI:
    """With no routes at all. FastAPI's own docs load from a CDN, and its telemetry would export errors' messages."""
    return FastAPI(
        title="Threadcount",
        summary="Ask about your data, in words or as a typed plan, under the rights that you have in chat.",
        version=version("threadcount"),
        openapi_url=None,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "logs": False, "metrics": False},
    )


def mount_web(http: FastAPI, app: App, door: Door) -> None:
    http.state.door, http.state.allowance = door, Allowance(app.database, app.settings.api_calls_per_minute)
    api, chats = APIRouter(prefix="/v1", responses=PROBLEMS, max_body_size=MAX_BODY_BYTES), Chats(app.database)
    for routes in (chat_routes(app, chats), question_routes(app, chats), attachment_routes(chats), steward_routes(app)):
        api.include_router(routes)
    http.include_router(api)
    http.include_router(page_routes(door))
    http.add_middleware(_WithHeaders)

    @http.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"detail": describe_faults(error.errors())}, 422)

    @http.exception_handler(Denied)
    async def denied(_: Request, error: Denied) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, 403 if error.for_good else 503)


class _WithHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, send_with_headers)
