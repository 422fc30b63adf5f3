"""The arithmetic that both nets share.

Each side looks at the position: it sums a row for each fact, its own and the other side's, then
clips the sums to between 0 and 1 and squares them. An output is asked for by more facts, such as
those of a move. Their rows are summed too, and multiplied with the two views.
"""

from typing import Any, NamedTuple, TypeAlias

from playout_bots.games.chess.evaluator.nets.features import describe, mirror_of, mirrored
from playout_bots.games.chess.evaluator.nets.reach import Reach, from_across, reach_of
from playout_bots.games.chess.kernel.board import Board, turned
from playout_bots.jit.native import inline
from playout_bots.jit.vectors import (
    Table,
    Vector,
    at_least,
    at_most,
    dot_pair,
    high_product,
    row,
)

INPUT_ONE, HIDDEN_ONE, OUTPUT_ONE = 512, 4096, 256
"""What stands for 1 in the whole numbers of a quantised net."""
QUANTUM = 1 / (HIDDEN_ONE * OUTPUT_ONE)
LARGEST_WEIGHT = 2.0

Net: TypeAlias = Any
"""A record of these fields.

`inputs` has two rows for each fact: as the side that it is about sees it, and as the other does.
`outputs` has two for each fact that can ask: for the view of the side to move, and for the other.
`biases` has a float32 for each of those facts.
The value net's second layer has two rows of `units` and one of `unit_biases` for each unit. Its
`blend` holds the weight that each fact that can ask puts on each unit.
"""


class Side(NamedTuple):
    facts: list[int]
    length: int
    mirror: int


class Survey(NamedTuple):
    mover: Side
    waiter: Side
    ours: Reach
    theirs: Reach


@inline
def survey(board: Board, our_facts: list[int], their_facts: list[int]) -> Survey:
    """Describes both sides, into room for `MAX_FEATURES` each."""
    other = turned(board)
    ours, across = reach_of(board), reach_of(other)
    theirs = from_across(across)
    mover = Side(our_facts, describe(board, ours, theirs, our_facts), mirror_of(board))
    length = describe(other, across, from_across(ours), their_facts)
    return Survey(mover, Side(their_facts, length, mirror_of(other)), ours, theirs)


@inline
def sums(inputs: Table, viewer: Side, other: Side) -> Vector:
    total = row(inputs, 2 * mirrored(viewer.facts[0], viewer.mirror))
    for index in range(1, viewer.length):
        total = total + row(inputs, 2 * mirrored(viewer.facts[index], viewer.mirror))
    for index in range(other.length):
        total = total + row(inputs, 2 * mirrored(other.facts[index], viewer.mirror) + 1)
    return total


@inline
def _view(inputs: Table, viewer: Side, other: Side) -> Vector:
    clipped = at_most(at_least(sums(inputs, viewer, other), 0), INPUT_ONE) * 32
    return high_product(clipped, clipped)  # (32 INPUT_ONE)² / 65,536 is HIDDEN_ONE


@inline
def views(net: Net, seen: Survey) -> tuple[Vector, Vector]:
    """Those of a quantised net."""
    return _view(net.inputs, seen.mover, seen.waiter), _view(net.inputs, seen.waiter, seen.mover)


@inline
def question(outputs: Table, facts: list[int], length: int, view: int) -> Vector:
    """The weights that these facts put on one of the two views."""
    total = row(outputs, 2 * facts[0] + view)
    for index in range(1, length):
        total = total + row(outputs, 2 * facts[index] + view)
    return total


@inline
def output(
    net: Net, hidden: tuple[Vector, Vector], facts: list[int], length: int, unit: float
) -> float:
    """`unit` is what a product of a hidden value and a weight is worth: 1, unless quantised."""
    mover, waiter = question(net.outputs, facts, length, 0), question(net.outputs, facts, length, 1)
    total = dot_pair(hidden[0], mover, hidden[1], waiter) * unit
    for index in range(length):
        total += net.biases[facts[index]]
    return float(total)
