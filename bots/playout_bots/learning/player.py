"""One thread's means of playing games between two sets of weights."""

from typing import NamedTuple

import numpy as np

from playout.once import Rules
from playout_bots.jit.cache import compiled
from playout_bots.jit.native import Array
from playout_bots.kernels.trial import MAX_MOVES, Trial, record_of
from playout_bots.kernels.tuning import Tuning
from playout_bots.learning.self_play import LONGEST_GAME, PLY, Style, Table, play_game
from playout_bots.once.guided import guided_board
from playout_bots.search.path import SearchPath
from playout_bots.search.runtime.node_pool import NodePool
from playout_bots.search.tree import ROOT

TREE_BYTES = 2**27
"""Room for the largest search. Only what is touched takes memory."""


class Played(NamedTuple):
    plies: Array
    scores: list[float]


class Player:
    def __init__(self, start: Rules, ours: Array, theirs: Array) -> None:
        """It sees later changes to the weights, but must then `forget`."""
        self._seats = len(start.seats)
        tuning = Tuning(
            gumbel=True,
            gumbel_c_scale=0.5,
            puct=True,
            c=1.0,
            first_play=0.1,
            adaptive=self._seats == 1,
            unseen_quota=0,
            proofs=True,
        )
        pool, path, self._trial = NodePool(TREE_BYTES, tuning, self._seats), SearchPath(), Trial()
        pool.configure(tuning, self._seats, threads=1)
        path.nodes[0] = ROOT
        self._ours = guided_board(start, ours)
        shared = {"root": self._ours.root, "now": self._ours.now}
        self._theirs = guided_board(start, theirs)._replace(**shared)
        records = record_of(path), record_of(self._trial)
        arrays = np.zeros(MAX_MOVES), self._ours.root.copy(), np.zeros(LONGEST_GAME, PLY)
        self._table = Table(pool.compiled_tree, *records, *arrays)
        examples = self._table, self._ours, self._theirs, 0, Style(1, 0.0, 0.0, 0.0, 0.0, 0.0)
        self._play = compiled(play_game, *examples, title="self-play")

    def forget(self) -> None:
        self._ours.memo_keys[:] = self._theirs.memo_keys[:] = 0

    def play(self, style: Style, seed: int, seat: int | None = None) -> Played:
        """With our weights in that seat and theirs in the others, or else with ours in all."""
        self._trial.rng = seed
        others = self._ours if seat is None else self._theirs
        length = self._play(self._table, self._ours, others, seat or 0, style)
        return Played(self._table.plies[:length].copy(), self._trial.scores[: self._seats])
