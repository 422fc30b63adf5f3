"""A large table that is worked out once, and then shared by all processes through a file."""

import hashlib
import mmap
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from playout.files import written_whole
from playout_bots.jit.cache import alone, cache_folder, fingerprint, progress, require_permission
from playout_bots.jit.memory import zeros

CHECKSUM_BYTES = 64
"""Room for it at the file's start, which leaves the table on a cache line."""


def kept_record(kind: np.dtype[Any], fill: Callable[[Any], None], title: str) -> Any:
    """A record that `fill` has filled. It is made anew when the sources of `fill` change."""
    name, sources = fill.__module__.rpartition(".")[2], fingerprint([fill])
    version = hashlib.sha256(b"".join(sources) or secrets.token_bytes()).hexdigest()[:32]
    path = cache_folder().with_name("tables") / f"{name}-{version}.table"
    if (table := _read(path, kind)) is None:
        require_permission(title)
        with progress(f"Solving {title}, once"), alone(path):
            if (table := _read(path, kind)) is None:
                table = zeros(kind, 1)
                fill(table[0])
                _write(path, table, f"{name}-*")
    return table[0]


def _read(path: Path, kind: np.dtype[Any]) -> Any:
    """None if the file is missing or damaged."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        if file.read(CHECKSUM_BYTES) == _padded(hashlib.file_digest(file, "sha256").digest()):
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
            return np.frombuffer(mapped, kind, 1, CHECKSUM_BYTES)
    return None


def _write(path: Path, table: Any, versions: str) -> None:
    content = table.view(np.uint8)
    with suppress(OSError):
        others = path.parent.glob(f"{versions}{path.suffix}")
        for old in sorted(others, key=lambda other: other.stat().st_mtime)[:-1]:
            old.unlink()  # The newest stays, since a second install may be using it.
        with written_whole(path) as file:
            file.write(_padded(hashlib.sha256(content).digest()))
            file.write(content)


def _padded(checksum: bytes) -> bytes:
    return checksum.ljust(CHECKSUM_BYTES, b"\0")
