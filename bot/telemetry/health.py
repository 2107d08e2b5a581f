"""Health, readiness and metrics. None of them calls a platform, whose free plans count every call."""

import asyncio
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import select

from agent.store.database import Database
from bot.adapters.platform import Platform
from bot.adapters.web.door import Door


def health_routes(database: Database, platforms: Mapping[str, Platform], door: Door | None) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get("/healthz")
    async def health() -> dict[str, bool]:
        return {"alive": True}

    @routes.get("/readyz")
    async def readiness() -> Response:
        parts = {"store": await _answers(database)} | {name: each.is_connected() for name, each in platforms.items()}
        return JSONResponse(parts, status_code=200 if all(parts.values()) else 503)

    @routes.get("/metrics")
    async def metrics(request: Request) -> Response:
        if door and door.on_loopback and not door.is_direct(request):
            return Response(status_code=404)  # a port that was kept to this machine is not opened up by a proxy
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return routes


async def _answers(database: Database) -> bool:
    try:
        await asyncio.wait_for(database.fetch(select(1)), 2)
    except Exception:
        return False
    return True
