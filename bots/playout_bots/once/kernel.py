"""The rules of a game that is written once, with random playouts."""

from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from playout.once import Rules
from playout_bots.jit.native import Array, inline
from playout_bots.jit.plain.program import Program, call_entry, compile_program
from playout_bots.kernels.kernel import Kernel
from playout_bots.kernels.trial import Trial, random_bits
from playout_bots.kernels.tuning import Tuning
from playout_bots.once import entries


class OnceBoard(NamedTuple):
    root: Array
    now: Array
    code: Array
    """The address of each of the game's `entries`."""
    deck: Array
    by_rule: bool
    """Whether playouts follow the game's `prefer`."""


@cache
def program_of(game: type[Rules]) -> Program:
    return compile_program(game, entries.ENTRIES)


def board_at(position: Rules, by_rule: bool = False) -> OnceBoard:
    state, code = np.array(position._state, np.int32), program_of(type(position)).addresses
    deck = np.arange(len(position.moves), dtype=np.uint16)
    return OnceBoard(state, state.copy(), np.array(code, np.int64), deck, by_rule)


@inline
def copy_state(source: Array, target: Array) -> None:
    for slot in range(len(source)):
        target[slot] = source[slot]


def rewind(board: Any) -> None:
    copy_state(board.root, board.now)


def legal(board: Any, moves: Array) -> int:
    return call_entry(board.code[entries.LEGAL], (board.now, moves))


def mover(board: Any) -> int:
    return call_entry(board.code[entries.MOVER], (board.now,))


def play(board: Any, move: int) -> None:
    call_entry(board.code[entries.PLAY], (board.now, move))


def score(board: Any, scores: Array) -> None:
    call_entry(board.code[entries.SCORE], (board.now, scores))


def chances(board: Any, moves: Array, count: int, weights: Array) -> None:
    call_entry(board.code[entries.CHANCES], (board.now, moves, count, weights))


def playout(board: Any, trial: Trial) -> int:
    seed = (random_bits(trial) << 32) | random_bits(trial)
    scratch = board.deck, trial.moves, trial.weights, trial.trail, trial.scores
    told = call_entry(board.code[entries.PLAYOUT], (board.now, seed, board.by_rule, *scratch))
    trial.length, ending = divmod(told, entries.ENDINGS)
    return ending


class OnceKernel(Kernel):
    Board: ClassVar[type] = OnceBoard
    code = (rewind, legal, mover, play, score, chances)
    evaluator: ClassVar[Any] = (playout,)
    always_returns = True  # The compiler makes an endless loop an error.

    def load(self, position: Rules) -> Any:
        self.names = position.moves
        return board_at(position, by_rule=self.kind == "mcts")

    def name(self, move: int) -> str:
        return self.names[move]

    def tune(self, tuning: Tuning, position: Rules) -> Tuning:
        if self.kind != "mcts":
            return tuning
        return replace(tuning, adaptive=True, expectimax=len(position.seats) == 1)
