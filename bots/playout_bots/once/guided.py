"""A game that is written once, judged by a net."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from playout.once import Rules
from playout.spec import SearchSettings
from playout_bots.jit.memory import zeros
from playout_bots.jit.native import Array, inline, jit
from playout_bots.jit.plain.program import call_entry
from playout_bots.jit.vectors import store
from playout_bots.kernels import rules
from playout_bots.kernels.evaluator import CUT_OFF, ENDED
from playout_bots.kernels.trial import Trial
from playout_bots.kernels.tuning import Tuning
from playout_bots.once import entries
from playout_bots.once.kernel import OnceKernel, board_at
from playout_bots.once.net import forward
from playout_bots.once.net.forward import Net, narrow, net_with
from playout_bots.once.net.layout import NARROW, layout_of

MEMO_SLOTS = 2048
MIXERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D)


class GuidedBoard(NamedTuple):
    root: Array
    now: Array
    code: Array
    deck: Array
    by_rule: bool
    net: Net
    memo_keys: Array
    memo: Array
    """The second layer of positions met lately. Priors are asked for later than the value."""


def guided_board(position: Rules, weights: Array) -> GuidedBoard:
    net = net_with(layout_of(type(position)), weights)
    memo = zeros(np.dtype(np.float32), MEMO_SLOTS * NARROW, small_start=True)
    return GuidedBoard(*board_at(position), net, np.zeros(MEMO_SLOTS, np.int64), memo)


@inline
def seat_to_move(board: GuidedBoard) -> int:
    """`mover` is the last field. On chance's turn it is still a seat."""
    return int(board.now[-1])


@inline
def _hash(state: Array) -> Any:
    """Two sums of terms that do not wait for each other, so the loop runs in vector registers."""
    low = high = np.uint32(0)
    for slot in range(len(state)):
        term = np.uint32(np.uint32(state[slot] * 0x9E3779B1) ^ np.uint32((slot + 1) * 0x85EBCA77))
        term = np.uint32(np.uint32(term ^ (term >> 15)) * 0x2C1B3C6D)
        low = np.uint32(low + (term ^ (term >> 13)))
        term = np.uint32(np.uint32(term ^ (term >> 12)) * 0x297A2D39)
        high = np.uint32(high + (term ^ (term >> 15)))
    return (np.int64(high) << 32) | np.int64(low)


@jit
def _recall(board: GuidedBoard) -> int:
    """Where the memo has this position, once it has."""
    key: int = _hash(board.now)
    slot = key & (MEMO_SLOTS - 1)
    if board.memo_keys[slot] != key:
        forward.read_levels(board.net, board.now)
        forward.run_layers(board.net, seat_to_move(board))
        store(board.memo, slot * NARROW, narrow(board.net.second_layer, 0))
        board.memo_keys[slot] = key
    return slot * NARROW


def evaluate(board: GuidedBoard, trial: Trial) -> int:
    if call_entry(board.code[entries.IS_OVER], (board.now,)):
        rules.score(board, trial.scores)
        return ENDED
    hidden = narrow(board.memo, _recall(board))
    for seat in range(board.net.layout.seats):
        trial.scores[seat] = forward.value(board.net, hidden, seat_to_move(board), seat)
    return CUT_OFF


def priors(board: GuidedBoard, moves: Array, count: int, weights: Array) -> None:
    hidden = narrow(board.memo, _recall(board))
    if board.net.layout.neighbourhoods.shape[1]:
        forward.read_levels(board.net, board.now)
    forward.policy(board.net, hidden, seat_to_move(board), moves, count, weights)


class GuidedKernel(OnceKernel):
    Board = GuidedBoard
    evaluator = (evaluate, priors)
    always_returns = True

    def __init__(self, kind: str, settings: SearchSettings, weights: Array) -> None:
        super().__init__(kind, settings)
        self.weights = weights

    def load(self, position: Rules) -> GuidedBoard:
        self.names = position.moves
        return guided_board(position, self.weights)

    def tune(self, tuning: Tuning, position: Rules) -> Tuning:
        alone = len(position.seats) == 1
        return replace(tuning, puct=True, c=1.0, first_play=0.1, adaptive=alone, varied_plies=4)
