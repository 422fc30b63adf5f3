"""One thread's share of a search."""

import hashlib
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from playout_bots.jit.background import Background
from playout_bots.jit.cache import compiled
from playout_bots.kernels.kernel import Kernel
from playout_bots.kernels.trial import Trial, record_of
from playout_bots.search.path import SearchPath
from playout_bots.search.phases import ALL_PHASES, drive
from playout_bots.search.runtime.node_pool import NodePool
from playout_bots.search.tree import ROOT

BATCH_SECONDS = 0.005
"""Compiled code comes back to Python about this often, to look at the clock."""
MAX_BATCH = 16_384


def seed_from(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


class Worker:
    def __init__(self, pool: NodePool, kernel: Kernel) -> None:
        self.pool, self.kernel = pool, kernel
        self.path, self.trial = SearchPath(), Trial()
        self.paths = [self.path]
        self._records = record_of(self.path), record_of(self.trial)
        self.board: Any = None
        self.batch = 1
        self.thread = Background()
        self._drive: Callable[..., int] = drive
        self._arguments: tuple[Any, ...] = ()
        self._shape: object = None

    def load(self, position: Any, owner: int, seed: tuple[object, ...]) -> None:
        """Starts on a new root, which sums the scores of the seat `owner`."""
        for path in self.paths:
            path.nodes[0], path.owners[0] = ROOT, owner
            path.new_nodes = path.deepest = path.line_length = 0
            path.line_score = -1
        self.trial.rng = seed_from(*seed)
        self.batch = 1
        self.board = self.kernel.load(position)
        if not self.kernel.compiled:
            self._arguments = (self.pool.tree, self.path, self.board, self.trial)
            return
        self._arguments = (self.pool.compiled_tree, self._records[0], self.board, self._records[1])
        if (shape := _shape(self.board)) != self._shape:
            self._shape = shape
            title = f"the {self.kernel.kind} search for {position.id}"
            self._drive = compiled(drive, *self._arguments, 1, ALL_PHASES, title=title)

    def run(self, count: int, phases: int = ALL_PHASES) -> int:
        """Runs up to `count` simulations, or some phases of one, and returns how many."""
        return self._drive(*self._arguments, count, phases)

    def run_batch(self, count: int, deadline: float) -> int:
        """`run`, and then sizes the next batch by how long this one took."""
        started = time.perf_counter()
        done = self.run(count)
        now = time.perf_counter()
        wanted = min(BATCH_SECONDS, (deadline - now) / 2)
        fitting = int(done * wanted / max(now - started, 1e-9))
        self.batch = max(1, min(fitting, 8 * self.batch, MAX_BATCH))
        return done


def _shape(part: object) -> object:
    """All that compiled code assumes of a board. It is far quicker to find than Numba's type."""
    if isinstance(part, tuple):
        return type(part), [_shape(inner) for inner in part]
    if isinstance(part, np.ndarray):
        return part.dtype, part.ndim, part.flags.c_contiguous
    return part.dtype if isinstance(part, np.generic) else type(part)
