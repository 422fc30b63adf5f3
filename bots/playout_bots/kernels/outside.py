"""The kernel for an evaluator of the caller's own, such as a PyTorch model.

The tree is compiled, once for all games. The rules stay in Python, since the evaluator needs
their positions anyway: before a node is expanded, its moves are written onto the board.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout_bots.jit.native import Array
from playout_bots.kernels.interpreted import InterpretedKernel
from playout_bots.kernels.trial import MAX_MOVES, Trial
from playout_bots.kernels.tuning import Tuning

Evaluator = Callable[[list[Any]], Any]
"""Takes positions. Gives for each the mover's expected score, or that and priors by move."""

LEAF = np.dtype([("count", np.int64), ("mover", np.int64), ("ending", np.int64)])


class ListedBoard(NamedTuple):
    leaf: Any
    moves: Array
    weights: Array


def rewind(board: ListedBoard) -> None:
    pass


def play(board: ListedBoard, move: int) -> None:
    pass


def score(board: ListedBoard, scores: Array) -> None:
    pass


def legal(board: ListedBoard, moves: Array) -> Any:
    for index in range(board.leaf["count"]):
        moves[index] = board.moves[index]
    return board.leaf["count"]


def mover(board: ListedBoard) -> Any:
    return board.leaf.mover


def chances(board: ListedBoard, moves: Array, count: int, weights: Array) -> None:
    for index in range(count):
        weights[index] = board.weights[index]


def priors(board: ListedBoard, moves: Array, count: int, weights: Array) -> None:
    for index in range(count):
        weights[index] = board.weights[index]


def evaluate(board: ListedBoard, trial: Trial) -> Any:
    """The scores are in the trial already."""
    return board.leaf.ending


class OutsideKernel(InterpretedKernel):
    Board = ListedBoard
    code = (rewind, legal, mover, play, score, chances)
    evaluator = (evaluate, priors)
    compiled = always_returns = True

    def load(self, position: Game) -> Any:
        moves, weights = np.zeros(MAX_MOVES, np.uint16), np.zeros(MAX_MOVES, np.float32)
        return ListedBoard(np.zeros(1, LEAF)[0], moves, weights)

    def tune(self, tuning: Tuning, position: Game) -> Tuning:
        alone = len(position.players()) == 1
        return replace(tuning, puct=self.kind == "mcts", adaptive=alone, longest_shortcut=0)


def ask(evaluator: Evaluator, positions: list[Game]) -> list[tuple[float, Mapping[str, Any]]]:
    answers = evaluator(list(positions))
    if not hasattr(answers, "__iter__") or len(answers := list(answers)) != len(positions):
        problem = f"must return one result for each of the {len(positions)} positions that it got"
        raise PlayoutError(f"The evaluator {problem}, not {quoted(answers, 80)}.")
    return [_checked(answer) for answer in answers]


def _checked(answer: Any) -> tuple[float, Mapping[str, Any]]:
    has_priors = isinstance(answer, tuple | list) and len(answer) == 2
    value, given = answer if has_priors else (answer, {})
    if not 0 <= (number := _number(value)) <= 1:
        raise PlayoutError(f"The evaluator's score must be from 0 to 1, not {quoted(value)}.")
    if not isinstance(given, Mapping | None):
        raise PlayoutError(f"The evaluator's priors must be a dict by move, not {quoted(given)}.")
    return number, given or {}


def shares(given: Mapping[str, Any], moves: Sequence[str]) -> list[float]:
    """The priors of the legal moves, scaled to sum to 1. Other moves' are left out."""
    if given and given.keys().isdisjoint(moves):
        wrong = next(iter(given))
        raise PlayoutError(
            f"The evaluator's priors name no legal move: it has {quoted(repr(wrong))},"
            f" where a key should be text such as {quoted(moves[0])}."
        )
    weights = [_number(given.get(move, 0)) for move in moves]
    if not all(0 <= weight < math.inf for weight in weights):
        raise PlayoutError("The evaluator's priors must be finite numbers, and not negative.")
    total = math.fsum(weights)
    return [weight / total if total else 1 / len(moves) for weight in weights]


def _number(value: Any) -> float:
    """It may be a tensor of one element."""
    try:
        return float(value.item() if hasattr(value, "item") else value)
    except (TypeError, ValueError, RuntimeError):
        return math.nan
