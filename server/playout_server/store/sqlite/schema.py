"""Opening the SQLite database, and bringing it up to date."""

import os
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

from playout.errors import PlayoutError
from playout.files import PRIVATE_MODE
from playout_server.store.sqlite.integrity import DamageError, is_damage
from playout_server.store.sqlite.migrations import MIGRATIONS

APPLICATION_ID = int.from_bytes(b"PLAY")


def connect(path: Path, mode: str = "rwc") -> sqlite3.Connection:
    # With its slashes escaped too, `\\nas\share` is a path rather than a host, which is refused.
    address = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    # Each write has a statement for every number of rows.
    database = sqlite3.connect(
        address, uri=True, isolation_level=None, check_same_thread=False, cached_statements=512
    )
    database.text_factory = partial(str, encoding="utf-8", errors="replace")
    # On macOS, a plain fsync leaves the data in the drive's cache.
    database.execute("PRAGMA fullfsync = ON")
    return database


def version_of(path: Path) -> int:
    """The schema version of a database that this release can use. The file is left as it was."""
    if not path.exists():
        return 0
    # Closing a writable connection would fold in a leftover WAL; a read-only one would leave one.
    mode = "ro" if path.with_name(f"{path.name}-wal").exists() else "rw"
    with closing(connect(path, mode)) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (tables,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if tables and application != APPLICATION_ID:
        raise PlayoutError(f"{path} is not a Playout database.", "bad_database")
    if version > len(MIGRATIONS):
        message = (
            f"{path} was written by a newer Playout (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade Playout, or choose another data folder."
        )
        raise PlayoutError(message, "newer_database")
    return int(version)


def open_database(path: Path) -> sqlite3.Connection:
    try:
        version = version_of(path)
        _make_private(path)
        database = connect(path)
        try:
            _prepare(database, version)
        except sqlite3.Error:
            database.close()
            raise
    except sqlite3.Error as error:
        cause = DamageError(path, error) if is_damage(error) else f"Cannot open {path}: {error}."
        raise PlayoutError(str(cause), "bad_database") from None
    return database


def _make_private(path: Path) -> None:
    """Also a file that was put in place by hand. SQLite gives its logs the same mode."""
    path.touch(PRIVATE_MODE)
    with suppress(PermissionError):  # It is another user's, or its disk has no modes.
        path.chmod(PRIVATE_MODE)


def _prepare(database: sqlite3.Connection, version: int) -> None:
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("PRAGMA secure_delete = ON")  # A deleted player leaves no name behind.
    for number, step in enumerate(MIGRATIONS[version:], start=version + 1):
        database.executescript(f"BEGIN IMMEDIATE; {step if isinstance(step, str) else ''}")
        if callable(step):
            step(database)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {number}")
        database.commit()
