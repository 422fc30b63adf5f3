"""PUCT, as in AlphaZero: Silver et al., "A general reinforcement learning algorithm that masters
chess, shogi, and Go through self-play" (2018).

    argmax  Q(a) + c_puct P(a) √N / (1 + n(a))
"""

import math

from playout_bots.jit.native import inline
from playout_bots.search.extensions.solver import CERTAINLY, action_value
from playout_bots.search.policies.exploration import exploration_constant, is_owed_a_visit
from playout_bots.search.tree import UNPROVEN, Node, Tree, children_of

TUNING = {"puct": True, "gumbel": False}


@inline
def puct(tree: Tree, node: Node, exploration_scale: float, fpu: float, quota: float) -> int:
    best, highest = node.first_child, -math.inf
    for index in children_of(node):
        child = tree.nodes[index]
        if is_owed_a_visit(child, quota):
            return index
        q = action_value(tree, node, index) if child.visits else fpu
        u = puct_bonus(child, exploration_scale)
        if q + u > highest:
            best, highest = index, q + u
        if not child.visits:
            break  # Children stand in the order of their priors, so no later one can do better.
    return int(best)


@inline
def puct_bonus(child: Node, exploration_scale: float) -> float:
    """exploration_scale P / (1 + n)"""
    return float(exploration_scale * (child.prior / (1 + child.visits)))


@inline
def puct_scale(tree: Tree, visits: int, value: float) -> float:
    """c_puct √N, where c_puct grows with the logarithm of N, as AlphaZero's does."""
    growth = 1 + tree.settings.c_growth * math.log(1 + visits / tree.settings.c_visits)
    return float(exploration_constant(tree) * growth * _taper(tree, value) * math.sqrt(visits))


@inline
def first_play_urgency(tree: Tree, node: Node, owner: int, value: float) -> float:
    """The Q of an untried move: its parent's `value` for the seat to move, less a reduction."""
    if node.proof != UNPROVEN:
        return CERTAINLY  # It may win sooner than the proven move.
    fpu_reduction = tree.settings.first_play * _taper(tree, value)
    return float((value if owner == node.turn else 1 - value) - fpu_reduction)


@inline
def _taper(tree: Tree, value: float) -> float:
    """In a game that is all but decided, good and bad moves differ by little."""
    return float(1 - tree.settings.c_taper * (2 * value - 1) ** 2)
