"""What every API call passes first: who it is from, and whether they call too often."""

from dataclasses import replace
from math import ceil
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from sqlalchemy import Text, bindparam, literal, select, true

from agent.frozen import Language
from agent.store.clock import NOW, later
from agent.store.database import Database
from agent.store.tables.delivery import rate_limits
from bot.adapters.web.door import Caller, Door

_BEARER = HTTPBearer(auto_error=False, description="The token that `threadcount serve` printed, or a JWT.")
LANGUAGES: tuple[Language, ...] = ("en", "zh")


class Allowance:
    """Calls a minute for each person, over all workers. Each call books a share of the minute ahead."""

    def __init__(self, database: Database, per_minute: int) -> None:
        self._database, self._per_minute, self._share = database, per_minute, 60 / per_minute
        limit = rate_limits.c
        first = select(bindparam("caller", type_=Text), NOW + self._share, literal(0.0)).where(true())
        self._book = (
            database.insert(rate_limits)
            .from_select(list(limit), first)
            .on_conflict_do_update(
                index_elements=[limit.name],
                set_={"booked_until": later(limit.booked_until, NOW) + self._share},
                where=limit.booked_until <= NOW + (60 - self._share),
            )
        )

    async def take(self, caller: str) -> None:
        if not (await self._database.execute(self._book, {"caller": f"api:{caller}"})).rowcount:
            wait = {"Retry-After": str(ceil(self._share))}
            raise HTTPException(429, f"The limit is {self._per_minute} calls a minute for each person.", wait)


async def _admit(request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> Caller:
    door: Door = request.app.state.door
    allowance: Allowance = request.app.state.allowance
    caller = await door.identify(request, bearer.credentials if bearer else None)
    await allowance.take(caller.person.id)
    wanted = request.headers.get("accept-language", "").lower()
    language = next((language for language in LANGUAGES if wanted.startswith(language)), None)
    return replace(caller, person=replace(caller.person, language=language))


Admitted = Annotated[Caller, Depends(_admit)]
