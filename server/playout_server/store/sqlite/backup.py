"""Checked copies of a database, which a server may be writing to."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from playout.errors import PlayoutError
from playout.files import expand_home, replacing
from playout.folders import DataFolder
from playout_server.folder import occupy
from playout_server.store.sqlite.integrity import DamageError, Progress, find_damage, is_damage
from playout_server.store.sqlite.schema import connect, version_of

DATABASE_SUFFIXES = (".sqlite3", ".sqlite", ".db")
PAGES_AT_ONCE = 4096


def _no_progress(*_: object) -> None:
    pass


def back_up(
    data: DataFolder, target: Path, replace: bool = False, progress: Progress = _no_progress
) -> Path:
    """Copies to a file with a database's suffix, or else into a data folder. Returns the file."""
    _require_data("back up", data.database, _file_for(target))
    with drafting_backup(target, replace, progress, data.database) as (copy, draft):
        _copy_pages(data.database, draft, progress)
    return copy


def restore(
    backup: Path, data: DataFolder, replace: bool = False, progress: Progress = _no_progress
) -> None:
    """Makes a backup, which is a file or a folder, the database of a data folder."""
    backup = expand_home(backup).absolute()
    original = DataFolder(backup).database if backup.is_dir() else backup
    _require_data("restore", original, data.database)
    with (
        _explaining("restore", original, data.database),
        _draft(original, data.database, replace, progress) as draft,
    ):
        _copy_pages(original, draft, progress)


@contextmanager
def drafting_backup(
    target: Path, replace: bool, progress: Progress, original: Path | None = None
) -> Iterator[tuple[Path, Path]]:
    """The backup's file, and a draft that takes its place once it is whole and checked."""
    copy = _file_for(target)
    with (
        _explaining("back up", original or copy, copy),
        _draft(original or copy, copy, replace, progress) as draft,
    ):
        yield copy, draft


def _file_for(target: Path) -> Path:
    target = expand_home(target).absolute()
    is_file = target.suffix.lower() in DATABASE_SUFFIXES and not target.is_dir()
    return target if is_file else DataFolder(target).database


def _require_data(verb: str, original: Path, copy: Path) -> None:
    with _explaining(verb, original, copy):
        if not version_of(original):
            raise PlayoutError(f"There is nothing to {verb} in {original}.", "bad_folder")
        if copy.exists() and copy.samefile(original):
            raise PlayoutError("A copy cannot replace the data that it copies.", "bad_folder")


@contextmanager
def _explaining(verb: str, original: Path, copy: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            raise DamageError(original, error) from None
        cause = getattr(error, "strerror", None) or error
        raise PlayoutError(f"Cannot {verb} to {copy}: {cause}.", "storage_failed") from None


@contextmanager
def _draft(original: Path, copy: Path, replace: bool, progress: Progress) -> Iterator[Path]:
    if copy.exists() and not replace:
        raise PlayoutError(f"{copy} exists; add --force to replace it.", "bad_folder")
    # The log of the database that is replaced would be applied to the new one.
    outdated = [copy.with_name(copy.name + suffix) for suffix in ("-wal", "-shm")]
    with ExitStack() as stack:
        if copy == (folder := DataFolder(copy.parent)).database:
            stack.enter_context(occupy(folder))
            outdated.append(folder.mqtt_cursor)
        copy.parent.mkdir(parents=True, exist_ok=True)
        yield (draft := stack.enter_context(replacing(copy, private=True)))
        with closing(connect(draft, "ro")) as written:
            if damage := find_damage(written, progress):
                raise DamageError(original, damage)
        for path in outdated:
            path.unlink(missing_ok=True)


def _copy_pages(original: Path, copy: Path, progress: Progress) -> None:
    with closing(connect(original, "ro")) as source, closing(connect(copy)) as target:
        # This spares the shared memory of a write-ahead log, which a network share may lack.
        target.execute("PRAGMA locking_mode = EXCLUSIVE")
        # Without one read transaction around it, each commit of the server would restart the copy.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchone()
        source.backup(
            target,
            pages=PAGES_AT_ONCE,
            progress=lambda _, left, total: progress("pages copied", total - left, total),
        )
        target.execute("PRAGMA journal_mode = DELETE")
