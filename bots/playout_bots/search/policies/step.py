"""What a policy's functions are given: a node on the simulation's path, and its children.

These are views, which compiled code never builds: it reads only the fields that are used.
"""

from typing import NamedTuple

from playout_bots.jit.native import Array, expanded, inline
from playout_bots.kernels.trial import Trial
from playout_bots.search.extensions.solver import action_value
from playout_bots.search.extensions.transpositions import visits_below
from playout_bots.search.path import SearchPath
from playout_bots.search.policies.exploration import exploration_constant
from playout_bots.search.runtime.allocation import is_active
from playout_bots.search.tree import VALUE_SCALE, Tree, children_of


class Step(NamedTuple):
    visits: int
    """N. It leaves out the simulation that is asking."""
    total: float
    """The sum of the scores so far, for the seat that moved into this node."""
    depth: int
    seat: int
    """The index of the seat to move. It is negative for chance, and at a leaf."""
    c: float
    k: float
    children: range
    """Their indices, for `child_at`."""
    notes: Array
    """Four numbers that belong to the policy, if it has a backup. They start at 0."""
    node: int
    tree: Tree
    path: SearchPath
    trial: Trial


class Child(NamedTuple):
    visits: int
    mean: float
    """Q, for the seat that chooses. It is 0 before the first visit."""
    prior: float
    move: int
    notes: Array


@expanded
def step_at(tree: Tree, path: SearchPath, trial: Trial, depth: int) -> Step:
    index, settings = path.nodes[depth], tree.settings
    node = tree.nodes[index]
    shared = settings.transpositions and node.first_child != 0
    return Step(
        visits_below(tree, node) if shared else node.visits - 1,
        node.value_sum / VALUE_SCALE,
        depth,
        node.turn,
        exploration_constant(tree),
        settings.k,
        children_of(node) if is_active(tree, node.first_child) else range(0),
        tree.notes[index * settings.own_backup],
        index,
        tree,
        path,
        trial,
    )


@inline
def child_at(step: Step, index: int) -> Child:
    tree, node = step.tree, step.tree.nodes[index]
    mean = action_value(tree, tree.nodes[step.node], index) if node.visits else 0.0
    notes = tree.notes[index * tree.settings.own_backup]
    return Child(node.visits, mean, node.prior, node.move, notes)


@expanded
def ancestor(step: Step, depth: int) -> Step:
    """The node at a lesser depth of the same path."""
    return step_at(step.tree, step.path, step.trial, depth)


@inline
def score_for(step: Step, seat: int) -> float:
    """In a backup: the simulation's score for any seat."""
    return float(step.trial.scores[seat])


@inline
def was_played(step: Step, move: int) -> bool:
    """In a backup: whether the seat to move was the first to make this move from here on."""
    return bool(step.trial.by_move[move] == step.seat + 1)
