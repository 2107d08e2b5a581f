"""The record that every turn leaves. It holds no figure or row, and what was typed is masked."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import Field
from sqlalchemy import ColumnElement, Executable, select

from agent.answer import Route, Status
from agent.frozen import Frozen, Language
from agent.intent import Analyse, Intent, Query
from agent.person import Person
from agent.plan import Plan
from agent.store.database import Database
from agent.store.tables.audit import audit, votes


class Record(Frozen):
    id: str
    at: datetime
    now: datetime  # the clock that its dates were read by, which can be fixed
    chat_id: str
    channel: str | None = None  # None when the asker alone was listening
    asker: Person
    language: Language = "en"

    question: str = ""  # empty for a button, a plan or SQL
    chosen: bool = False  # the intent is an option that was clicked or named
    follows: Plan | None = None  # the thread's plan before this turn
    intent: Intent | None = None
    masked: bool = False  # something was taken out, so it cannot be replayed

    status: Status
    route: Route = "none"
    reason: str | None = None  # the wording key of why it was not answered
    unknown: tuple[str, ...] = ()  # words that had no place
    private: bool = False  # moved to a direct message
    restricted: bool = False  # under row limits
    sql: str | None = None
    checks: tuple[str, ...] = ()  # the guardrails that it passed at run time
    rows: int | None = None
    model_version: str
    model_digest: str

    ms: float
    timings: dict[str, float] = Field(default_factory=dict)  # milliseconds by node
    model_calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float = 0

    votes: dict[str, bool] = Field(default_factory=dict)  # whether it helped, by voter; filled in on reading

    @property
    def plan(self) -> Plan | None:
        return self.intent.plan if isinstance(self.intent, Query | Analyse) else None


_REPEATED = ("id", "at", "chat_id", "status", "route", "model_calls", "cost", "ms")


def save(record: Record) -> Executable:
    repeated = {name: getattr(record, name) for name in _REPEATED}
    return audit.insert().values(**repeated, asker=record.asker.id, body=record.model_dump_json())


async def read_records(database: Database, *conditions: ColumnElement[bool], limit: int = 1000) -> Sequence[Record]:
    """The newest first. Conditions are on the `audit` table."""
    newest = select(audit.c.id, audit.c.at, audit.c.body).where(*conditions).order_by(audit.c.at.desc()).limit(limit)
    turn = newest.subquery().c
    voted = select(turn.id, turn.body, votes.c.voter, votes.c.helpful).outerjoin(votes, votes.c.turn == turn.id)
    records: dict[str, Record] = {}
    for row in await database.fetch(voted.order_by(turn.at.desc())):
        if row.id not in records:
            records[row.id] = Record.model_validate_json(row.body)
        if row.voter is not None:
            records[row.id].votes[row.voter] = row.helpful
    return list(records.values())
