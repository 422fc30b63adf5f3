"""Files that one running program has to itself."""

import hashlib
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def claim_file(folder: Path, key: str, suffix: str) -> Iterator[Path]:
    """The file for `key`. While one program holds it, the next gets a second one, and so on."""
    stem = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for slot in itertools.count():
        lock = FileLock(folder / f"{stem}-{slot}.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        try:
            yield folder / f"{stem}-{slot}{suffix}"
        finally:
            lock.release()
        return
