"""Giving a node its children, while other threads may be doing the same."""

from playout_bots.jit.native import Array, inline, jit
from playout_bots.kernels import evaluator, rules
from playout_bots.kernels.rules import CHANCE, Board
from playout_bots.kernels.trial import Trial, random_below
from playout_bots.search.extensions import transpositions
from playout_bots.search.runtime.allocation import allocate, copy_nodes, is_active
from playout_bots.search.runtime.atomics import first_child_of, link_children
from playout_bots.search.tree import (
    MAX_PLIES,
    NONE,
    NOTES,
    ROOT,
    TERMINAL,
    UNEXPANDED,
    UNPROVEN,
    Tree,
    children_of,
)

VACANT = -4
"""The `turn` of a new child that has not got its move yet."""


@inline
def has_children(tree: Tree, index: int, board: Board) -> bool:
    """Whether a node's children are listed, in which case they are now in the active half."""
    node = tree.nodes[index]
    first = first_child_of(tree, node)
    if is_active(tree, first):
        return True
    if tree.settings.transpositions and index != ROOT:
        twin = transpositions.look_up(tree, board)
        if twin != NONE:
            node.child_count, node.turn = tree.nodes[twin].child_count, tree.nodes[twin].turn
            link_children(tree, node, first, tree.nodes[twin].first_child)
            return is_active(tree, node.first_child)
    if first == NONE:
        return False
    copy = allocate(tree, node.child_count)
    if copy != NONE:
        copy_nodes(tree, first, copy, node.child_count)
        _adopt(tree, index, first, copy, board)
    return copy != NONE


@jit
def add_children(tree: Tree, index: int, board: Board, trial: Trial) -> bool:
    """Gives a node an untried child for each move, unless the game is over or the pool is full.

    Moves with priors are put in the order of those. UCT tries moves in turn, so its are shuffled.
    """
    node = tree.nodes[index]
    count = _list_moves(tree, board, trial)
    if count == 0:
        node.turn = TERMINAL
        return False
    first = allocate(tree, count)
    if first == NONE:
        return False
    node.child_count, node.turn = count, rules.mover(board)
    for place in range(first, first + count):
        tree.nodes[place].turn = VACANT
    if tree.settings.own_backup:
        _empty_notes(tree, first, count)
    for listed in range(count):
        place, pick, prior = first + listed, listed, trial.weights[listed]
        if node.turn != CHANCE and _uses_priors(tree):
            place = _place_by_prior(tree, first, trial.weights, count, listed)
        elif node.turn != CHANCE:
            pick, prior = listed + random_below(trial, count - listed), 1 / count
        child = tree.nodes[place]
        child.move, child.prior, child.plies = trial.moves[pick], prior, MAX_PLIES
        child.visits = child.value_sum = child.child_count = 0
        child.first_child, child.turn, child.proof = NONE, UNEXPANDED, UNPROVEN
        trial.moves[pick] = trial.moves[listed]
    return _adopt(tree, index, NONE, first, board)


@inline
def _empty_notes(tree: Tree, first: int, count: int) -> None:
    for place in range(first, first + count):
        for note in range(NOTES):
            tree.notes[place][note] = 0


@inline
def prepare_root(tree: Tree, board: Board, trial: Trial) -> None:
    """Gumbel needs the root's priors before any simulation, and a reused root needs them anew,
    since an evaluator may flatten them near the root.
    """
    root = tree.nodes[ROOT]
    if tree.settings.gumbel and root.first_child == NONE:
        rules.rewind(board)
        add_children(tree, ROOT, board, trial)
    elif tree.root_state.stale_priors and _uses_priors(tree):
        tree.root_state.stale_priors = False
        rules.rewind(board)
        for listed in range(_list_moves(tree, board, trial)):
            for index in children_of(root):
                if tree.nodes[index].move == trial.moves[listed]:
                    tree.nodes[index].prior = trial.weights[listed]


@inline
def _uses_priors(tree: Tree) -> bool:
    return bool(tree.settings.puct or tree.settings.gumbel)


@jit
def _list_moves(tree: Tree, board: Board, trial: Trial) -> int:
    """With their chances, or their priors if the policy uses those. Returns how many."""
    count = rules.legal(board, trial.moves)
    if count and rules.mover(board) == CHANCE:
        rules.chances(board, trial.moves, count, trial.weights)
    elif count and _uses_priors(tree):
        evaluator.priors(board, trial.moves, count, trial.weights)
    return count


@inline
def _place_by_prior(tree: Tree, first: int, priors: Array, count: int, listed: int) -> int:
    """After the likelier moves and its equals so far. Counting, unlike sorting, has no branch."""
    place, prior = first, priors[listed]
    for other in range(count):
        place += priors[other] > prior
    while tree.nodes[place].turn != VACANT:
        place += 1
    return place


@jit
def _adopt(tree: Tree, index: int, old: int, first: int, board: Board) -> bool:
    node = tree.nodes[index]
    link_children(tree, node, old, first)
    linked = is_active(tree, node.first_child)
    if linked and tree.settings.transpositions and index != ROOT:
        transpositions.remember(tree, index, board)
    return linked
