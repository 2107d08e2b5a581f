"""Real Postgres (with pgvector), Redis, MySQL and MinIO on loopback, installed from conda-forge on first use."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from uuid import uuid4

from filelock import FileLock
from platformdirs import user_cache_path

PACKAGES = {
    "servers": ["postgresql 18.*", "pgvector", "redis-server 8.*"],
    "mysql": ["mysql-server", "mysql-client"],
    "minio": ["minio-server"],
}
IS_ROOT = os.geteuid() == 0
# Postgres refuses to run as root, and `nobody` cannot read root's home.
CACHE = Path("/var/cache/threadcount-tests") if IS_ROOT else user_cache_path("threadcount-tests")


@cache
def programs(group: str = "servers") -> Path:
    CACHE.mkdir(parents=True, exist_ok=True)
    prefix = CACHE / group
    with FileLock(CACHE / f"{group}.lock"):
        if not (prefix / "installed").exists():
            with ThreadPoolExecutor() as thread:  # the caller may be inside an event loop
                thread.submit(asyncio.run, _install(prefix, PACKAGES[group])).result()
            (prefix / "installed").touch()
    return prefix / "bin"


async def _install(prefix, packages):
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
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


class MySQL(Server):
    user = "nobody" if IS_ROOT else None

    def __init__(self):
        super().__init__()
        tools, password = programs("mysql"), uuid4().hex
        (self.folder / "first.sql").write_text(f"alter user root@localhost identified by '{password}';")
        if self.user:
            shutil.chown(self.folder, self.user)
        server = [tools / "mysqld", "--no-defaults", f"--datadir={self.folder}/data", "--skip-log-bin"]
        subprocess.run([*server, "--initialize-insecure"], user=self.user, check=True, capture_output=True)
        self.command = [*server, "--bind-address=127.0.0.1", f"--port={self.port}", "--mysqlx=off"]
        self.command += [f"--socket={self.folder}/socket", f"--init-file={self.folder}/first.sql"]
        self._client = [tools / "mysql", "--no-defaults", "-h127.0.0.1", f"-P{self.port}", "-uroot", f"-p{password}"]
        self.probe = [*self._client, "-e", "select 1"]
        self.url = f"mysql://root:{password}@127.0.0.1:{self.port}/mysql"

    def load_zones(self, *zones):
        tools = programs("mysql")
        for zone in zones:
            rules = subprocess.check_output([tools / "mysql_tzinfo_to_sql", f"/usr/share/zoneinfo/{zone}", zone])
            subprocess.run([*self._client, "mysql"], input=rules, check=True, capture_output=True)


def _probe_http(url):
    return [
        sys.executable,
        "-S",
        "-c",
        f"import urllib.request as r; r.build_opener(r.ProxyHandler({{}})).open({url!r})",
    ]


class ClickHouse(Server):
    def __init__(self):
        super().__init__()
        password = uuid4().hex
        self.command = [
            sys.executable,
            "-P",
            Path(__file__).parent / "emulators/clickhouse.py",
            str(self.port),
            password,
        ]
        self.probe = _probe_http(f"http://127.0.0.1:{self.port}/ping")
        self.url = f"clickhouse://default:{password}@127.0.0.1:{self.port}/default"


class MinIO(Server):
    def __init__(self):
        super().__init__()
        secret, address = uuid4().hex, f"127.0.0.1:{self.port}"
        settings = ["MINIO_ROOT_USER=tester", f"MINIO_ROOT_PASSWORD={secret}", "MINIO_BROWSER=off", "MINIO_UPDATE=off"]
        self.command = ["env", f"HOME={self.folder}", *settings, programs("minio") / "minio", "server", "data"]
        self.command += ["--address", address]
        self.probe = _probe_http(f"http://{address}/minio/health/cluster")
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://{address}",
            "AWS_ACCESS_KEY_ID": "tester",
            "AWS_SECRET_ACCESS_KEY": secret,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
