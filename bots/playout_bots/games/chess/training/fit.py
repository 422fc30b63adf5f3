"""Fitting one net to all shards so far, a few of them in memory at a time."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from playout_bots.games.chess.training.learner import Learner
from playout_bots.games.chess.training.samples import count_samples, read_array
from playout_bots.jit.native import Array

BATCH = 4096
SHARDS_AT_ONCE = 8
HELD_OUT = 0.02
"""The share of each shard, at its end, that is kept back to measure the loss."""
RATE, WARM_UP = 0.004, 0.02
FEW_STEPS = 250
"""A longer fit does better at a lower rate, which falls with the cube root of its steps."""


class Fit:
    def __init__(self, learner: Learner, shards: Sequence[Path], epochs: int, seed: int) -> None:
        self.learner, self.shards, self.seed = learner, shards, seed
        sizes = {path: _cut(count_samples(path, learner.name)) for path in shards}
        self.loads = list(self._loads(epochs))
        self.lengths = [math.ceil(sum(sizes[path] for path in load) / BATCH) for load in self.loads]
        self.steps = sum(self.lengths)

    def run(self, checkpoint: Path, advance: Callable[[float], None]) -> None:
        """Goes on from the learner's steps. `advance` gets the loss of each."""
        learner = self.learner
        for number, load in enumerate(self.loads):
            if sum(self.lengths[: number + 1]) <= learner.steps:
                continue
            samples = np.concatenate([self._split(path)[0] for path in load])
            order = np.random.default_rng([self.seed, number]).permutation(len(samples))
            for start in range(0, len(order), BATCH):
                advance(learner.learn(samples, order[start : start + BATCH], self._rate()))
            learner.save(checkpoint)

    def held_out_loss(self) -> float:
        newest = self.shards[-SHARDS_AT_ONCE:]
        return self.learner.test(np.concatenate([self._split(path)[1].copy() for path in newest]))

    def _loads(self, epochs: int) -> Iterator[list[Path]]:
        random = np.random.default_rng(self.seed)
        count = math.ceil(len(self.shards) / SHARDS_AT_ONCE)
        for _ in range(epochs):
            for part in np.array_split(random.permutation(len(self.shards)), count):
                yield [self.shards[index] for index in part]

    def _split(self, path: Path) -> tuple[Array, Array]:
        samples = read_array(path, self.learner.name)
        return samples[: _cut(len(samples))], samples[_cut(len(samples)) :]

    def _rate(self) -> float:
        """Up quickly, then straight down to nothing."""
        done = (self.learner.steps + 1) / (self.steps + 1)
        highest = RATE * min(math.cbrt(FEW_STEPS / self.steps), 1)
        return highest * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))


def _cut(count: int) -> int:
    return count - math.ceil(count * HELD_OUT)
