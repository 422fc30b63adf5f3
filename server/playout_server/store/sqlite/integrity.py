"""Telling damaged data from sound, and saying what to do about it."""

import logging
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from pydantic_core import from_json

from playout_server.store.database import Finished
from playout_server.store.errors import StorageError
from playout_server.store.event_log import entries_query, entry_of, is_frame
from playout_server.store.packing import PACKED

log = logging.getLogger(__name__)

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and how much there is."""

DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
ROWS_PER_REPORT = 1000


class DamageError(StorageError):
    def __init__(self, path: Path, damage: object) -> None:
        advice = "Stop any server on it, and bring back a sound backup with `playout restore`."
        super().__init__(f"{path} is damaged ({damage}). {advice}")


def is_damage(error: Exception) -> bool:
    """The low byte of an extended result code is the primary one."""
    return (getattr(error, "sqlite_errorcode", 0) & 0xFF) in DAMAGE_CODES


def is_json(stored: bytes) -> bool:
    try:
        return isinstance(from_json(stored), dict)
    except ValueError:
        return False


@lru_cache(maxsize=1024)
def report_once(path: Path, damage: str) -> None:
    log.error("%s", DamageError(path, damage))


def sound_results(path: Path, rows: Iterable[tuple[int, bytes]]) -> Iterator[Finished]:
    """One damaged result must not take a whole list with it."""
    for place, snapshot in rows:
        if is_frame(snapshot):
            yield Finished(place, snapshot)
        else:
            report_once(path, f"results row {place} cannot be read, and is left out")


RECORDS = [
    ("matches", "terms", is_json),
    ("results", "snapshot", is_frame),
    ("tournaments", "frame", is_json),
    ("reviews", "frame", is_frame),
]
EARLIER_EVENTS = """CREATE TEMP VIEW events AS SELECT *, NULL AS at FROM main.events;
    CREATE TEMP VIEW searches AS SELECT NULL AS cursor, NULL AS stats"""


def find_damage(database: sqlite3.Connection, progress: Progress) -> str | None:
    """SQLite checks its pages and indexes, but not what the records hold. Any release's will do."""
    progress("pages checked", 0, 1)
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        return str(verdict).splitlines()[-1]
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if "searches" not in tables:
        database.executescript(EARLIER_EVENTS)
    events = database.execute(entries_query("CAST({} AS BLOB)").replace("$", "?"), (PACKED,))
    checks = {"events": ((entry.cursor, is_frame(entry.frame)) for entry in map(entry_of, events))}
    for table, column, is_sound in RECORDS:
        if table in tables:
            checks[table] = _checked(database, table, column, is_sound)
    for table, verdicts in checks.items():
        (total,) = database.execute(f"SELECT count(*) FROM {table}").fetchone()
        for done, (number, sound) in enumerate(verdicts):
            if done % ROWS_PER_REPORT == 0:
                progress(f"{table} checked", done, total)
            if not sound:
                return f"{table} row {number} cannot be read"
    return None


def _checked(
    database: sqlite3.Connection, table: str, column: str, is_sound: Callable[[bytes], bool]
) -> Generator[tuple[int, bool], None, None]:
    for number, record in database.execute(f"SELECT rowid, CAST({column} AS BLOB) FROM {table}"):
        yield number, is_sound(record)
