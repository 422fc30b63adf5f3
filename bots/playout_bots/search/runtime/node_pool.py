"""The memory of a tree, as Python sees it between simulations. `allocation.py` has the scheme."""

from collections.abc import Iterator
from ctypes import c_double, sizeof
from itertools import compress
from typing import Any

import numpy as np

from playout_bots.jit.memory import reserve
from playout_bots.kernels.trial import record_of
from playout_bots.kernels.tuning import Tuning
from playout_bots.search.extensions.transpositions import Entry
from playout_bots.search.policies.loading import USUAL, Policy
from playout_bots.search.runtime.allocation import Allocator, is_active
from playout_bots.search.runtime.selection_cache import CACHE_SLOTS, SelectionCache
from playout_bots.search.settings import Settings
from playout_bots.search.tree import NONE, NOTES, ROOT, UNEXPANDED, Node, RootState, Tree

FIRST_FREE = ROOT + 1
MAX_NODES = 2**31 - 1
TABLE_SHARE = 16
"""One part in this many of the memory finds transpositions."""
SALT_STEP = 0x9E3779B97F4A7C15


def _reserve(kind: Any, count: int) -> Any:
    return (kind * count).from_buffer(reserve(count * sizeof(kind), small_start=True))


def _compiled_view(part: Any) -> Any:
    return (
        np.frombuffer(part, np.dtype(part._type_)) if hasattr(part, "_type_") else record_of(part)
    )


class NodePool:
    def __init__(self, size: int, tuning: Tuning, seats: int, policy: Policy = USUAL) -> None:
        """`size` is in bytes. `seats` is the most that the game may have in play."""
        self.settings = Settings(result_seats=seats if tuning.exact else 0)
        self.settings.own_selection, self.settings.own_backup = policy.selects, policy.backs_up
        self.settings.reads_moves = policy.reads_moves
        self.allocator, self.root_state = Allocator(), RootState()
        entries = size // TABLE_SHARE // sizeof(Entry) if tuning.transpositions else 1
        table = _reserve(Entry, 1 << (entries.bit_length() - 1))
        node_size = sizeof(Node) + self.settings.result_seats * sizeof(c_double)
        node_size += policy.backs_up * NOTES * sizeof(c_double)
        count = min((size - sizeof(table)) // node_size, MAX_NODES)
        self._half = (count - FIRST_FREE) // 2
        self.nodes = _reserve(Node, count)
        self.root: Node = self.nodes[ROOT]
        self.tree = Tree(
            self.nodes,
            self.root_state,
            self.settings,
            _reserve(c_double, max(count * self.settings.result_seats, 1)),
            table,
            self.allocator,
            _reserve(SelectionCache, CACHE_SLOTS),
            _reserve(c_double * NOTES, count if policy.backs_up else 1),
            policy.token,
        )
        self.compiled_tree = Tree._make([*map(_compiled_view, self.tree[:-1]), policy.token])
        """The same memory."""
        self._visits = self.compiled_tree.nodes["visits"]
        self.clear()

    def configure(self, tuning: Tuning, seats: int, threads: int) -> None:
        """For a new root."""
        self.settings.configure(tuning, seats, threads)
        state = self.root_state
        state.lowest_score, state.highest_score, state.score_range = 1, 0, 1

    def clear(self) -> None:
        self.nodes[ROOT] = Node(turn=UNEXPANDED)
        self.forget_root_notes()
        self.swapped = self.root_state.stale_priors = False
        self._activate(FIRST_FREE)

    def forget_root_notes(self) -> None:
        self.compiled_tree.notes[ROOT * self.settings.own_backup] = 0

    @property
    def full(self) -> bool:
        return bool(self.allocator.used > self.allocator.high)

    @property
    def allocated(self) -> int:
        """How many nodes the memory holds, tried or not."""
        active = min(self.allocator.used, self.allocator.high) - self.allocator.low
        return int(1 + active + self.swapped * self._half)

    def swap(self) -> None:
        """Makes room, by starting to write over the older half."""
        if not is_active(self.tree, self.root.first_child):
            self.root.first_child = NONE
        self.swapped = True
        self._activate(self.allocator.high if self.allocator.low == FIRST_FREE else FIRST_FREE)

    def _activate(self, low: int) -> None:
        self.allocator.low = self.allocator.used = low
        self.allocator.high = low + self._half
        self.allocator.salt += SALT_STEP

    def children(self, index: int) -> range:
        """None, if they were never listed or have been written over."""
        node = self.nodes[index]
        first = node.first_child
        old = self.swapped and index != ROOT and not is_active(self.tree, index)
        if first == NONE or (old and is_active(self.tree, first)):
            return range(0)
        return range(first, first + node.child_count)

    def can_keep_children(self, index: int) -> bool:
        """Whether it has some, and they are in the active half or there is room to copy them."""
        children = self.children(index)
        room = self.allocator.used + len(children) <= self.allocator.high
        return bool(children) and (room or is_active(self.tree, children.start))

    def visits(self, children: range) -> list[int]:
        return self._visits[children.start : children.stop].tolist()  # type: ignore[no-any-return]

    def tried(self, index: int) -> Iterator[tuple[int, Node]]:
        """The children that have been visited."""
        children = self.children(index)
        return ((child, self.nodes[child]) for child in compress(children, self.visits(children)))

    def size(self, effort: int = 300) -> int:
        """The visited nodes. Past `effort`, a node's visits stand for the nodes below it."""
        total, waiting = self.root.visits + 1, [(ROOT, self.root.visits + 1)]
        for index, estimate in waiting:
            if effort <= 0:
                break
            children = self.children(index)
            visits = self.visits(children)
            effort -= len(children) + 1
            total += 1 + sum(visits) - estimate
            waiting += [pair for pair in zip(children, visits, strict=True) if pair[1] > 1]
        return int(min(total, self.root.visits + 1, self.allocated))
