"""Simulations in batches, for an evaluator of the caller's own.

Several are selected and expanded, and left pending. Virtual loss sends them to different leaves.
Then one call evaluates those, and all are backed up.
"""

from typing import Any

from playout.game import CHANCE, Game
from playout_bots.kernels import rules
from playout_bots.kernels.evaluator import CUT_OFF, ENDED
from playout_bots.kernels.outside import Evaluator, OutsideKernel, ask, shares
from playout_bots.kernels.trial import random_index, record_of
from playout_bots.search.path import SearchPath
from playout_bots.search.phases import ALL_PHASES, BACKPROPAGATE, EXPAND, SELECT, SIMULATE
from playout_bots.search.runtime.node_pool import NodePool
from playout_bots.search.runtime.worker import Worker
from playout_bots.search.tree import NONE

MOST_POSITIONS = 50_000
"""Past so many, they are dropped, and made again as they are needed."""
RAMP = 4
"""A batch is at most one part in so many of the visits so far, or else it would spread blindly."""


class Visited:
    """A position of the tree, with what is known of it."""

    def __init__(self, position: Game) -> None:
        self.position, self.children = position, dict[int, Visited]()
        self.scores: list[float] | None = None
        self.weights: list[float] | None = None
        self.mover, self.is_over = rules.CHANCE, False
        if outcome := position.outcome():
            by_seat, self.is_over = position.scores(outcome), True
            self.scores = [by_seat[seat] for seat in position.players()]
        elif (turn := position.turn()) == CHANCE:
            self.weights = list(position.chances())
        else:
            self.mover = position.players().index(turn)

    def learn(self, value: float, priors: Any) -> None:
        """The other seats share what the mover does not score."""
        seats = len(self.position.players())
        self.weights = shares(priors, self.position.legal())
        self.scores = [(1 - value) / max(seats - 1, 1)] * seats
        self.scores[self.mover] = value


class BatchWorker(Worker):
    kernel: OutsideKernel

    def __init__(
        self, pool: NodePool, kernel: OutsideKernel, evaluator: Evaluator, size: int
    ) -> None:
        super().__init__(pool, kernel)
        self._evaluator = evaluator
        self.paths += [SearchPath() for _ in range(size - 1)]
        self._lanes = [(path, record_of(path)) for path in self.paths]

    def load(self, position: Any, owner: int, seed: tuple[object, ...]) -> None:
        super().load(position, owner, seed)
        self.batch, self._root, self._made = len(self.paths), Visited(position), 0

    def run_batch(self, count: int, deadline: float) -> int:
        return self.run(count)

    def run(self, count: int, phases: int = ALL_PHASES) -> int:
        try:
            self._begin()
            lanes = self._lanes[: min(count, 1 + self.pool.root.visits // RAMP)]
            pending = [(record, *self._descend(path, record)) for path, record in lanes]
            self._evaluate([leaf for _, leaf, _ in pending if leaf])
        except BaseException:
            self.pool.clear()  # Its pending simulations would count as losses for ever.
            raise
        for record, leaf, ending in pending:
            if leaf and leaf.scores:
                self.trial.scores[: len(leaf.scores)] = leaf.scores
            self.board.leaf["ending"] = ending
            self._run_phases(record, SIMULATE | BACKPROPAGATE)
        return len(lanes)

    def _begin(self) -> None:
        if self._made > MOST_POSITIONS:
            self._root.children, self._made = {}, 0
        if self._root.weights is None:
            self._evaluate([self._root])
        self._offer(self._root)
        super().run(0)

    def _run_phases(self, path: Any, phases: int) -> None:
        tree, _, board, trial = self._arguments
        self._drive(tree, path, board, trial, 1, phases)

    def _descend(self, path: SearchPath, record: Any) -> tuple[Visited | None, int]:
        """The position to evaluate, unless the path ends in a proof, and how it ends."""
        self._run_phases(record, SELECT)
        if path.solved:
            return None, CUT_OFF
        leaf = self._follow(self._root, path, 0)
        if path.untried != NONE or leaf.weights is not None:
            depth = path.depth
            if path.untried == NONE:
                self._offer(leaf)
            self._run_phases(record, EXPAND)
            leaf = self._follow(leaf, path, depth)
        ending = ENDED if leaf.is_over else CUT_OFF
        while leaf.mover == rules.CHANCE and leaf.weights:
            drawn = random_index(self.trial, leaf.weights, len(leaf.weights))
            leaf = self._child(leaf, self.kernel.numbered_moves(leaf.position)[drawn])
        return leaf, ending

    def _follow(self, visited: Visited, path: SearchPath, depth: int) -> Visited:
        for index in path.nodes[depth + 1 : path.depth + 1]:
            visited = self._child(visited, self.pool.nodes[index].move)
        return visited

    def _child(self, parent: Visited, move: int) -> Visited:
        if move not in parent.children:
            parent.children[move] = Visited(parent.position.play(self.kernel.name(move)))
            self._made += 1
        return parent.children[move]

    def _offer(self, visited: Visited) -> None:
        board, moves = self.board, self.kernel.numbered_moves(visited.position)
        board.leaf["count"], board.leaf["mover"] = len(moves), visited.mover
        board.moves[: len(moves)], board.weights[: len(moves)] = moves, visited.weights

    def _evaluate(self, leaves: list[Visited]) -> None:
        if new := [leaf for leaf in dict.fromkeys(leaves) if leaf.scores is None]:
            answers = ask(self._evaluator, [leaf.position for leaf in new])
            for leaf, answer in zip(new, answers, strict=True):
                leaf.learn(*answer)
