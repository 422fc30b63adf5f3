"""Large tables, in memory that costs nothing until it is touched."""

import mmap
from contextlib import suppress
from typing import Any

import numpy as np

from playout.errors import PlayoutError

MEGABYTE = 2**20
LARGE_PAGE = 2 * MEGABYTE
DEFAULT_MEMORY = 256
"""Megabytes for a search, where the spec gives none."""


def reserve(size: int, *, small_start: bool = False) -> memoryview:
    """Zeroed bytes, which start on a page.

    Where the system has large pages they spare a table most address lookups. With `small_start`
    the first is left out, so that a table that stays small never pays for one.
    """
    try:
        memory = mmap.mmap(-1, size + LARGE_PAGE, access=mmap.ACCESS_COPY)
    except OSError:
        message = f"There is no room for {size // MEGABYTE:,} MB; lower `memory`."
        raise PlayoutError(message) from None
    start = -np.frombuffer(memory, np.uint8).ctypes.data % LARGE_PAGE
    skipped = min(size, LARGE_PAGE) if small_start else 0
    with suppress(AttributeError, OSError, ValueError):
        memory.madvise(mmap.MADV_HUGEPAGE, start + skipped, size - skipped)
    return memoryview(memory)[start : start + size]


def zeros(kind: np.dtype[Any], count: int, *, small_start: bool = False) -> Any:
    return np.frombuffer(reserve(count * kind.itemsize, small_start=small_start), kind)
