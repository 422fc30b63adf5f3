"""The root of Gumbel AlphaZero: the Gumbel-Top-k trick, and then sequential halving.

It acts between phases, while no thread searches. `gumbel.py` has the paper.
"""

import math
from random import Random

from playout_bots.jit.native import Array, inline
from playout_bots.kernels.tuning import Tuning
from playout_bots.search.policies.gumbel import improved_logits, softmax
from playout_bots.search.tree import ROOT, Tree, mean_value


@inline
def phase_count(m: int) -> int:
    return max(math.ceil(math.log2(m)), 1)


@inline
def phase_sims(sims: float, phases: int, considered: int) -> int:
    """Each phase gets an equal part of the budget, and each move in it at least one visit."""
    return considered * max(int(sims) // (phases * considered), 1)


@inline
def root_logits(tree: Tree, logits: Array) -> None:
    root = tree.nodes[ROOT]
    improved_logits(tree, root, mean_value(root) if root.visits else 0.5, logits)


class SequentialHalving:
    """Samples m moves without replacement, and drops the worse half after each phase."""

    def __init__(self, tree: Tree, tuning: Tuning, sims: float, dice: Random) -> None:
        """The root's moves must be listed. `sims` is the paper's n, infinite if timed."""
        self._tree, self._root, self._sims = tree, tree.nodes[ROOT], sims
        self._considered = list(range(self._root.child_count))
        self._g = [-tuning.gumbel_noise * math.log(dice.expovariate(1)) for _ in self._considered]
        m = int(min(tuning.gumbel_moves, len(self._considered), sims))
        self._phase, self._phases = 0, phase_count(m)
        self.sims_due = self.time_due = 0.0
        """The present phase ends at so many simulations, or at this share of the time."""
        self._begin_phase(m)

    def advance(self, sims: int, time_share: float) -> None:
        """Halves the moves if the phase has had its part of the budget."""
        if self._phase < self._phases and (sims >= self.sims_due or time_share >= self.time_due):
            self.sims_due = sims
            self._begin_phase(math.ceil(len(self._considered) / 2))

    def _begin_phase(self, count: int) -> None:
        self._considered = self.ranking()[:count]
        for offset in range(self._root.child_count):
            self._tree.root_state.considered[offset] = offset in self._considered
        self._phase += 1
        last = self._phase == self._phases
        self.time_due = math.inf if last else self._phase / self._phases
        if last or self._sims == math.inf:
            self.sims_due = self._sims
        else:
            self.sims_due += phase_sims(self._sims, self._phases, count)

    def ranking(self) -> list[int]:
        """The considered moves, as offsets among the root's, by g + logits + sigma(q)."""
        logits = self._logits()
        return sorted(self._considered, key=lambda a: self._g[a] + logits[a], reverse=True)

    def improved_policy(self) -> list[float]:
        """π' for each of the root's moves."""
        policy = self._logits()
        softmax(policy, len(policy))
        return policy

    def _logits(self) -> list[float]:
        root_logits(self._tree, logits := [0.0] * self._root.child_count)
        return logits
