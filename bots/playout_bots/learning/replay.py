"""The replay buffer: the games of the latest generations, in memory and on disk."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from playout.errors import PlayoutError
from playout.files import written_whole
from playout_bots.jit.memory import zeros
from playout_bots.jit.native import Array
from playout_bots.learning.gradients import Games
from playout_bots.learning.self_play import PLY

MOST_PLIES = 4_000_000
SPARE_PLIES = 2_000_000
"""Room for the next generation, which is written before the oldest are dropped."""
KEPT_SHARE = 0.5
"""Of all plies played so far. Early games were played badly, and must not stay for long."""


class Generation(NamedTuple):
    number: int
    first: int
    lengths: Array

    @property
    def size(self) -> int:
        return int(self.lengths.sum())


class ReplayBuffer:
    def __init__(self, folder: Path, symmetries: Sequence[Sequence[int]]) -> None:
        self._folder, self._symmetries = folder, np.array(symmetries, np.uint16)
        self._ring, self._end = zeros(PLY, MOST_PLIES + SPARE_PLIES), 0
        self._kept: deque[Generation] = deque()
        folder.mkdir(exist_ok=True)

    def add(self, number: int, games: Sequence[Array], plies_so_far: int) -> None:
        plies, lengths = np.concatenate(games), np.array([len(game) for game in games])
        with written_whole(self._file(number)) as file:
            np.savez(file, plies=plies, lengths=lengths)
        self._keep(number, plies, lengths)
        size = sum(generation.size for generation in self._kept)
        while len(self._kept) > 1 and size > min(KEPT_SHARE * plies_so_far, MOST_PLIES):
            size -= self._kept.popleft().size

    def _keep(self, number: int, plies: Array, lengths: Array) -> None:
        first = self._end if self._end + len(plies) <= len(self._ring) else 0
        self._end = first + len(plies)
        self._ring[first : self._end] = plies
        self._kept.append(Generation(number, first, lengths))

    @property
    def oldest(self) -> int:
        return self._kept[0].number if self._kept else 1

    def games(self) -> Games:
        firsts = [each.first + each.lengths.cumsum() - each.lengths for each in self._kept]
        lengths = np.concatenate([each.lengths for each in self._kept])
        return Games(self._ring, np.concatenate(firsts), lengths, self._symmetries)

    def reload(self, oldest: int, newest: int) -> None:
        for number in range(oldest, newest + 1):
            try:
                with np.load(self._file(number)) as file:
                    self._keep(number, file["plies"], file["lengths"])
            except FileNotFoundError:
                continue  # Someone has made room. The net has learnt from them, and plays more.
            except Exception as error:  # A damaged archive fails in many ways.
                raise PlayoutError(
                    f"{self._file(number)} is damaged ({error}); delete it."
                ) from None

    def prune(self) -> None:
        """Deletes the files that a checkpoint of this moment does not need."""
        for file in self._folder.glob("generation-*.npz"):
            if file.name < self._file(self.oldest).name:
                file.unlink()

    def _file(self, number: int) -> Path:
        return self._folder / f"generation-{number:07}.npz"
