"""Gumbel AlphaZero: Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning
with Gumbel" (2022).

    π' = softmax(logits + σ(completedQ))         σ(q) = (c_visit + max n) c_scale q

At the root, `halving.SequentialHalving` decides which moves are considered.
"""  # noqa: RUF002

import math

from playout_bots.jit.native import Array, inline, jit
from playout_bots.kernels.trial import Trial
from playout_bots.search.extensions.solver import value_of
from playout_bots.search.policies.step import Step
from playout_bots.search.tree import NONE, Node, Tree, children_of, mean_so_far

TUNING = {"puct": False, "gumbel": True}
LEAST_PRIOR = 1e-30
"""Keeps a logit finite."""


@inline
def select(step: Step) -> int:
    tree, node = step.tree, step.tree.nodes[step.node]
    if step.depth == 0:
        return gumbel_root(tree, node)
    return gumbel_interior(tree, node, step.path.owners[step.depth], step.trial)


@jit
def gumbel_root(tree: Tree, root: Node) -> int:
    """The considered moves take turns."""
    best = NONE
    for offset, index in enumerate(children_of(root)):
        fewer = best == NONE or tree.nodes[index].visits < tree.nodes[best].visits
        if tree.root_state.considered[offset] and fewer:
            best = index
    return best


@jit
def gumbel_interior(tree: Tree, node: Node, owner: int, trial: Trial) -> int:
    """argmax  π'(a) - n(a) / (1 + N), which makes the visits follow π'."""
    value = mean_so_far(node) if owner == node.turn else 1 - mean_so_far(node)
    visits = improved_logits(tree, node, value, trial.weights)
    softmax(trial.weights, node.child_count)
    best, highest = node.first_child, -math.inf
    for offset, index in enumerate(children_of(node)):
        shortfall = trial.weights[offset] - tree.nodes[index].visits / (1 + visits)
        if shortfall > highest:
            best, highest = index, shortfall
    return int(best)


@inline
def improved_logits(tree: Tree, node: Node, value: float, logits: Array) -> int:
    """Writes logits + sigma(completedQ) for each child, and returns N.

    An unvisited move is completed with v_mix: the node's own `value` for the seat to move, mixed
    with the prior-weighted Q of the visited moves. Since only differences matter to a softmax,
    v_mix is taken off every Q, which keeps the numbers small.
    """
    visits = most_visits = 0
    weighted_q = weight = 0.0
    for index in children_of(node):
        child = tree.nodes[index]
        if child.visits:
            visits, most_visits = visits + child.visits, max(most_visits, child.visits)
            weighted_q += max(child.prior, LEAST_PRIOR) * value_of(tree, index, node.turn)
            weight += max(child.prior, LEAST_PRIOR)
    v_mix = (value + visits * weighted_q / weight) / (1 + visits) if visits else value
    settings = tree.settings
    sigma = (settings.gumbel_c_visit + most_visits) * settings.gumbel_c_scale
    for offset, index in enumerate(children_of(node)):
        child = tree.nodes[index]
        completed_q = value_of(tree, index, node.turn) if child.visits else v_mix
        advantage = (completed_q - v_mix) / tree.root_state.score_range
        logits[offset] = math.log(max(child.prior, LEAST_PRIOR)) + sigma * advantage
    return visits


@inline
def softmax(numbers: Array, count: int) -> None:
    highest, total = -math.inf, 0.0
    for index in range(count):
        highest = max(highest, numbers[index])
    for index in range(count):
        numbers[index] = math.exp(numbers[index] - highest)
        total += numbers[index]
    for index in range(count):
        numbers[index] /= total
