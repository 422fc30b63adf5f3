"""Which policy chooses a node's child."""

from playout_bots.jit.native import inline, jit
from playout_bots.kernels.rules import CHANCE
from playout_bots.kernels.trial import Trial
from playout_bots.search.extensions.transpositions import visits_below
from playout_bots.search.policies.chance import sample_outcome
from playout_bots.search.policies.exploration import forced_visits
from playout_bots.search.policies.gumbel import gumbel_interior, gumbel_root
from playout_bots.search.policies.puct import first_play_urgency, puct, puct_scale
from playout_bots.search.policies.uct import uct, uct_scale
from playout_bots.search.runtime.selection_cache import cached_puct, is_worth_caching
from playout_bots.search.tree import Node, Tree, mean_so_far


@inline
def select_child(tree: Tree, node: Node, owner: int, depth: int, trial: Trial) -> int:
    """The index of the child to go to. `owner` is the seat whose scores the node sums."""
    settings = tree.settings
    if node.turn == CHANCE:
        return sample_outcome(tree, node, trial)
    if settings.gumbel and not (depth and settings.puct):
        return gumbel_interior(tree, node, owner, trial) if depth else gumbel_root(tree, node)
    # N leaves out the simulation that is asking.
    visits = max(visits_below(tree, node) if settings.transpositions else node.visits - 1, 1)
    if settings.puct:
        return _by_puct(tree, node, owner, depth, visits)
    return uct(tree, node, uct_scale(tree, visits), forced_visits(tree, visits, depth))


@jit
def _by_puct(tree: Tree, node: Node, owner: int, depth: int, visits: int) -> int:
    value = mean_so_far(node)
    scale, quota = puct_scale(tree, visits, value), forced_visits(tree, visits, depth)
    fpu = first_play_urgency(tree, node, owner, value)
    if is_worth_caching(tree, node):
        return cached_puct(tree, node, scale, fpu, quota)
    return puct(tree, node, scale, fpu, quota)
