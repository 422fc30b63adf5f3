"""A net in floating point, the optimiser that improves it, and its quantised form."""

from pathlib import Path
from typing import Any

import numpy as np

from playout.files import written_whole
from playout_bots.games.chess.evaluator.nets.features import KING_ON, ON_SQUARES
from playout_bots.games.chess.evaluator.nets.layers import (
    INPUT_ONE,
    LARGEST_WEIGHT,
    OUTPUT_ONE,
    Net,
)
from playout_bots.games.chess.evaluator.nets.weights import (
    SHAPES,
    SHAPES_BY_FORMAT,
    copy_net,
    room_for,
)
from playout_bots.games.chess.training.gradients import policy_gradient, value_gradient
from playout_bots.games.chess.training.samples import read_array
from playout_bots.jit.cache import compiled
from playout_bots.jit.native import Array

GRADIENTS = {"value": value_gradient, "policy": policy_gradient}
ONES = {"inputs": INPUT_ONE, "outputs": OUTPUT_ONE, "units": OUTPUT_ONE}
SPREAD, UNIT_SPREAD, HEAD_START = 0.02, 0.2, 0.1
DECAY = 0.05
MOMENTUM, MEMORY = np.float32(0.9), np.float32(0.99)
TINY = np.float32(1e-12)
"""Keeps the means of a rare fact out of the range in which floats are slow."""


class Learner:
    """`name` is `value` or `policy`."""

    def __init__(self, name: str, seed: int) -> None:
        self.name, self.steps = name, 0
        weights, slopes = (room_for(SHAPES[name], np.float32) for _ in range(2))
        self.net, self.slopes = weights[0], slopes[0]
        self._weights, self._slopes = weights.view(np.float32), slopes.view(np.float32)
        self._means, self._squares = np.zeros((2, len(self._weights)), np.float32)
        self._weights[:] = np.random.default_rng(seed).uniform(-SPREAD, SPREAD, len(self._weights))
        # Each side has one king, so this starts the sums above zero, where they can learn.
        self.net["inputs"][2 * KING_ON : 2 * ON_SQUARES] += HEAD_START
        if SHAPES[name].units:
            self.net["units"] *= UNIT_SPREAD / SPREAD
            self.net["blend"] *= UNIT_SPREAD / SPREAD

    def measure(self, samples: Array, batch: Array) -> float:
        """The mean loss on the samples that `batch` numbers. Their slopes add to `slopes`."""
        arguments = (self.net, self.slopes, samples, batch)
        gradient = compiled(GRADIENTS[self.name], *arguments, title=f"the {self.name} net's fit")
        return float(gradient(*arguments) / max(len(batch), 1))

    def learn(self, samples: Array, batch: Array, rate: float) -> float:
        loss = self.measure(samples, batch)
        arguments = (self._weights, self._slopes, self._means, self._squares, np.float32(rate))
        compiled(adam_step, *arguments, title="the optimiser")(*arguments)
        self.steps += 1
        return loss

    def test(self, samples: Array) -> float:
        loss = self.measure(samples, np.arange(len(samples)))
        self._slopes[:] = 0
        return loss

    def quantised(self) -> Net:
        net = room_for(SHAPES[self.name], np.int16)[0]
        for part in net.dtype.names:
            net[part] = np.rint(self.net[part] * ONES[part]) if part in ONES else self.net[part]
        return net

    def save(self, path: Path) -> None:
        with written_whole(path) as file:
            np.savez(file, steps=self.steps, **self._state())

    def load(self, path: Path) -> None:
        self.steps = int(read_array(path, "steps"))
        kinds = (room_for(each[self.name], np.float32).dtype for each in SHAPES_BY_FORMAT.values())
        by_size = {kind.itemsize: kind for kind in kinds}
        for name, array in self._state().items():
            stored = read_array(path, name)
            copy_net(stored.view(by_size[stored.nbytes])[0], array.view(self.net.dtype)[0])

    def _state(self) -> dict[str, Any]:
        return {"weights": self._weights, "means": self._means, "squares": self._squares}


def adam_step(weights: Array, slopes: Array, means: Array, squares: Array, rate: float) -> None:
    """AdamW, which also keeps the weights within their limit and clears the slopes."""
    one, kept, limit = np.float32(1), np.float32(1 - rate * DECAY), np.float32(LARGEST_WEIGHT)
    for index in range(len(weights)):
        slope, slopes[index] = slopes[index] + TINY, 0
        means[index] = MOMENTUM * means[index] + (one - MOMENTUM) * slope
        squares[index] = MEMORY * squares[index] + (one - MEMORY) * slope * slope
        change = rate * means[index] / (np.sqrt(squares[index]) + np.float32(1e-3))
        weights[index] = min(max(weights[index] * kept - change, -limit), limit)
