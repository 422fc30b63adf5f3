"""Whole games in compiled code, with a short Gumbel search for each move."""

import math
from typing import NamedTuple

import numpy as np

from playout_bots.jit.native import Array, inline, jit
from playout_bots.kernels import rules
from playout_bots.kernels.rules import CHANCE
from playout_bots.kernels.trial import Trial, random_below, random_index, random_share
from playout_bots.once.guided import GuidedBoard
from playout_bots.once.kernel import copy_state
from playout_bots.once.net.layout import MOST_SEATS
from playout_bots.search.extensions.solver import value_of
from playout_bots.search.path import SearchPath
from playout_bots.search.phases import ALL_PHASES, drive
from playout_bots.search.policies.gumbel import softmax
from playout_bots.search.policies.halving import phase_count, phase_sims, root_logits
from playout_bots.search.tree import NONE, ROOT, UNEXPANDED, UNPROVEN, Tree, children_of

CONSIDERED = 16
"""The most root moves that a search samples."""
LONGEST_GAME = 2000
ONE = 2**16 - 1
"""A score or a probability of 1, as it is stored."""

UNSEARCHED, BY_CHANCE, SEARCHED, EXPLORED = range(4)
"""A ply's `kind`. One that is explored was searched, and then made at random."""

PLY = np.dtype(
    [
        ("move", np.uint16),
        ("kind", np.uint8),
        ("seat", np.uint8),
        ("values", np.uint16, MOST_SEATS),
        ("tried", np.uint16),
        ("moves", np.uint16, CONSIDERED),
        ("policy", np.uint16, CONSIDERED),
    ]
)
"""A move, with what to learn about the position before it. The rest of the policy's probability
belongs to the moves that were not tried."""


class Style(NamedTuple):
    sims: int
    opening: float
    """The most plies that are made at random to begin with, beyond the shortest. Most have few."""
    shortest_opening: float
    exploring: float
    """The share of later moves that are made at random."""
    noise: float
    trust: float
    """λ: how far a position's value follows from the rest of its game, and not from its search."""


class Table(NamedTuple):
    """What one thread plays with."""

    tree: Tree
    path: SearchPath
    trial: Trial
    noise: Array
    start: Array
    plies: Array
    """The last game."""


def play_game(
    table: Table, ours: GuidedBoard, theirs: GuidedBoard, our_seat: int, style: Style
) -> int:
    """Returns its length, and leaves its scores in the trial. The boards share one state."""
    trial, length = table.trial, 0
    opening = int(style.shortest_opening + style.opening * random_share(trial) ** 2 + 0.5)
    copy_state(table.start, ours.now)
    while length < LONGEST_GAME:
        count = rules.legal(ours, trial.moves)
        if count == 0:
            break
        ply, seat = table.plies[length], rules.mover(ours)
        ply.seat, ply.kind = max(seat, 0), UNSEARCHED
        if seat == CHANCE:
            rules.chances(ours, trial.moves, count, trial.weights)
            ply.move = trial.moves[random_index(trial, trial.weights, count)]
            ply.kind = BY_CHANCE if length >= opening else UNSEARCHED
        else:
            ply.move = trial.moves[random_below(trial, count)]
        if seat != CHANCE and length >= opening:
            copy_state(ours.now, ours.root)
            best = _search(table, ours if seat == our_seat else theirs, seat, style)
            _note_search(table, best, ply)
            ply.kind = EXPLORED if random_share(trial) < style.exploring else SEARCHED
            ply.move = table.tree.nodes[best].move if ply.kind == SEARCHED else ply.move
            rules.rewind(ours)
        rules.play(ours, ply.move)
        length += 1
    for seat in range(MOST_SEATS):
        trial.scores[seat] = 0.5
    if length < LONGEST_GAME:
        rules.score(ours, trial.scores)
    _note_returns(table, length, style.trust)
    return length


@jit
def _search(table: Table, board: GuidedBoard, seat: int, style: Style) -> int:
    """Sequential halving, as in `search.policies.halving`. Returns the child to play."""
    tree, trial, root = table.tree, table.trial, table.tree.nodes[ROOT]
    _clear(tree)
    table.path.owners[0] = seat
    drive(tree, table.path, board, trial, 0, ALL_PHASES)
    for offset in range(root.child_count):
        table.noise[offset] = -style.noise * math.log(-math.log(random_share(trial) + 2.0**-33))
        tree.root_state.considered[offset] = True
    considered = min(CONSIDERED, len(children_of(root)), style.sims)
    phases = phase_count(considered)
    for _ in range(phases):
        _keep_best(table, considered)
        sims = phase_sims(style.sims, phases, considered)
        drive(tree, table.path, board, trial, sims, ALL_PHASES)
        considered = (considered + 1) // 2
    return root.first_child + _keep_best(table, 1)  # type: ignore[no-any-return]


@inline
def _clear(tree: Tree) -> None:
    root, state = tree.nodes[ROOT], tree.root_state
    root.visits = root.value_sum = root.child_count = 0
    root.first_child, root.turn, root.proof = NONE, UNEXPANDED, UNPROVEN
    tree.allocator.used = tree.allocator.low
    state.lowest_score, state.highest_score, state.score_range = 1, 0, 1


@jit
def _keep_best(table: Table, count: int) -> int:
    """Of the considered moves, by g + logits + sigma(q). Returns the last one's offset."""
    considered, logits, best = table.tree.root_state.considered, table.trial.weights, 0
    moves = len(children_of(table.tree.nodes[ROOT]))
    root_logits(table.tree, logits)
    for offset in range(moves):
        logits[offset] = logits[offset] + table.noise[offset] if considered[offset] else -math.inf
        considered[offset] = False
    for _ in range(count):
        highest = -math.inf
        for offset in range(moves):
            if logits[offset] > highest:
                best, highest = offset, logits[offset]
        considered[best], logits[best] = True, -math.inf
    return best


@inline
def _note_search(table: Table, best: int, ply: Array) -> None:
    tree, root, policy = table.tree, table.tree.nodes[ROOT], table.trial.weights
    root_logits(tree, policy)
    softmax(policy, root.child_count)
    ply.tried, ply.values[0] = 0, value_of(tree, best, ply.seat) * ONE
    for offset, index in enumerate(children_of(root)):
        if tree.nodes[index].visits:
            ply.moves[ply.tried] = tree.nodes[index].move
            ply.policy[ply.tried] = policy[offset] * ONE + 0.5
            ply.tried += 1


@inline
def _note_returns(table: Table, length: int, trust: float) -> None:
    """TD(λ), from the end. A search knows only its mover's value, and a rival's by difference."""
    returns, seats = table.path.scratch, table.tree.settings.seats
    for seat in range(seats):
        returns[seat] = table.trial.scores[seat]
    zero_sum = seats == 2 and abs(returns[0] + returns[1] - 1) < 1e-6
    for index in range(length - 1, -1, -1):
        ply = table.plies[index]
        if ply.kind >= SEARCHED:
            searched = ply.values[0] / ONE
            kept = trust if ply.kind == SEARCHED else 0
            returns[ply.seat] = searched + kept * (returns[ply.seat] - searched)
            if zero_sum:
                returns[1 - ply.seat] = 1 - returns[ply.seat]
        for seat in range(seats):
            ply.values[seat] = returns[seat] * ONE + 0.5
