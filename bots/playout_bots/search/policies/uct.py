"""UCT: Kocsis and Szepesvári, "Bandit based Monte-Carlo planning" (2006).

argmax  Q(a) + c √(ln N / n(a))
"""

import math

import numpy as np

from playout_bots.jit.native import inline
from playout_bots.search.policies.exploration import exploration_constant
from playout_bots.search.policies.step import Child, Step
from playout_bots.search.tree import Node, Tree

TUNING = {"puct": False, "gumbel": False}


@inline
def score(step: Step, child: Child) -> float:
    """Every move once, and then the highest upper confidence bound."""
    if child.visits == 0:
        return math.inf
    return child.mean + step.c * sqrt_log(max(step.visits, 1)) * inverse_sqrt(child.visits)


@inline
def backup(step: Step, score: float) -> float:
    """What to add to the node's total, which over its visits is its mean."""
    return score


# Small counts are looked up, since each step down the tree would wait for the logarithm and roots.
_TABLE_SIZE = 4096
_COUNTS = np.arange(_TABLE_SIZE).clip(min=1)
_SQRT_LOG, _INVERSE_SQRT = np.sqrt(np.log(_COUNTS)), 1 / np.sqrt(_COUNTS)


@inline
def sqrt_log(count: int) -> float:
    return float(_SQRT_LOG[count] if 0 <= count < _TABLE_SIZE else math.sqrt(math.log(count)))


@inline
def inverse_sqrt(count: int) -> float:
    return float(_INVERSE_SQRT[count] if 0 <= count < _TABLE_SIZE else 1 / math.sqrt(count))


def uct_bonus(tree: Tree, visits: int, child: Node) -> float:
    """c √(ln N / n), for reports."""
    return exploration_constant(tree) * sqrt_log(visits) * inverse_sqrt(child.visits)
