"""Runs a piece of work in a process of its own, under a cap on memory and time."""

import asyncio
import gc
import multiprocessing
import os
import resource
import tempfile
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, process_time

import psutil

from bot.settings import Settings
from bot.telemetry.logs import configure_logs

MEMORY_CAP = 2 * 10**9
SECONDS_CAP = 180

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["benchmarks.scale.growth", "benchmarks.scale.limits"])


@dataclass
class Meter:
    """Its figures are those of the `with meter.running()` block alone."""

    folder: Path
    seconds: float = 0
    cpu_seconds: float = 0
    megabytes: float = 0  # the most that the process grew by

    def settings(self, **given):
        return Settings(_env_file=None, home=self.folder / "home", log_level="ERROR", **given)

    @contextmanager
    def running(self):
        process, done = psutil.Process(), threading.Event()
        before = process.memory_info().rss

        def watch():
            while not done.wait(0.01):
                self.megabytes = max(self.megabytes, (process.memory_info().rss - before) / 1e6)

        threading.Thread(target=watch).start()
        gc.freeze()
        wall, cpu = perf_counter(), process_time()
        try:
            yield
        finally:
            self.seconds, self.cpu_seconds = perf_counter() - wall, process_time() - cpu
            done.set()


def run_capped(work, *arguments):
    """What `await work(meter, *arguments)` returns."""
    with _processes.Pool(1) as pool:
        return pool.apply_async(_run, (work, arguments)).get(SECONDS_CAP)


def _run(work, arguments):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # DuckDB takes this for a prompt, and would draw progress bars
    with tempfile.TemporaryDirectory() as scratch:
        meter = Meter(Path(scratch))
        configure_logs(meter.settings())
        return asyncio.run(work(meter, *arguments))
