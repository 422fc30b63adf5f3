"""A real PostgreSQL on loopback."""

import contextlib
import itertools
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil

from support.broker import free_port
from support.commands import wait_for
from support.programs import require

AS_USER = {"user": "nobody"} if os.geteuid() == 0 else {}
"""It refuses to run as root."""


class Postgres:
    """It keeps its port across restarts."""

    def __init__(self, folder):
        self.folder, self.port, self.process = folder, free_port(), None
        self._numbers = itertools.count(1)
        if AS_USER:
            shutil.chown(folder, **AS_USER)
        options = ["-U", "playout", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        self._run("initdb", "-D", folder / "data", *options, **AS_USER)

    def url(self, name="postgres"):
        return f"postgresql://playout@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"site{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)

    def sql(self, statement, url=None):
        return self._run("psql", "-XAtc", statement, url or self.url()).stdout.strip()

    def dump(self, url):
        """But for notices, which are dropped within minutes."""
        dump = self._run("pg_dump", "-a", "-T", "notices", "-T", "presence", url).stdout
        return dump.encode() + b"".join(map(bytes.fromhex, re.findall(r"\\x([0-9a-f]+)", dump)))

    def start(self):
        options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-F"]
        with (self.folder / "log").open("a") as log:
            command = [require("postgres"), "-D", self.folder / "data", *options]
            self.process = subprocess.Popen(command, stderr=log, cwd=self.folder, **AS_USER)
        wait_for(self._is_ready)
        return self

    def processes(self):
        leader = psutil.Process(self.process.pid)
        return [leader, *leader.children()]

    def freeze(self):
        for process in self.processes():
            process.suspend()

    def thaw(self):
        for process in self.processes():
            process.resume()

    def kill(self):
        if self.process.poll() is None:
            psutil.Process(self.process.pid).suspend()
            for process in reversed(self.processes()):
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def _is_ready(self):
        if self.process.poll() is not None:  # What was killed still held the shared memory.
            return self.start()
        return subprocess.run([require("pg_isready"), "-qd", self.url()]).returncode == 0

    def _run(self, program, *arguments, **options):
        command = [require(program), *arguments]
        done = subprocess.run(command, capture_output=True, text=True, cwd=self.folder, **options)
        assert done.returncode == 0, done.stderr
        return done


@contextlib.contextmanager
def running_postgres():
    """Its folder is not pytest's, which another user cannot enter."""
    with tempfile.TemporaryDirectory(prefix="playout-postgres-") as folder:
        postgres = Postgres(Path(folder)).start()
        try:
            yield postgres
        finally:
            postgres.process.send_signal(signal.SIGQUIT)
            postgres.process.wait()
