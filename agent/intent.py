"""What a message or a button asks the bot to do. Intents are stored with cards, so they are plain JSON."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from agent.frozen import Frozen
from agent.phrase import Phrase
from agent.plan import Plan, Ref

Show = Literal["answer", "table", "sql", "csv", "xlsx"]
Topic = Literal["help", "freshness", "definition", "note", "joins", "lineage", "impact"]


class Query(Frozen):
    kind: Literal["query"] = "query"
    plan: Plan
    show: Show = "answer"
    chart: str | None = None  # a kind of chart that was asked for
    confirmed: bool = False  # the asker accepted its cost


class RawSql(Frozen):
    kind: Literal["sql"] = "sql"
    sql: str
    show: Show = "answer"
    confirmed: bool = False


class Analyse(Frozen):
    kind: Literal["analyse"] = "analyse"
    method: Literal["why", "report", "forecast", "anomalies", "segments", "retention"]
    plan: Plan
    premise: Literal["rose", "fell"] | None = None
    horizon: int | None = None  # steps of the plan's time axis
    subject: Ref | None = None  # who is segmented or retained
    show: Literal["answer", "csv", "xlsx"] = "answer"


class Describe(Frozen):
    """A question about the model, which needs no figures."""

    kind: Literal["describe"] = "describe"
    topic: Topic
    about: tuple[str, ...] = ()  # `metric:NAME`, `table:NAME`, `dimension:TABLE.NAME`, `segment:NAME`, `note:NAME`


class Command(Frozen):
    """Something to do that is no question: subscribe, set a preference, vote. Its name picks the handler."""

    kind: Literal["command"] = "command"
    name: str
    args: dict[str, JsonValue] = Field(default_factory=dict)


class Reword(Frozen):
    """A question to read afresh, with what the asker has settled about its unclear words."""

    kind: Literal["reword"] = "reword"
    text: str
    settled: dict[str, str] = Field(default_factory=dict)  # a word, to the id of the meaning picked for it


Intent = Annotated[Query | RawSql | Analyse | Describe | Command | Reword, Field(discriminator="kind")]


@dataclass(frozen=True)
class Option:
    label: Phrase
    intent: Intent
    words: tuple[str, ...] = ()  # what a person might type to pick it


@dataclass(frozen=True)
class Understood:
    intent: Intent
    notes: tuple[Phrase, ...] = ()  # what was assumed or corrected, for the answer to show


@dataclass(frozen=True)
class Unsure:
    """The bot asks if it has options, and otherwise declines."""

    reason: Phrase
    options: tuple[Option, ...] = ()
    unknown: tuple[str, ...] = ()  # words with no place; only with these is a language model tried
    chatter: bool = False  # nothing in the message concerns the data


Reading = Understood | Unsure
