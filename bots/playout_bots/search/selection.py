"""Who chooses a node's child: chance, or the policy."""

from playout.errors import RulesError
from playout_bots.jit.native import inline
from playout_bots.kernels.rules import CHANCE
from playout_bots.kernels.trial import Trial
from playout_bots.search.path import SearchPath
from playout_bots.search.policies.chance import sample_outcome
from playout_bots.search.policies.door import policy_select
from playout_bots.search.policies.step import step_at
from playout_bots.search.tree import Tree


@inline
def select_child(tree: Tree, path: SearchPath, trial: Trial) -> int:
    """The index of the child to go to, from the end of the path."""
    node = tree.nodes[path.nodes[path.depth]]
    if node.turn == CHANCE:
        return sample_outcome(tree, node, trial)
    chosen = policy_select(tree.policy, step_at(tree, path, trial, path.depth))
    if tree.settings.own_selection and not 0 <= chosen - node.first_child < node.child_count:
        raise RulesError("A policy's select must return one of step.children.")
    return int(chosen)
