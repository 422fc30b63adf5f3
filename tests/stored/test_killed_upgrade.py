"""A database of release 0.1 whose upgrade is killed, again and again."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from playout_server.store.sqlite import open_store

UPGRADE = """
import os, pathlib, sys
from playout_server.store.sqlite import migrations, schema

compact, matches = migrations._compact, []

def compact_then_die(database, match):
    compact(database, match)
    matches.append(match)
    if len(matches) == 3:
        os.kill(os.getpid(), 9)

migrations._compact, migrations.MATCHES_A_COMMIT = compact_then_die, 2
schema.open_database(pathlib.Path(sys.argv[1]))
"""


async def test_nothing_is_lost_and_each_try_gets_further(tmp_path):
    path = Path(shutil.copy(Path(__file__).parent / "0.1/playout.sqlite3", tmp_path))
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT id, frame FROM events JOIN matches ON number = match ORDER BY match, seq"
        before = database.execute(query).fetchall()
    matches = list(dict(before))
    command = [sys.executable, "-c", UPGRADE, path]
    endings = [subprocess.call(command) for _ in range((len(matches) + 1) // 2)]  # noqa: ASYNC221
    assert (set(endings[:-1]), endings[-1]) == ({-signal.SIGKILL}, 0)
    async with open_store(path) as store:
        logs = [await store.log.entries(match) for match in matches]
        assert await store.database.value("SELECT count(*) FROM searches")
    assert [(entry.match, entry.frame.decode()) for log in logs for entry in log] == before
