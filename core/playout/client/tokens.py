"""The tokens that let a client be the same player next time."""

import hashlib
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


class TokenFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> str | None:
        return (self._path.read_text().strip() or None) if self._path.exists() else None

    def write(self, token: str) -> None:
        draft = self._path.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(token)
        draft.replace(self._path)


@contextmanager
def claim_token(folder: Path, server: str, name: str) -> Iterator[TokenFile]:
    """The token file for a name on a server.

    Programs that run at once under one name each get their own, so they are different players.
    """
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = hashlib.sha256(f"{server}\n{name}".encode(errors="replace")).hexdigest()[:24]
    for slot in itertools.count():
        lock = FileLock(folder / f"{stem}-{slot}.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        try:
            yield TokenFile(folder / f"{stem}-{slot}.token")
        finally:
            lock.release()
        return
