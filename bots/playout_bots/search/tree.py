"""The tree: one array of nodes, in which the children of each lie side by side."""

from ctypes import Structure, c_bool, c_double, c_float, c_int8, c_int32, c_int64, c_uint16
from typing import Any, NamedTuple

from playout_bots.jit.native import Array, inline
from playout_bots.kernels.trial import MAX_MOVES

NONE, ROOT = 0, 1

VALUE_SCALE = 2**22
"""A score of 1. Sums of scores are whole numbers, which threads can add to in one step."""

UNEXPANDED, TERMINAL = -2, -3
"""A node's `turn` before its moves are listed, and where the game has ended."""

UNPROVEN, LOSS, DRAW, WIN, EXACT = range(5)
"""A node's `proof`: a plain result for the first seat, or `EXACT` for scores in `Tree.results`."""

MAX_PLIES = 2**16 - 1
NOTES = 4


class Node(Structure):
    """A move, and the position that it leads to. 32 bytes.

    Its *owner* is the seat that made the move or, after a chance event, the last seat that moved.
    """

    _fields_ = [
        ("visits", c_int64),  # counted on the way down: a running simulation is a virtual loss
        ("value_sum", c_int64),  # of its owner's scores, times VALUE_SCALE
        ("first_child", c_int32),  # or NONE
        ("prior", c_float),  # the move's probability, by chance or by the evaluator
        ("move", c_uint16),
        ("child_count", c_uint16),
        ("turn", c_int8),  # the seat to move, CHANCE, UNEXPANDED or TERMINAL
        ("proof", c_int8),
        ("plies", c_uint16),  # to the end of the game: proven, or else the best that is known
    ]


class RootState(Structure):
    """What holds for one root, besides its node."""

    _fields_ = [
        ("lowest_score", c_double),
        ("highest_score", c_double),
        ("score_range", c_double),  # what an adaptive c is multiplied by
        ("stale_priors", c_bool),  # it is reused, and has the priors that it got further down
        ("considered", c_int8 * MAX_MOVES),  # Gumbel: the moves that are still in the running
    ]


class Tree(NamedTuple):
    """All that the threads of a search share."""

    nodes: Array
    root_state: Any
    settings: Any
    results: Array
    """For `extensions.solver`."""
    table: Array
    """For `extensions.transpositions`."""
    allocator: Any
    """For `runtime.allocation`."""
    selection_cache: Array
    """For `runtime.selection_cache`."""
    notes: Array
    """`NOTES` numbers for each node, if the policy has a backup of its own. Otherwise one row."""
    policy: Any
    """Its class decides, while compiling, whose functions `policies.door` calls."""


@inline
def children_of(node: Node) -> range:
    first = max(node.first_child, 0)  # Spares each look at a child the test for a negative index.
    return range(first, first + node.child_count)


@inline
def mean_value(node: Node) -> float:
    """Q, for the node's owner."""
    return float(node.value_sum / (float(node.visits) * VALUE_SCALE))


@inline
def mean_so_far(node: Node) -> float:
    """Q of a node on the path, without the virtual loss of the simulation that is asking."""
    return node.value_sum / (float(node.visits - 1) * VALUE_SCALE) if node.visits > 1 else 0.5


@inline
def scaled(score: float) -> int:
    return int(score * VALUE_SCALE + 0.5)
