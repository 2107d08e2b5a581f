"""The routes for chats, plans, the catalogue and attachments. Docstrings here are the OpenAPI descriptions."""

import asyncio
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Header, Path, Query, Response
from fastapi.sse import EventSourceResponse

from agent.audit import read_records
from agent.help import introduce
from agent.person import Person
from agent.store.tables.audit import audit
from bot.adapters.catalogue import Catalogue, list_catalogue
from bot.adapters.outside import scope_of
from bot.adapters.web.chats import LISTED, Chat, Chats, place_of
from bot.adapters.web.gate import Admitted
from bot.adapters.web.shapes import Answered, History, Message, NewChat, PastTurn, PlanToRun, Shown
from bot.adapters.web.turns import Turns
from bot.app import App
from bot.conversation import cards
from bot.replies.speaker import Speaker
from charts.render import render_async
from charts.spec import ChartSpec

Id = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]
MaxRows = Annotated[int | None, Query(ge=0, description="Send at most so many `rows`. `row_count` counts them all.")]

CHARTS_AT_ONCE = 2  # more would only take turns at the interpreter, and keep text waiting
STREAM = "text/event-stream"


def chat_routes(app: App, chats: Chats) -> APIRouter:
    routes = APIRouter(tags=["Chats"])

    @routes.post("/chats", status_code=201)
    async def open_chat(caller: Admitted, greet: bool = False) -> NewChat:
        """A chat remembers its last question, for follow-ups. With `greet`, it opens with examples to click."""
        chat = await chats.open(caller.person)
        return NewChat(**dict(chat), greeting=await _greet(app, chat, caller.person) if greet else None)

    @routes.get("/chats")
    async def list_chats(caller: Admitted) -> list[Chat]:
        """Your 100 most recently used."""
        return await chats.recent(caller.person)

    @routes.get("/chats/{id}")
    async def read_chat(id: Id, caller: Admitted) -> History:
        chat = await chats.find(id, caller.person)
        within = (audit.c.at >= chat.created_at, audit.c.chat_id == place_of(id).chat_id)
        records = await read_records(app.database, *within, limit=LISTED)
        turns = [PastTurn.model_validate(record, from_attributes=True) for record in reversed(records)]
        return History(**dict(chat), turns=turns)

    @routes.delete("/chats/{id}", status_code=204)
    async def delete_chat(id: Id, caller: Admitted) -> None:
        """With its charts and files. The audit log keeps its records."""
        await chats.delete(id, caller.person)

    return routes


def question_routes(app: App, chats: Chats) -> APIRouter:
    routes, turns = APIRouter(tags=["Questions"]), Turns(app.desk, chats)

    @routes.post("/chats/{id}/messages", response_model=Answered, responses={200: {"content": {STREAM: {}}}})
    async def send_message(
        id: Id,
        message: Message,
        caller: Admitted,
        max_rows: MaxRows = None,
        accept: Annotated[str, Header(include_in_schema=False)] = "",
    ) -> Any:
        """With `Accept: text/event-stream`, each `step` is an event, and then comes the `answer` or an `error`."""
        await chats.claim(id, caller.person)
        request = message.request(place_of(id), caller.person)
        if STREAM in accept:
            return EventSourceResponse(turns.stream(request, max_rows), headers={"X-Accel-Buffering": "no"})
        return await turns.answer(request, max_rows)

    @routes.post("/plans")
    async def run_plan(body: PlanToRun, caller: Admitted, max_rows: MaxRows = None) -> Answered:
        """Runs it in a new chat, whose id comes back for follow-ups."""
        chat = await chats.open(caller.person)
        return await turns.answer(Message(plan=body.plan).request(place_of(chat.id), caller.person), max_rows)

    @routes.get("/catalogue")
    async def read_catalogue(caller: Admitted) -> Catalogue:
        """The metrics, tables and segments that you may see, by the names that plans use."""
        return list_catalogue(await scope_of(app, caller.person))

    return routes


def attachment_routes(chats: Chats) -> APIRouter:
    routes, easel = APIRouter(tags=["Charts and files"]), asyncio.Semaphore(CHARTS_AT_ONCE)

    @routes.get("/charts/{id}", response_class=Response, responses={200: {"content": {"image/png": {}}}})
    async def read_chart(id: Id, caller: Admitted) -> Response:
        """It is drawn now, so no answer waits for its chart."""
        found = await chats.attachment(id, caller.person, chart=True)
        async with easel:
            return Response(await render_async(ChartSpec.model_validate_json(found.content)), media_type="image/png")

    @routes.get("/files/{id}", response_class=Response, responses={200: {"content": {"application/octet-stream": {}}}})
    async def read_file(id: Id, caller: Admitted) -> Response:
        """An export, as CSV or XLSX."""
        found = await chats.attachment(id, caller.person, chart=False)
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(found.name)}"}
        return Response(found.content, media_type="application/octet-stream", headers=saved_as)

    return routes


async def _greet(app: App, chat: Chat, person: Person) -> Shown:
    """Not a turn: nobody asked anything, so it is neither audited nor counted as use."""
    scope = await scope_of(app, person)
    speaker = Speaker(scope.view.model, scope.calendar, scope.context.language)
    reply, card = app.desk.present(await introduce(scope), speaker, place_of(chat.id), person.id)
    if card:
        await app.database.execute(cards.save(card))
    return Shown.of(reply, [])
