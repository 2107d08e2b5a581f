"""From a cold process to an answer, with no setting but the home folder."""

import asyncio
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from time import monotonic

from agent.demo import DEMO_MODEL
from benchmarks.fleet.rig import WorkerProcess
from benchmarks.latency.interfaces import COMMAND, require

QUESTION = "revenue by region last month"
RUNS = 3


def clean_environ(**settings):
    environ = {name: value for name, value in os.environ.items() if not name.startswith("THREADCOUNT_")}
    return environ | {f"THREADCOUNT_{name.upper()}": str(value) for name, value in settings.items()}


async def measure_startup(folder: Path) -> dict[str, float]:
    """Seconds. It runs a copy of the source, so that the checkout's own bytecode, or lack of it, has no part."""
    source = folder / "source"
    for package in ("agent", "bot", "charts", DEMO_MODEL.name):
        shutil.copytree(DEMO_MODEL.parent / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    environ = clean_environ(home=folder / "cold", api_token="t" * 32)
    environ |= {"PYTHONPATH": str(source), "PYTHONDONTWRITEBYTECODE": "1"}

    def ask():
        began = monotonic()
        shown = subprocess.check_output([COMMAND, "ask", QUESTION], env=environ, cwd=folder, text=True)
        require("chart.png" in shown, QUESTION, shown)
        return monotonic() - began

    seconds = {"ask_first_ever_s": ask(), "ask_no_bytecode_s": statistics.median(ask() for _ in range(RUNS))}
    await asyncio.to_thread(subprocess.run, [sys.executable, "-m", "compileall", "-q", source], check=True)
    seconds["ask_s"] = statistics.median(ask() for _ in range(RUNS))
    began, worker = monotonic(), WorkerProcess(environ, folder / "cold.log")
    try:
        await worker.ready()
        return seconds | {"serve_ready_s": monotonic() - began}
    finally:
        worker.kill()
