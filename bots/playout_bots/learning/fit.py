"""The weights that are being learnt, and the steps that change them."""

import math
from concurrent.futures import Executor
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from playout.once import Rules
from playout_bots.jit.cache import compiled
from playout_bots.jit.native import Array
from playout_bots.kernels.trial import Trial, record_of
from playout_bots.learning.gradients import Games, Sums, adam_step, add_gradients
from playout_bots.learning.self_play import PLY
from playout_bots.once.guided import guided_board
from playout_bots.once.net.layout import WIDE, Layout, layout_of
from playout_bots.once.net.weights import floats
from playout_bots.search.runtime.worker import seed_from

BATCH = 1024
MOST_THREADS = 4
"""Each has a gradient of its own, and with more their sum costs what they gain."""
RATE, WARM_STEPS, SETTLING_STEPS = 2e-3, 100, 10_000
WEIGHT_DECAY = 0.05
AVERAGE_EVERY = 8
AVERAGED_SHARE = 0.05
"""The weights that play are a running mean over this share of all steps so far.

That does for them what a falling rate would, with no need to know when the run will end.
"""


NO_GAMES = Games(np.zeros(0, PLY), np.zeros(0, int), np.zeros(0, int), np.zeros((0, 0), np.uint16))


class Losses(NamedTuple):
    value: float
    """The mean squared error."""
    policy: float
    """The Kullback-Leibler divergence, over the tried moves."""


def first_weights(layout: Layout, seed: int) -> Array:
    """They call every position even and all moves alike."""
    dice, weights = np.random.default_rng(seed), floats(layout.size)
    inputs = min(len(layout.slots), 64)
    singles = layout.pattern_row * WIDE
    weights[:singles] = dice.normal(0, 0.5 / math.sqrt(inputs), singles)
    weights[layout.second : layout.last] = dice.normal(0, WIDE**-0.5, layout.last - layout.second)
    return weights


class Fit:
    ARRAYS = ("weights", "average", "means", "squares")

    def __init__(self, start: Rules, seed: int, threads: int) -> None:
        layout, self._seed, self.steps = layout_of(type(start)), seed, 0
        self._weights = first_weights(layout, seed_from(seed))
        self.average, self._means, self._squares = (floats(layout.size) for _ in range(3))
        self.average[:] = self._weights
        self._shares = [_Share(start, self._weights) for _ in range(min(threads, MOST_THREADS))]
        self._cuts = list(pairwise(np.linspace(0, layout.size, len(self._shares) + 1, dtype=int)))
        self._adam = compiled(adam_step, *[self._weights] * 4, 0.0, 0.0, title="the optimiser")

    def arrays(self) -> dict[str, Array]:
        """With `steps`, all that a checkpoint needs."""
        arrays = self._weights, self.average, self._means, self._squares
        return dict(zip(self.ARRAYS, arrays, strict=True))

    def learn(self, games: Games, positions: int, threads: Executor) -> Losses:
        for share in self._shares:
            share.begin(games)
        done, count = 0, BATCH // len(self._shares)
        for _ in range(math.ceil(positions / BATCH)):
            self.steps += 1
            seeds = [seed_from(self._seed, self.steps, n) for n in range(len(self._shares))]
            done += sum(threads.map(_Share.add, self._shares, seeds, [count] * len(seeds)))
            list(threads.map(self._step, self._cuts))
        return Losses(*np.sum([it.sums.losses for it in self._shares], axis=0) / max(done, 1))

    def _step(self, cut: tuple[int, int]) -> None:
        part = slice(*cut)
        total, *others = (share.sums.gradient[part] for share in self._shares)
        for other in others:
            total += other
            other.fill(0)
        rate = RATE * min(self.steps / WARM_STEPS, 1) / math.sqrt(1 + self.steps / SETTLING_STEPS)
        weights, average = self._weights[part], self.average[part]
        self._adam(weights, total, self._means[part], self._squares[part], rate, WEIGHT_DECAY)
        if self.steps % AVERAGE_EVERY == 0:
            average += (weights - average) * min(AVERAGE_EVERY / (AVERAGED_SHARE * self.steps), 1)


class _Share:
    """One thread's part of each batch."""

    def __init__(self, start: Rules, weights: Array) -> None:
        self._board, self._trial = guided_board(start, weights), Trial()
        self.sums = Sums(
            floats(len(weights)), np.zeros(2), np.zeros(len(start.moves)), floats(WIDE)
        )

        self._arguments = self._board, record_of(self._trial)
        self._add = compiled(
            add_gradients, *self._arguments, NO_GAMES, self.sums, 0, title="the gradient"
        )

    def begin(self, games: Games) -> None:
        self._games, self.sums.losses[:] = games, 0

    def add(self, seed: int, count: int) -> int:
        self._trial.rng = seed
        return int(self._add(*self._arguments, self._games, self.sums, count))
