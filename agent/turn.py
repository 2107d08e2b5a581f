"""One thing said to the bot, and what it is answered under."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from agent.access.audience import Audience
from agent.access.rights import Rights
from agent.calendar import Calendar
from agent.edition import Edition, View
from agent.frozen import Language
from agent.guardrails.cost import check_cost
from agent.intent import Intent
from agent.person import Person
from agent.plan import Plan
from agent.result import Result
from agent.understand.context import Context

Words = Callable[[object], str]  # puts a Phrase, or anything that one may hold, into the reader's language


@dataclass(frozen=True)
class Turn:
    chat_id: str
    asker: Person
    now: datetime
    text: str = ""
    intent: Intent | None = None  # from a button or a program, in place of text
    language: Language | None = None  # None: as the text, the thread or the asker suggests
    settled: Mapping[str, str] = field(default_factory=dict)  # what the asker always means by an ambiguous word
    audience: Audience | None = None  # None: the asker alone
    overheard: bool = False  # said in one of the bot's threads, perhaps to someone else
    lapses: bool = False  # an unthreaded chat, which forgets its last plan when left idle
    seed: Plan | None = None  # replaces the thread's last plan
    checkpoint: str | None = None  # where the chat's last turn ended; None: wherever the saver left it
    asked_at: str | None = None  # the checkpoint of the question that `intent` answers


@dataclass(frozen=True)
class Scope:
    """One person's rights over one version of the model, at one moment."""

    edition: Edition
    rights: Rights
    view: View
    context: Context
    words: Words

    @property
    def calendar(self) -> Calendar:
        return self.context.calendar

    async def run(self, plan: Plan) -> Result:
        """For queries that the bot makes of its own accord, which nobody can be asked to confirm."""
        compiled = await self.view.runner.compile(plan, self.calendar)
        await check_cost(compiled.sql, self.edition)
        return await self.view.runner.execute(compiled)
