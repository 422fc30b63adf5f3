"""Spares PUCT from comparing all of a busy node's children on each visit.

While only the best child is visited, the others' Q and n stand still, and their bonus grows at a
known rate. As long as the best is sure to be ahead still, they are not read. On one thread that
changes the speed, and not one visit.
"""

import math
from ctypes import Structure, c_double, c_int64

from playout_bots.jit.native import inline, jit
from playout_bots.search.extensions.solver import action_value
from playout_bots.search.policies.exploration import forced_visits, is_owed_a_visit
from playout_bots.search.policies.puct import first_play_urgency, puct, puct_bonus, puct_scale
from playout_bots.search.policies.step import Step
from playout_bots.search.tree import Node, Tree, children_of, mean_so_far

CACHE_SLOTS = 256
"""Few nodes are busy at a time, so they hash into a table that stays in the processor's cache."""
BUSY_VISITS = 32
"""A node is cached from so many visits on. It compares all of its children at least that often,
since another thread's result may arrive after a comparison."""
NONE_UNTRIED = -1.0


class SelectionCache(Structure):
    """A node's last comparison of all of its children."""

    _fields_ = [
        ("visits", c_int64),  # of the node, up to which no other child has been visited
        ("best", c_int64),
        ("exploration_scale", c_double),
        ("runner_up", c_double),  # the highest Q + U of the other tried children
        ("slope", c_double),  # the most that a tried child gains for each unit of the scale
        ("untried_prior", c_double),  # of the first untried child, or NONE_UNTRIED
        ("padding", c_int64 * 2),  # fills a cache line
    ]


@inline
def select_by_puct(step: Step) -> int:
    owner = step.path.owners[step.depth]
    return _by_puct(step.tree, step.tree.nodes[step.node], owner, step.depth, max(step.visits, 1))


@jit
def _by_puct(tree: Tree, node: Node, owner: int, depth: int, visits: int) -> int:
    value = mean_so_far(node)
    scale, quota = puct_scale(tree, visits, value), forced_visits(tree, visits, depth)
    fpu = first_play_urgency(tree, node, owner, value)
    if is_worth_caching(tree, node):
        return cached_puct(tree, node, scale, fpu, quota)
    return puct(tree, node, scale, fpu, quota)


@inline
def is_worth_caching(tree: Tree, node: Node) -> bool:
    return bool(tree.settings.cache_selection and node.visits >= BUSY_VISITS)


@inline
def cached_puct(tree: Tree, node: Node, scale: float, fpu: float, quota: float) -> int:
    """The same child as `puct` gives."""
    cache = tree.selection_cache[node.first_child & (CACHE_SLOTS - 1)]
    best = int(cache.best)  # Read once, since another thread may be writing.
    if not _still_best(tree, node, best, cache, scale, fpu, quota):
        best, cache.runner_up, cache.slope, cache.untried_prior = _compare(
            tree, node, scale, fpu, quota
        )
        cache.best, cache.exploration_scale = best, scale
    cache.visits = node.visits
    return best


@inline
def _still_best(
    tree: Tree, node: Node, best: int, cache: SelectionCache, scale: float, fpu: float, quota: float
) -> bool:
    fresh = cache.visits == node.visits - 1 and node.visits % BUSY_VISITS != 0
    if not fresh or not node.first_child <= best < node.first_child + node.child_count:
        return False
    if quota * max(cache.slope, cache.untried_prior) >= 1:
        return False  # Another child may be owed a visit.
    rival = cache.runner_up + max(scale - cache.exploration_scale, 0) * cache.slope
    if cache.untried_prior != NONE_UNTRIED:
        rival = max(rival, fpu + scale * cache.untried_prior)
    return bool(action_value(tree, node, best) + puct_bonus(tree.nodes[best], scale) > rival)


@inline
def _compare(
    tree: Tree, node: Node, scale: float, fpu: float, quota: float
) -> tuple[int, float, float, float]:
    """`puct`, with the `runner_up`, `slope` and `untried_prior` of the same pass.

    A child that is owed a visit, or untried, is ahead only once. So its runner-up is infinite.
    """
    best, highest, runner_up, slope = int(node.first_child), -math.inf, -math.inf, 0.0
    for index in children_of(node):
        child = tree.nodes[index]
        gain = puct_bonus(child, 1.0)
        if is_owed_a_visit(child, quota) or (not child.visits and fpu + scale * gain > highest):
            return index, math.inf, 0.0, 0.0
        if not child.visits:
            return best, runner_up, slope, gain
        bound = action_value(tree, node, index) + scale * gain
        runner_up, slope = max(runner_up, min(bound, highest)), max(slope, gain)
        if bound > highest:
            best, highest = index, bound
    return best, runner_up, slope, NONE_UNTRIED
