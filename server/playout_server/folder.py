"""A server's hold on its data folder."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from playout.client.tokens import write_secret
from playout.errors import PlayoutError
from playout.files import write_text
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
    if not (secret := saved_secret(data)):
        keep_secret(data, secret := secrets.token_urlsafe(32))
    return secret


def saved_secret(data: DataFolder) -> str:
    try:
        return read_secret(data.house_secret) if data.house_secret.exists() else ""
    except PlayoutError as error:
        advice = "Or delete it, and the server makes a new house secret."
        raise PlayoutError(f"{error} {advice}", error.code) from None


def keep_secret(data: DataFolder, secret: str) -> None:
    with _writing(data.house_secret):
        write_secret(data.house_secret, secret)


def publish_address(data: DataFolder, url: str) -> None:
    with _writing(data.address):
        write_text(data.address, url)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PlayoutError(f"Cannot write {path}: {error.strerror}.", "bad_folder") from None
