"""One question's way through the cache, the language model and the check, to an answer or a question back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import structlog

from agent.intent import Command, Option, Query, RawSql, Reading, Reword, Understood, Unsure
from agent.llm import ModelFailed, Tab
from agent.phrase import Phrase, say
from agent.planner.briefing import Briefing
from agent.planner.cache import PlanCache, guess_key, key_of
from agent.planner.candidates import Candidate, Candidates
from agent.planner.glosses import AGREED, Guess, Unaccounted, is_distinct, reword
from agent.planner.judge import Rejected, judge
from agent.planner.question import Question
from agent.planner.reply import REPLY_SCHEMA, Reply, read_reply
from agent.planner.sql_writer import SqlWriter
from agent.turn import Scope
from agent.understand.draft import MOST_OPTIONS, Unclear
from agent.understand.text import normalise

if TYPE_CHECKING:
    from agent.planner.planner import Planner

log = structlog.get_logger()


@dataclass(frozen=True)
class Consultation:
    planner: "Planner"
    briefing: Briefing
    question: Question
    unsure: Unsure
    scope: Scope
    tab: Tab

    @cached_property
    def cache(self) -> PlanCache:
        return PlanCache(self.planner.database)

    @cached_property
    def key(self) -> str:
        return key_of(self.question, self.scope)

    async def run(self) -> Reading:
        try:
            with suppress(Rejected):  # its dates, or a value that it names, may have gone stale
                if kept := await self.cache.get(self.key):
                    return await self._follow(kept)
            messages = await self.briefing.for_plan(self.question)
            reply = read_reply(await self.planner.llm.complete(messages, self.tab, REPLY_SCHEMA))
            if reply is None:
                raise Rejected("not JSON")
            return await self._follow(reply.model_copy(update={"sql": None}))
        except Unclear as unclear:
            return unclear.unsure
        except Unaccounted:
            return self.unsure
        except Rejected as rejected:
            log.info("the model's reply was rejected", faults=rejected.args)
            return self.unsure
        except ModelFailed as failure:
            return replace(self.unsure, reason=say(f"planner.{failure.cause}", reason=self.unsure.reason))

    async def _follow(self, reply: Reply) -> Reading:
        match reply.kind:
            case "plan":
                return await self._answer(reply)
            case "sql":
                return await self._answer_by_sql(reply)
            case "clarify":
                return self._offer_choices(reply)
        missing = (reply.missing or "").strip()
        typed = [tag.text for tag in self.question.unknown if normalise(tag.text) in normalise(missing)]
        return self._give_up(say("planner.unmodelled", words=typed) if typed else self.unsure.reason)

    async def _answer(self, reply: Reply) -> Reading:
        verdict = judge(reply, self.question, self.unsure.unknown)
        query = verdict.understood.intent
        assert isinstance(query, Query)
        await self._keep(reply, query, verdict.guesses)
        if doubts := await self._find_doubts(verdict.guesses):
            settled = {**self.question.context.settled, **{AGREED + it.words: it.means for it in doubts}}
            yes = Option(
                say("planner.yes", plan=query.plan), Reword(text=self.question.text, settled=settled), ("yes", "是")
            )
            asks = [
                say("planner.does_mean" if it.means else "planner.may_leave", words=it.words, means=it.means)
                for it in doubts
            ]
            others = (it for it in self.unsure.options if it.intent != query)
            return replace(self.unsure, reason=say("planner.confirm", asks=asks), options=(yes, *others), chatter=False)
        for guess in verdict.guesses:
            await self._learn(guess)
        return verdict.understood

    async def _answer_by_sql(self, reply: Reply) -> Reading:
        reworded = reword(self.question, reply.terms or (), self.unsure.unknown)
        plain, sql = reworded.question, reply.sql
        writer = SqlWriter(self.planner.llm, self.briefing, self.scope, self.tab)
        try:
            if plain.last or plain.tags.mentions("mine"):  # SQL cannot be checked against the thread or the asker
                raise Rejected("no safe SQL")
            if not sql or await writer.complain(sql, plain):
                sql, repaired = await writer.write(plain)
                if repaired:
                    await self._suggest(Candidate(words=self.question.text, sql=sql))
        except Rejected:
            return self._give_up(say("planner.unsafe"))
        query = RawSql(sql=sql)
        await self._keep(reply.model_copy(update={"sql": sql}), query, reworded.guesses)
        notes = tuple(guess.phrase for guess in reworded.guesses)
        swapped = any(
            is_distinct(tag) and f"{normalise(tag.text)}(" not in sql.lower() for tag in self.question.unknown
        )
        if self.planner.trusted and not swapped:
            return Understood(query, notes)
        reason = say("planner.confirm_sql", words=self.unsure.unknown)
        return self._give_up(reason, Option(say("planner.run_sql"), query, ("yes", "是")))

    def _offer_choices(self, reply: Reply) -> Unsure:
        """Each is the question in known words, which is read afresh when picked."""
        options = {}
        for choice in reply.choices or ():
            reworded = reword(self.question, [*(reply.terms or ()), choice][::-1], self.unsure.unknown)
            if reworded.guesses and not reworded.question.unknown:
                text = reworded.question.text
                options[text] = Option(
                    say("planner.choice", text=text), Reword(text=text, settled=dict(self.question.context.settled))
                )
        if not options:
            raise Rejected("no choices")
        reason = say("understand.ambiguous", word=self.unsure.unknown)
        return replace(self.unsure, reason=reason, options=tuple(options.values())[:MOST_OPTIONS], chatter=False)

    def _give_up(self, reason: Phrase, *first: Option) -> Unsure:
        if self.unsure.chatter and not first:
            return self.unsure
        metric = next((meaning.name for tag in self.question.tags for meaning in tag.meant("metric")), None)
        handoff = Option(say("handoff.offer"), Command(name="handoff", args={"metric": metric}))
        return replace(self.unsure, reason=reason, options=(*first, *self.unsure.options, handoff), chatter=False)

    async def _find_doubts(self, guesses: Sequence[Guess]) -> list[Guess]:
        """No check can tell whether an unknown word means a known one. Only the asker can."""
        settled = self.question.context.settled
        doubts = [it for it in guesses if not (it.harmless or (self.planner.trusted and not it.bold))]
        doubts = [it for it in doubts if settled.get(AGREED + it.words) != it.means]
        earlier = await self.cache.agreed(self.tab.user or "", [guess_key(it, self.scope) for it in doubts])
        return [it for it in doubts if guess_key(it, self.scope) not in earlier]

    async def _learn(self, guess: Guess) -> None:
        confirmed = self.question.context.settled.get(AGREED + guess.words) == guess.means
        if confirmed and (guess.means or not guess.bold):
            await self.cache.agree(self.tab.user or "", guess_key(guess, self.scope))
        tags = Question.of(guess.means, self.question.context).tags
        meanings = (
            self.question.draft.likeliest(tags[0].meant("metric segment table dimension value"))
            if len(tags) == 1
            else []
        )
        if len(meanings) == 1:
            kind, value = meanings[0].kind, meanings[0].value
            asset = f"{'dimension' if kind == 'value' else kind}:{meanings[0].name}"
            await self._suggest(Candidate(words=guess.words, asset=asset, value=None if value is None else str(value)))

    async def _suggest(self, candidate: Candidate) -> None:
        await Candidates(self.planner.database).add(candidate, self.scope.edition.model)

    async def _keep(self, reply: Reply, intent: Query | RawSql, guesses: Sequence[Guess]) -> None:
        await self.cache.put(self.key, reply, self.question, intent, (guess_key(it, self.scope) for it in guesses))
