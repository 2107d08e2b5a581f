"""What the API takes and gives."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Self

from pydantic import ConfigDict, Field, JsonValue, model_validator

from agent.answer import Route, Status
from agent.frozen import Frozen, Language
from agent.person import Person
from agent.plan import Plan
from bot.adapters.jsonl import Counted, Said
from bot.adapters.web.chats import Attachment, Chat
from bot.conversation.visit import Request
from bot.message import Place
from bot.replies.reply import Button, Reply, Table

EXAMPLE_PLAN: JsonValue = {
    "measures": [{"kind": "metric", "metric": "revenue"}],
    "groups": [{"kind": "time", "grain": "year"}],
}


class Body(Frozen):
    model_config = ConfigDict(defer_build=False)  # or FastAPI warns

    @model_validator(mode="before")
    @classmethod
    def _is_unicode(cls, data: object) -> object:
        """JSON can spell half a character, which cannot be stored."""
        json.dumps(data, ensure_ascii=False, default=str).encode()
        return data


class Message(Said, Body):
    """Exactly one of these."""

    KINDS = (*Said.KINDS, "button")
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "revenue by region last month"}]})

    button: str | None = Field(None, description="The `value` of a button in an earlier reply of this chat.")

    def request(self, place: Place, asker: Person) -> Request:
        return replace(super().request(place, asker), button=self.button)


class PlanToRun(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [{"plan": EXAMPLE_PLAN}]})

    plan: Plan


class ChartLink(Frozen):
    url: str
    alt: str


class FileLink(Frozen):
    url: str
    name: str
    size: int = Field(description="In bytes.")


class Shown(Frozen):
    """The reply that Slack or Feishu would get, in the order of these fields. All text is plain."""

    language: Language
    headline: str
    lines: tuple[str, ...]
    chart: ChartLink | None
    table: Table | None
    code: str | None
    sections: tuple["Shown", ...]
    footer: str
    buttons: tuple[Button, ...]
    file: FileLink | None

    @classmethod
    def of(cls, reply: Reply, attached: list[Attachment]) -> Self:
        """Adds to `attached` what its links need stored."""
        chart = file = None
        if reply.chart:
            attached.append(Attachment(reply.chart.model_dump_json().encode()))
            chart = ChartLink(url=f"/v1/charts/{attached[-1].id}", alt=reply.chart.alt)
        if reply.file:
            attached.append(Attachment(reply.file.content, reply.file.name))
            file = FileLink(url=f"/v1/files/{attached[-1].id}", name=reply.file.name, size=len(reply.file.content))
        linked = {"chart": chart, "file": file, "sections": tuple(cls.of(part, attached) for part in reply.sections)}
        return cls(**{name: getattr(reply, name) for name in cls.model_fields} | linked)


class Answered(Counted):
    """`rows` are raw values for programs, and `reply` is the same answer for people."""

    id: str = Field(description="The turn's id in the audit log.")
    reply: Shown


class NewChat(Chat):
    greeting: Shown | None = None


class PastTurn(Frozen):
    """From the audit log, which masks personal details and keeps no figures."""

    id: str
    at: datetime
    question: str
    status: Status
    route: Route
    plan: Plan | None


class History(Chat):
    turns: list[PastTurn] = Field(description="The latest 100, oldest first.")


class Problem(Frozen):
    detail: str
