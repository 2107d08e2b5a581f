"""Real Postgres (with pgvector) and Redis on loopback, installed from conda-forge on first use."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from uuid import uuid4

from filelock import FileLock
from platformdirs import user_cache_path

PACKAGES = ["postgresql 18.*", "pgvector", "redis-server 8.*"]
IS_ROOT = os.geteuid() == 0
# Postgres refuses to run as root, and `nobody` cannot read root's home.
CACHE = Path("/var/cache/threadcount-tests") if IS_ROOT else user_cache_path("threadcount-tests")


@cache
def programs() -> Path:
    CACHE.mkdir(parents=True, exist_ok=True)
    prefix = CACHE / "servers"
    with FileLock(CACHE / "install.lock"):
        if not (prefix / "installed").exists():
            with ThreadPoolExecutor() as thread:  # the caller may be inside an event loop
                thread.submit(asyncio.run, _install(prefix)).result()
            (prefix / "installed").touch()
    return prefix / "bin"


async def _install(prefix):
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], PACKAGES, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=prefix, show_progress=False)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """A child process with a folder and a port of its own. It can be stopped and started again."""

    user = None
    stop_signal = signal.SIGTERM
    command: list
    probe: list

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="threadcount-", dir="/tmp"))
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(self.command, cwd=self.folder, user=self.user, stdout=output, stderr=output)
        deadline = time.monotonic() + 60
        while subprocess.run(self.probe, capture_output=True).returncode:
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{self.command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.02)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Server):
    user = "nobody" if IS_ROOT else None
    stop_signal = signal.SIGINT  # does not wait for clients to leave

    def __init__(self, *, fsync=False):
        super().__init__()
        password, data = uuid4().hex, self.folder / "data"
        (self.folder / "password").write_text(password)
        if self.user:
            shutil.chown(self.folder, self.user)
        initdb = [programs() / "initdb", data, "--username=postgres", "--pwfile=password", "--auth=password"]
        initdb += ["--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)
        address = ["-h", "127.0.0.1", "-p", str(self.port)]
        self.command = [programs() / "postgres", "-D", data, *address, "-k", "", "-c", f"fsync={fsync}"]
        self.probe = [programs() / "pg_isready", *address, "-U", "postgres"]
        self.url = f"postgresql://postgres:{password}@127.0.0.1:{self.port}/postgres"


class Redis(Server):
    def __init__(self):
        super().__init__()
        self.command = [programs() / "redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.probe = [programs() / "redis-cli", "-p", str(self.port), "ping"]
        self.url = f"redis://127.0.0.1:{self.port}"
