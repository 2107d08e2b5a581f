"""Prompt sizes, and what retrieval finds on 500 tables: python -m benchmarks.planner.prompts SHARED_FOLDER [--seed N]

Tokens are counted with OpenAI's cl100k_base, over both messages and the reply's JSON schema.
"""

import argparse
import asyncio
import json
import statistics
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from agent.llm import import_litellm
from agent.planner.briefing import Briefing
from agent.planner.question import Question
from agent.planner.reply import REPLY_SCHEMA
from agent.semantic.load import parse_model
from agent.turn import Scope
from agent.understand.lexicon import Lexicon
from benchmarks.planner.large_model import generate
from benchmarks.planner.northwind import open_northwind, read_cases

QUESTIONS = 60  # in each wording


async def count_tokens(briefing: Briefing, question: Question) -> int:
    messages = await briefing.for_plan(question)
    return len(import_litellm().encode(text="".join(it["content"] for it in messages) + json.dumps(REPLY_SCHEMA)))


async def measure_large(scope: Scope, seed: int) -> None:
    text, cases = generate(seed, QUESTIONS)
    model = parse_model({"model.yaml": text})
    context = replace(scope.context, model=model, lexicon=Lexicon(model, {}))
    began = time.process_time()
    briefing = Briefing(replace(scope, view=replace(scope.view, model=model)), None, None)
    await briefing.retriever.ready()
    print(f"{len(model.tables)} tables: indexed in {time.process_time() - began:.2f} s of CPU")
    found, tokens, times = Counter[str](), [], []
    for case in cases:
        question, began = Question.of(case.text, context), time.process_time()
        shown, _ = await briefing.look_up(question)
        times.append(time.process_time() - began)
        found[case.wording] += case.needs <= set(shown)
        tokens.append(await count_tokens(briefing, question))
    print(f"everything found: {found.total()} of {len(cases)}; of {QUESTIONS} each: {dict(found)}")
    print(f"median {statistics.median(tokens):.0f} tokens, most {max(tokens)}")
    print(f"retrieval: median {statistics.median(times) * 1000:.0f} ms of CPU")


async def measure(shared: Path, seed: int) -> None:
    async with open_northwind(shared) as scope:
        briefing = Briefing(scope, None, None)
        tokens = [
            await count_tokens(briefing, Question.of(case["turns"][0], scope.context)) for case in read_cases(shared)
        ]
        print(f"Northwind: median {statistics.median(tokens):.0f} tokens, most {max(tokens)}")
        await measure_large(scope, seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    asyncio.run(measure(args.shared, args.seed))
