"""Room for nodes, in a bounded pool.

The pool has two halves. New nodes go into the active one. When it is full the halves swap, which
takes no time: simulations copy what they pass through from the old half to the new, and whatever
none has touched by the next swap is written over. So the tree forgets the lines that it has
stopped visiting, but never their totals, which are in the parent.
"""

from ctypes import Structure, c_bool, c_int64

from playout_bots.jit.instructions import atomic_add
from playout_bots.jit.native import inline, jit
from playout_bots.search.tree import EXACT, NONE, NOTES, Tree


class Allocator(Structure):
    _fields_ = [
        ("low", c_int64),  # the bounds of the active half
        ("high", c_int64),
        ("salt", c_int64),  # a new one for each half empties the table of transpositions
        ("pause", c_bool),  # asks every thread to return
        ("padding", c_int64 * 8),  # keeps the one busy field out of the others' cache line
        ("used", c_int64),  # the next free node; past `high` once the half is full
        ("more_padding", c_int64 * 8),
    ]


@inline
def is_active(tree: Tree, index: int) -> bool:
    return bool(tree.allocator.low <= index < tree.allocator.high)


@inline
def allocate(tree: Tree, count: int) -> int:
    """The first of so many new nodes. In a full half it is NONE, and the threads pause."""
    allocator = tree.allocator
    if tree.settings.threaded:
        first: int = atomic_add(allocator, "used", count)
    else:
        first = allocator.used
        allocator.used += count
    if first + count <= allocator.high:
        return first
    allocator.pause = True
    return NONE


@jit
def copy_nodes(tree: Tree, source: int, target: int, count: int) -> None:
    """From the old half to the active one."""
    seats = tree.settings.result_seats
    for offset in range(count):
        old, new = source + offset, target + offset
        tree.nodes[new] = tree.nodes[old]
        node = tree.nodes[new]
        if is_active(tree, node.first_child):
            node.first_child = NONE  # They were there two swaps ago, and are being written over.
        for note in range(NOTES * tree.settings.own_backup):
            tree.notes[new][note] = tree.notes[old][note]
        if node.proof == EXACT:
            for seat in range(seats):
                tree.results[new * seats + seat] = tree.results[old * seats + seat]
