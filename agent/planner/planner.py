"""Reads what the grammar could not, with one call to a language model whose reply is checked before it is believed."""

from dataclasses import dataclass, field

from cachetools import LRUCache

from agent.access.mask import mask
from agent.access.rights import Rights
from agent.edition import Edition
from agent.intent import Intent, Query, RawSql, Reading, Unsure
from agent.llm import Endpoint, LanguageModel, Tab
from agent.planner.briefing import Briefing
from agent.planner.cache import PlanCache
from agent.planner.candidates import Candidate, Candidates
from agent.planner.consultation import Consultation
from agent.planner.prose import write_prose
from agent.planner.question import Question
from agent.result import Result
from agent.semantic.model import Model
from agent.store.database import Database
from agent.turn import Scope
from agent.understand.context import Context


@dataclass
class Planner:
    llm: LanguageModel
    database: Database
    embedder: Endpoint | None = None
    trusted: bool = False
    insights: bool = False
    _briefings: LRUCache[tuple[Edition, Rights], Briefing] = field(default_factory=lambda: LRUCache(16))

    async def read(self, text: str, context: Context, unsure: Unsure, scope: Scope, tab: Tab) -> Reading:
        """`unsure` is the grammar's own reply, which stands unless the model does better."""
        question = Question.of(text, context)
        if _is_personal(question):
            return unsure
        return await Consultation(self, self.briefing(scope), question, unsure, scope, tab).run()

    async def comment(self, result: Result, scope: Scope, tab: Tab) -> str | None:
        return await write_prose(result, scope, self.llm, tab) if self.insights else None

    def briefing(self, scope: Scope) -> Briefing:
        key = (scope.edition, scope.rights)
        if key not in self._briefings:
            self._briefings[key] = Briefing(scope, self.embedder, self.database)
        return self._briefings[key]

    async def voted(self, intent: Intent | None, asked: str, helpful: bool, model: Model) -> None:
        """`asked` is empty if the answer came from a button."""
        if not isinstance(intent, Query | RawSql):
            return
        cache, candidates = PlanCache(self.database), Candidates(self.database)
        answer = {"plan": intent.plan} if isinstance(intent, Query) else {"sql": intent.sql}
        for words in await cache.questions_for(intent):
            example = Candidate.model_validate({"words": words, **answer})
            if not helpful:
                await candidates.withdraw(example, model)
            elif asked in ("", words):
                await candidates.add(example, model)
        if not helpful:
            await cache.evict(intent)

    async def close(self) -> None:
        for briefing in self._briefings.values():
            briefing.retriever.close()


def _is_personal(question: Question) -> bool:
    """Beside a personal field, an unknown word may well be someone's name or address."""
    model = question.context.model
    fields = ([model.dimension(it.ref) for it in tag.meant("dimension")] for tag in question.tags)
    return mask(question.text) != question.text or any(found and all(it and it.pii for it in found) for found in fields)
