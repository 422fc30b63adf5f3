"""A real PostgreSQL and a real Mosquitto on loopback, to be killed and started again."""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

AS_USER: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}
"""PostgreSQL refuses to run as root."""
POSTGRES = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
SEARCH_PATH = os.pathsep.join([*POSTGRES, os.environ.get("PATH", ""), "/usr/games", "/usr/sbin"])


def program(name: str) -> str:
    if found := shutil.which(name, path=SEARCH_PATH):
        return found
    raise SystemExit(f"This needs {name}.")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Postgres:
    """It keeps its port across restarts."""

    process: psutil.Popen

    def __init__(self, folder: Path, flags: tuple[str, ...]) -> None:
        self._folder = folder
        self._port = free_port()
        self._flags = ["-p", str(self._port), "-h", "127.0.0.1", "-k", "", *flags]
        self._numbers = itertools.count(1)
        if AS_USER:
            shutil.chown(folder, **AS_USER)
        options = ["-U", "playout", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        self.run("initdb", "-D", "data", *options, **AS_USER)

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://playout@127.0.0.1:{self._port}/{name}"

    def new_database(self) -> str:
        name = f"site{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)

    def sql(self, statement: str, url: str | None = None) -> str:
        return self.run("psql", "-XAtc", statement, url or self.url()).strip()

    def run(self, name: str, *arguments: str, **options: Any) -> str:
        command = [program(name), *arguments]
        return str(subprocess.check_output(command, text=True, cwd=self._folder, **options))

    def start(self) -> None:
        """It fails at once for as long as what was killed still holds the shared memory."""
        command = [program("postgres"), "-D", "data", *self._flags]
        deadline = time.monotonic() + 120
        with (self._folder / "log").open("a") as log:
            while time.monotonic() < deadline:
                self.process = psutil.Popen(command, stderr=log, cwd=self._folder, **AS_USER)
                while self.process.poll() is None:
                    if subprocess.call([program("pg_isready"), "-qd", self.url()]) == 0:
                        return
                    time.sleep(0.05)
        raise RuntimeError(f"PostgreSQL did not start: {(self._folder / 'log').read_text()}")

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children()]

    def signal_all(self, number: int) -> None:
        self.process.suspend()  # So that it starts no new process meanwhile.
        for process in reversed(self.processes()):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def kill(self) -> None:
        self.signal_all(signal.SIGKILL)
        self.process.wait()


@contextlib.contextmanager
def running_postgres(*flags: str) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="playout-postgres-") as folder:
        postgres = Postgres(Path(folder), flags)
        postgres.start()
        try:
            yield postgres
        finally:
            if postgres.process.poll() is None:
                postgres.process.send_signal(signal.SIGQUIT)
                postgres.process.wait()


@contextlib.contextmanager
def mosquitto(folder: Path, port: int) -> Iterator[None]:
    """Runs the broker, and ends it with SIGKILL."""
    settings = folder / "mosquitto.conf"
    lines = [f"listener {port} 127.0.0.1", "allow_anonymous true", "max_queued_messages 0"]
    settings.write_text("\n".join([*lines, "set_tcp_nodelay true"]))
    with subprocess.Popen(
        [program("mosquitto"), "-c", settings], stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield
        finally:
            process.kill()
