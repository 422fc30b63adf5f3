"""Checks any kernel against its game's referee."""

import random

import numpy as np
import pytest

from playout import CHANCE
from playout.spec import SearchSettings
from playout_bots.kernels import find_kernel
from playout_bots.kernels import interface as rules
from playout_bots.kernels.cache import compiled
from playout_bots.kernels.trial import MAX_TRAIL, Trial, record_of


def probe(board, trial, line, play_out):
    """Plays a line from the root. Then plays out, or looks at the position."""
    rules.rewind(board)
    for move in line:
        rules.play(board, move)
    trial.length = 0
    if play_out:
        return rules.playout(board, trial), 0, 0
    key = rules.key(board)
    count = rules.legal(board, trial.moves)
    if count == 0:
        rules.score(board, trial.scores)
        return 0, 0, key
    seat = rules.mover(board)
    if seat == rules.CHANCE:
        rules.chances(board, trial.moves, count, trial.weights)
    else:
        rules.priors(board, trial.moves, count, trial.weights)
    return count, seat, key


class Probe:
    """A kernel's compiled code, loaded with one position and callable from Python."""

    def __init__(self, kernel, position, seed=0):
        self.kernel, self.board, self.trial = kernel, kernel.load(position), Trial(rng=seed)
        self.record = record_of(self.trial)
        self.code = compiled(probe, self.board, self.record, np.zeros(0, np.uint16), False)

    def look(self, line=()):
        """The moves by name, the seat to move and the key, after a line of move numbers."""
        count, seat, key = self.code(self.board, self.record, np.array(line, np.uint16), False)
        moves = {self.kernel.name(move): move for move in self.trial.moves[:count]}
        assert len(moves) == count, "a move is listed twice"
        return moves, seat, key

    def play_out(self, line=()):
        """How a playout ended, and its moves by name. Its scores are in `trial`."""
        ending, _, _ = self.code(self.board, self.record, np.array(line, np.uint16), True)
        trail = self.trial.trail[: min(self.trial.length, MAX_TRAIL)]
        return ending, [self.kernel.name(move) for move in trail]


def check_kernel(start, kind="classic", *, settings=None, games=20, seed=0, scores=True):
    """Plays seeded random games, in which kernel and referee must agree at every step.

    The referee is the kernel's `model` of `start`. Now and then the kernel loads the position
    afresh, and plays out. Pass `scores=False` for a kernel that shapes its rewards.
    Returns the referee's final positions.
    """
    kernel = find_kernel(type(start), kind, settings or SearchSettings())
    chooser = random.Random(seed)
    finals = []
    for _ in range(games):
        position, line = kernel.model(start), []
        tool = Probe(kernel, start, chooser.getrandbits(64))
        while moves := check_position(tool, line, position, scores):
            if chooser.random() < 0.02 or not line:
                check_playout(tool, line, position, scores)
            if chooser.random() < 0.05:
                tool, line = Probe(kernel, position, chooser.getrandbits(64)), []
                moves = check_position(tool, line, position, scores)
            move = chooser.choice(sorted(moves))
            position, line = position.play(move), [*line, moves[move]]
        assert tool.play_out(line)[0] != rules.CUT_OFF, f"a playout missed the end in {position}"
        finals.append(position)
    return finals


def check_position(tool, line, position, scores):
    moves, seat, _ = tool.look(line)
    if position.outcome():
        assert not moves, f"the game is over in {position}"
        if scores:
            check_scores(tool, position)
        return moves
    assert sorted(moves) == sorted(position.legal()), f"the moves differ in {position}"
    assert (CHANCE if seat == rules.CHANCE else position.players()[seat]) == position.turn()
    weights = dict(zip(moves, tool.trial.weights, strict=False))
    assert sum(weights.values()) == pytest.approx(1, abs=1e-3), f"weights in {position}"
    if seat == rules.CHANCE:
        assert weights == pytest.approx(
            dict(zip(position.legal(), position.chances(), strict=True))
        )
    return moves


def check_playout(tool, line, position, scores):
    ending, trail = tool.play_out(line)
    for move in trail:
        assert not position.outcome(), f"a playout went past the end in {position}"
        assert move in position.legal(), f"a playout made {move} in {position}"
        position = position.play(move)
    assert all(0 <= score <= 1 for score in tool.trial.scores[: len(position.players())])
    if ending != rules.CUT_OFF:
        assert position.outcome(), f"a playout ended early in {position}"
        if scores:
            check_scores(tool, position)


def check_scores(tool, position):
    found = dict(zip(position.players(), tool.trial.scores, strict=False))
    assert found == pytest.approx(position.scores(position.outcome())), f"scores in {position}"
