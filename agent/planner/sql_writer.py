"""Raw SQL for what no plan can say: one draft, and repairs while they make progress."""

from dataclasses import dataclass

from agent.guardrails.errors import BadSql
from agent.intent import RawSql
from agent.llm import LanguageModel, Tab, read_json
from agent.nodes.raw_sql import guard_sql
from agent.planner.briefing import Briefing
from agent.planner.check.sql import find_complaints
from agent.planner.judge import Rejected
from agent.planner.prompts import as_json
from agent.planner.question import Question
from agent.planner.reply import SQL_SCHEMA
from agent.state import Trace
from agent.turn import Scope

MAX_REPAIRS = 2


@dataclass(frozen=True)
class SqlWriter:
    llm: LanguageModel
    briefing: Briefing
    scope: Scope
    tab: Tab

    async def write(self, question: Question) -> tuple[str, bool]:
        """The query, and whether it took a repair. Raises Rejected."""
        failed: dict[str, str] = {}  # each query, and what was wrong with it
        complaint = ""
        for _ in range(1 + MAX_REPAIRS):
            messages = await self.briefing.for_sql(question, complaint)
            for sql, said in failed.items():
                messages += [
                    {"role": "assistant", "content": as_json({"sql": sql})},
                    {"role": "user", "content": f"Refused: {said}"},
                ]
            written = (read_json(await self.llm.complete(messages, self.tab, SQL_SCHEMA)) or {}).get("sql")
            if not (written and isinstance(written, str)) or written in failed:
                break
            complaint = await self.complain(written, question)
            if not complaint:
                return written, bool(failed)
            if complaint in failed.values():
                break
            failed[written] = complaint
        raise Rejected("no safe SQL")

    async def complain(self, sql: str, question: Question) -> str:
        """Empty for a query that passes. The guardrails are those of a reader who may see no personal data."""
        try:
            reads = self.briefing.check(sql, await self.scope.view.runner.schema(), self.scope.calendar.now).reads
            await guard_sql(RawSql(sql=sql, confirmed=True), self.scope, Trace())  # its cost is confirmed as it runs
        except BadSql as error:
            return self.scope.words(error.unsure.reason)
        return " ".join(find_complaints(sql, self.scope.edition.warehouse.dialect, reads, question))
