"""How fast questions are read beside many stored values: python -m benchmarks.reading [--values N]

The demo company's model gets that many invented customer names, half in each language. The questions are those of
tests/suites/demo, and others that name a customer in full, in part, with a slip, or one who is not stored.
Times are of the processor, and each question counts with the best of three readings.
"""

import argparse
import gc
import json
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path

from agent.calendar import Calendar
from agent.demo import DEMO_MODEL
from agent.semantic.load import load_model
from agent.semantic.model import Model
from agent.understand import grammar
from agent.understand.context import Context
from agent.understand.lexicon import Lexicon

ROUNDS = Path(__file__).parents[1] / "tests" / "suites" / "demo"
SYLLABLES = [
    onset + vowel
    for onset in ["b", "br", "c", "d", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "st", "t", "v", "w", "z"]
    for vowel in "aeiou"
]
TRADES = ("Trading", "Foods", "Holdings", "Supply", "Partners", "Works")
CHARACTERS = "安邦宝博昌诚达德鼎丰福广海恒宏华嘉捷金锦凯康科利联隆茂美鹏瑞润盛顺泰腾天通伟祥鑫信兴旭亚永源远泽正卓"


def invent_names(count: int, chance: random.Random) -> list[str]:
    names: dict[str, None] = {}
    while len(names) < count:
        words = ("".join(chance.choices(SYLLABLES, k=size)).title() for size in (3, 4))
        chinese = "".join(chance.choices(CHARACTERS, k=4)) + chance.choice(("商贸", "科技", "实业"))
        names[chinese if len(names) % 2 else f"{' '.join(words)} {chance.choice(TRADES)}"] = None
    return list(names)


def list_questions(names: list[str], chance: random.Random) -> dict[str, list[str]]:
    english, chinese = chance.sample(names[::2], 20), chance.sample(names[1::2], 20)
    lines = [line for path in sorted(ROUNDS.glob("round*.jsonl")) for line in path.read_text().splitlines()]
    return {
        "suite": [json.loads(line)["turns"][0] for line in lines],
        "whole name": [f"revenue from {name} last month" for name in english]
        + [f"{name}上月销售额" for name in chinese],
        "part of a name": [f"orders for {name.split()[1]} this year" for name in english],
        "slip": [f"revenue from {name[:3]}{name[4:]} last month" for name in english],
        "not stored": [f"revenue from Qu{name.split()[0].lower()} Industries" for name in english],
    }


def best_ms(call: Callable[[], object], tries: int = 3) -> float:
    times = []
    for _ in range(tries):
        began = time.process_time()
        call()
        times.append((time.process_time() - began) * 1000)
    return min(times)


def weigh_mb(model: Model, values: Mapping[str, list[str]]) -> float:
    tracemalloc.start()
    lexicon = Lexicon(model, values)
    lexicon.speller.correct("warmed")
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / 1e6


def measure(count: int) -> dict[str, object]:
    model, chance = load_model(DEMO_MODEL), random.Random(7)
    names = invent_names(count, chance)
    values = {found.ref: list(found.values) for table in model.tables.values() for found in table.dimensions.values()}
    values["customers.name"] = names
    began = time.process_time()
    context = Context(model, Lexicon(model, values), Calendar(datetime(2026, 12, 16, 12)), "en")
    figures: dict[str, object] = {"values": count, "build_s": round(time.process_time() - began, 2)}
    gc.collect()
    for kind, questions in list_questions(names, chance).items():
        times = sorted(best_ms(partial(grammar.read, text, context)) for text in questions)
        figures[kind] = {"median_ms": round(statistics.median(times), 2), "worst_ms": round(times[-1], 2)}
    return figures | {"index_mb": round(weigh_mb(model, values), 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--values", type=int, default=100_000)
    print(json.dumps(measure(parser.parse_args().values), indent=2))


if __name__ == "__main__":
    main()
