"""What becomes of a language model's plans: python -m benchmarks.planner.weak_model SHARED_FOLDER REPLIES_FILE

The model is the one in THREADCOUNT_LLM_*. Replies are kept in the file, and a question found there is not asked again.
A plan is bad if it is malformed, if its rows differ from the right plan's, or if the question has no answer.
"""

import argparse
import asyncio
import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

from agent.graph import FAILURES
from agent.intent import Query, Unsure
from agent.llm import Tab
from agent.plan import Plan
from agent.planner.briefing import Briefing
from agent.planner.judge import Rejected, judge
from agent.planner.question import Question
from agent.planner.reply import REPLY_SCHEMA, Reply, read_reply
from agent.planner.shorthand import expand
from agent.state import Trace
from agent.turn import Scope
from agent.understand import grammar
from agent.understand.draft import Unclear
from benchmarks.planner.long_tail import QUESTIONS
from benchmarks.planner.northwind import open_northwind
from bot.language_model import open_language_model
from bot.settings import Settings


async def is_right(plan: Plan, gold: Plan | None, scope: Scope) -> bool:
    with suppress(*FAILURES):
        return gold is not None and (await scope.run(plan)).rows == (await scope.run(gold)).rows
    return False


async def grade(reply: Reply | None, question: Question, unsure: Unsure, scope: Scope) -> str:
    if reply and reply.kind != "plan":
        return f"no plan: {reply.kind}"
    gold, written = QUESTIONS[question.text], "bad"
    with suppress(ValueError):
        written = "good" if reply and await is_right(expand(reply.plan or {}, question), gold, scope) else "bad"
    try:
        verdict = judge(reply or Reply(kind="plan"), question, unsure.unknown)
        assert isinstance(verdict.understood.intent, Query)
        await scope.run(plan := verdict.understood.intent.plan)
    except (Rejected, Unclear, *FAILURES):
        return f"{written} plan: rejected"
    outcome = "right" if await is_right(plan, gold, scope) else "wrong"
    if all(guess.harmless for guess in verdict.guesses):
        return f"{written} plan: answered {outcome}"
    always = any(guess.bold for guess in verdict.guesses)
    return f"{written} plan: {outcome} reading put to the asker" + ("" if always else " (answered if trusted)")


async def measure(shared: Path, replies: dict[str, str], kept: Path) -> None:
    llm, outcomes = open_language_model(Settings()), Counter[str]()
    async with open_northwind(shared) as scope:
        briefing = Briefing(scope, None, None)
        for text in QUESTIONS:
            unsure = grammar.read(text, scope.context)
            if not (isinstance(unsure, Unsure) and unsure.unknown):
                outcomes["settled by the grammar"] += 1
                continue
            question = Question.of(text, scope.context)
            if text not in replies:
                replies[text] = await llm.complete(await briefing.for_plan(question), Tab(Trace()), REPLY_SCHEMA)
                await asyncio.to_thread(kept.write_text, json.dumps(replies, ensure_ascii=False, indent=1))
            outcomes[outcome := await grade(read_reply(replies[text]), question, unsure, scope)] += 1
            print(f"{outcome:60} {text}", flush=True)
    print(json.dumps(dict(sorted(outcomes.items())), indent=1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("replies", type=Path)
    args = parser.parse_args()
    asyncio.run(
        measure(args.shared, json.loads(args.replies.read_text()) if args.replies.exists() else {}, args.replies)
    )
