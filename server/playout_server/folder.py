"""A server's hold on its data folder."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from playout.errors import PlayoutError
from playout.folders import DataFolder, read_secret

LOCK_SECONDS = 0.5
"""Commands hold the lock for a moment to see whether a server runs."""


@contextmanager
def occupy(data: DataFolder) -> Iterator[None]:
    lock = FileLock(data.lock, thread_local=False)
    try:
        data.path.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=LOCK_SECONDS)
    except Timeout:
        message = f"Another Playout server is already running on {data.path}."
        raise PlayoutError(message, "folder_in_use") from None
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise PlayoutError(f"Cannot keep data in {data.path}: {cause}.", "bad_folder") from None
    try:
        data.address.unlink(missing_ok=True)
        yield
    finally:
        data.address.unlink(missing_ok=True)
        lock.release()


def house_secret(data: DataFolder) -> str:
    """Made at first start."""
    path = data.house_secret
    if not (path.exists() and read_secret(path)):
        path.parent.mkdir(exist_ok=True)
        write_whole(path, secrets.token_urlsafe(32), mode=0o600)
    return read_secret(path)


def write_whole(path: Path, text: str, mode: int = 0o644) -> None:
    """A reader sees all of the text or none."""
    draft = path.with_name(f"{path.name}.new")
    try:
        draft.touch(mode)
        draft.write_text(text)
        draft.replace(path)
    except OSError as error:
        raise PlayoutError(f"Cannot write {path}: {error.strerror}.", "bad_folder") from None
