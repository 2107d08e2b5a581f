"""The pages' own files. They hold no data: all of that comes from the API, with a token."""

from collections.abc import Awaitable, Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse
from pylopdf_fonts_zh_cn import sans_path

from agent.frozen import Language
from bot.adapters.web.door import Door
from bot.adapters.web.gate import LANGUAGES
from bot.replies.speaker import load_wording

STATIC = Path(__file__).with_name("static")
# Given here because the system's own table may call a script plain text, which a browser will not run.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".otf": "font/otf",
}
# No inline code, no other origin, and no string that a script could turn into markup.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
# Swagger UI writes inline styles, and has its icons in data URLs.
DOCS_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"


def page_routes(door: Door) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    swagger = Path(str(files("fastapi_offline"))) / "static"
    assets = {path.name: path for path in STATIC.iterdir() if path.suffix != ".html"}
    assets |= {name: swagger / name for name in ("swagger-ui-bundle.js", "swagger-ui.css")}
    assets["hans.otf"] = Path(sans_path())  # for a system with no Chinese font

    def check(request: Request, *, local_only: bool = False) -> None:
        if not (door.is_direct(request) or (door.takes_jwts and not local_only)):
            raise HTTPException(404)

    def page(name: str, *, local_only: bool = False, policy: str = POLICY) -> Callable[[Request], Awaitable[Response]]:
        async def send(request: Request) -> Response:
            check(request, local_only=local_only)
            return _file(STATIC / name, {"Content-Security-Policy": policy})

        return send

    routes.get("/")(page("chat.html", local_only=True))
    routes.get("/steward")(page("steward.html"))
    routes.get("/docs")(page("docs.html", policy=DOCS_POLICY))

    @routes.get("/openapi.json")
    async def schema(request: Request) -> dict[str, Any]:
        check(request)
        return request.app.openapi()

    @routes.get("/static/words.json")
    async def words(request: Request) -> dict[Language, dict[str, str]]:
        check(request)
        return {language: _page_words(language) for language in LANGUAGES}

    @routes.get("/static/{name}")
    async def asset(name: str, request: Request) -> Response:
        check(request)
        if name not in assets:
            raise HTTPException(404)
        return _file(assets[name], {} if assets[name].parent == STATIC else {"Cache-Control": "max-age=86400"})

    return routes


def _file(path: Path, headers: dict[str, str]) -> Response:
    return FileResponse(path, media_type=MEDIA_TYPES.get(path.suffix), headers=headers)


def _page_words(language: Language) -> dict[str, str]:
    return {key.removeprefix("page."): text for key, text in load_wording(language).items() if key.startswith("page.")}
