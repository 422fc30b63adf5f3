"""Telling damaged data from sound, and saying what to do about it."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from pydantic_core import from_json

from playout.errors import PlayoutError
from playout.protocol.frames import read_server_message
from playout_server.store.database import Finished
from playout_server.store.errors import StorageError
from playout_server.store.sqlite.packing import FRAME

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


def is_frame(stored: bytes) -> bool:
    try:
        return read_server_message(stored) is not None
    except PlayoutError:
        return False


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
    ("events", FRAME, is_frame),
    ("results", "snapshot", is_frame),
    ("tournaments", "frame", is_json),
    ("reviews", "frame", is_frame),
]


def find_damage(database: sqlite3.Connection, progress: Progress) -> str | None:
    """SQLite checks its pages and indexes, but not what the records hold."""
    progress("pages checked", 0, 1)
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        return str(verdict).splitlines()[-1]
    for table, column, is_sound in RECORDS:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone():
            continue  # An earlier release wrote this database.
        (total,) = database.execute(f"SELECT count(*) FROM {table}").fetchone()
        rows = database.execute(f"SELECT rowid, CAST({column} AS BLOB) FROM {table}")
        for done, (number, record) in enumerate(rows):
            if done % ROWS_PER_REPORT == 0:
                progress(f"{table} checked", done, total)
            if not is_sound(record):
                return f"{table} row {number} cannot be read"
    return None
