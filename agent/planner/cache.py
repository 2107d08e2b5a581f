"""Replies that passed the check, kept as they came. Each use resolves their dates and checks them again."""

import json
from collections.abc import Collection, Iterable
from datetime import datetime

from sqlalchemy import select

from agent.intent import Query, RawSql
from agent.llm import fingerprint
from agent.planner.glosses import AGREED, Guess
from agent.planner.question import Question
from agent.planner.reply import Reply
from agent.store.database import Database
from agent.store.schema import utc_now
from agent.store.tables.planner import agreed, planned
from agent.turn import Scope
from agent.understand.text import split


def key_of(question: Question, scope: Scope) -> str:
    """The same words, rights, model and thread. Nothing merely similar shares a key."""
    rights, context = scope.rights, question.context
    rows = sorted((ref, sorted(map(repr, values))) for ref, values in rights.rows)
    picks = {word: meaning for word, meaning in context.settled.items() if not word.startswith(AGREED)}
    last = question.last and question.last.model_dump(mode="json")
    words = split(question.text)
    return fingerprint(
        [words, scope.edition.model.digest, rows, sorted(rights.hide), rights.pii, last, context.domain, picks]
    )


def _outcome(intent: Query | RawSql) -> str:
    return fingerprint(intent.plan.model_dump(mode="json") if isinstance(intent, Query) else intent.sql)


def guess_key(guess: Guess, scope: Scope) -> str:
    return fingerprint([scope.edition.model.name, split(guess.words), split(guess.means)])


class PlanCache:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, key: str) -> Reply | None:
        rows = await self._database.fetch(select(planned.c.reply).where(planned.c.key == key))
        return Reply.model_validate_json(rows[0].reply) if rows else None

    async def put(
        self, key: str, reply: Reply, question: Question, intent: Query | RawSql, guesses: Iterable[str]
    ) -> None:
        row = {
            "key": key,
            "reply": reply.model_dump_json(),
            "question": None if question.last else question.text.replace("\0", " "),
            "outcome": _outcome(intent),
            "guesses": json.dumps(list(guesses)),
            "used_at": utc_now(),
        }
        await self._database.execute(self._database.upsert(planned, **row))

    async def questions_for(self, intent: Query | RawSql) -> list[str]:
        rows = await self._database.fetch(select(planned.c.question).where(planned.c.outcome == _outcome(intent)))
        return [row.question for row in rows if row.question]

    async def evict(self, intent: Query | RawSql) -> None:
        """With the readings that it rested on, which are then asked about again."""
        gone = planned.delete().where(planned.c.outcome == _outcome(intent)).returning(planned.c.guesses)
        async with self._database.begin() as connection:
            guesses = [guess for row in await connection.execute(gone) for guess in json.loads(row.guesses)]
            await connection.execute(agreed.delete().where(agreed.c.guess.in_(guesses)))

    async def agree(self, asker: str, guess: str) -> None:
        await self._database.execute(self._database.insert_new(agreed, guess=guess, asker=asker))

    async def agreed(self, asker: str, guesses: Collection[str]) -> set[str]:
        query = select(agreed.c.guess).where(agreed.c.asker == asker, agreed.c.guess.in_(guesses))
        return {row.guess for row in await self._database.fetch(query)} if guesses else set()


async def prune(database: Database, before: datetime) -> None:
    await database.execute(planned.delete().where(planned.c.used_at < before))
