"""All that a language model may know for one reader: their view of the model, less any personal data."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from agent.access.conceal import conceal
from agent.access.restrict import restrict
from agent.compiler.schema import Schema
from agent.guardrails.check_sql import Checked, check_sql
from agent.llm import Endpoint, Message
from agent.planner import catalogue, prompts
from agent.planner.question import Question
from agent.retrieval.retriever import Retriever
from agent.semantic.lineage import assets
from agent.semantic.model import Example, Model
from agent.store.database import Database
from agent.turn import Scope


class Briefing:
    def __init__(self, scope: Scope, embedder: Endpoint | None, database: Database | None) -> None:
        edition, rights = scope.edition, scope.rights
        self.model: Model = restrict(edition.model, replace(rights, pii=False)) if rights.pii else scope.view.model
        self._hidden = conceal(edition.model, rights.hide, pii=False)
        self._dialect = edition.warehouse.dialect
        self._whole = catalogue.fits_whole(self.model)
        self.retriever = Retriever(self.model, embedder, database, whole=self._whole)

    async def for_plan(self, question: Question) -> list[Message]:
        shown, examples = await self.look_up(question)
        lines = prompts.ask_for_plan(question, self.model, examples)
        return prompts.write_messages("plan", catalogue.write_terms(self.model, shown), lines, whole=self._whole)

    async def for_sql(self, question: Question, complaint: str = "") -> list[Message]:
        """With a complaint about an earlier query, the names in it are looked up as well."""
        shown, examples = await self.look_up(
            Question.of(f"{question.text}. {complaint}", question.context) if complaint else question
        )
        columns = await asyncio.to_thread(catalogue.write_columns, self.model, self._with_parents(shown), self._hidden)
        lines = prompts.ask_for_sql(question, self.model, examples, self._dialect)
        return prompts.write_messages("sql", columns, lines, whole=self._whole)

    def check(self, sql: str, schema: Schema, now: datetime) -> Checked:
        return check_sql(sql, schema, self._hidden, now)

    async def look_up(self, question: Question) -> tuple[Collection[str], list[Example]]:
        found = await self.retriever.find(question.text, question.tags, question.last)
        return assets(self.model) if self._whole else catalogue.pick(found.ids, self.model), found.examples

    def _with_parents(self, shown: Collection[str]) -> set[str]:
        """SQL must spell out the joins that a plan leaves to the compiler."""
        tables = (table for table in self.model.tables.values() if f"table:{table.name}" in shown)
        return {*shown, *(f"table:{join.to}" for table in tables for join in table.joins.values())}
