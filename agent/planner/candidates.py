"""What use has suggested for the model. Nothing here changes an answer until a steward approves it."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, select

from agent.frozen import Frozen
from agent.llm import fingerprint
from agent.phrase import Phrase, Stored, say
from agent.plan import Plan
from agent.semantic.lineage import assets
from agent.semantic.model import Model
from agent.store.database import Database
from agent.store.tables.planner import candidates
from agent.understand.text import split


class Candidate(Frozen):
    """A synonym, for an asset or one of its values, or else an example with its plan or SQL."""

    words: str
    asset: str | None = None  # its id
    value: str | None = None
    plan: Plan | None = None
    sql: str | None = None

    def describe(self, model: Model) -> Phrase:
        if self.asset is None:
            return say("review.example", words=self.words, answer=self.plan or self.sql)
        name = self.asset.partition(":")[2]
        term = assets(model).get(self.asset, name) if self.value is None else Stored(name, self.value)
        return say("review.synonym", words=self.words, term=term)


@dataclass(frozen=True)
class Waiting:
    id: str
    candidate: Candidate
    uses: int


class Candidates:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, candidate: Candidate, model: Model) -> None:
        """One that was rejected stays rejected."""
        insert = self._database.insert(candidates).values(
            id=_id_of(candidate, model), model=model.name, body=candidate.model_dump_json()
        )
        await self._database.execute(
            insert.on_conflict_do_update(index_elements=["id"], set_={"uses": candidates.c.uses + 1})
        )

    async def withdraw(self, candidate: Candidate, model: Model) -> None:
        unsettled = (candidates.c.id == _id_of(candidate, model), candidates.c.status == "open")
        await self._database.execute(candidates.delete().where(*unsettled))

    async def waiting(self, model: Model, *conditions: ColumnElement[bool]) -> list[Waiting]:
        """The most used first."""
        query = select(candidates).where(candidates.c.model == model.name, candidates.c.status == "open", *conditions)
        rows = await self._database.fetch(query.order_by(candidates.c.uses.desc(), candidates.c.created_at))
        return [Waiting(row.id, Candidate.model_validate_json(row.body), row.uses) for row in rows]

    async def find(self, model: Model, key: str) -> Waiting | None:
        return next(iter(await self.waiting(model, candidates.c.id == key)), None)

    async def settle(self, key: str, status: Literal["approved", "rejected"]) -> None:
        await self._database.execute(candidates.update().where(candidates.c.id == key).values(status=status))


def _id_of(candidate: Candidate, model: Model) -> str:
    return fingerprint([model.name, candidate.model_dump(mode="json") | {"words": split(candidate.words)}])[:10]
