"""A training folder is for one command at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from playout.errors import PlayoutError
from playout_clients.progress import note


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "train.lock", timeout=0):
            yield
    except Timeout:
        raise PlayoutError(f"Another `playout train` is at work in {folder}.") from None
    except OSError as error:
        raise PlayoutError(f"Cannot use {error.filename or folder}: {error.strerror}.") from None
    except KeyboardInterrupt:
        note("Stopped. The same command resumes.")
        raise
