"""The four phases of a simulation, and the loop that drives them.

This is the only search. It is compiled for a game with a kernel, and interpreted for any other.

A simulation can be left pending after any phase, since its path and its trial hold all that it
needs, and its virtual loss steers others elsewhere. So the lab shows one phase at a time, and an
evaluator of batches can take the place of `simulate` for several paths at once.
"""

from playout_bots.jit.instructions import prefetch
from playout_bots.jit.native import inline, jit
from playout_bots.kernels import rules
from playout_bots.kernels.evaluator import CUT_OFF, evaluate
from playout_bots.kernels.rules import CHANCE, Board
from playout_bots.kernels.trial import Trial
from playout_bots.search.expansion import add_children, has_children, prepare_root
from playout_bots.search.extensions import best_line, expectimax, played_moves, solver
from playout_bots.search.path import MAX_DEPTH, SearchPath
from playout_bots.search.policies.door import policy_backup
from playout_bots.search.policies.exploration import widen_score_range
from playout_bots.search.policies.step import step_at
from playout_bots.search.runtime import pending_updates
from playout_bots.search.runtime.atomics import add_value, add_visits
from playout_bots.search.selection import select_child
from playout_bots.search.tree import NONE, ROOT, TERMINAL, UNPROVEN, Node, Tree, scaled

SELECT, EXPAND, SIMULATE, BACKPROPAGATE = 1, 2, 4, 8
ALL_PHASES = SELECT | EXPAND | SIMULATE | BACKPROPAGATE


@jit
def drive(tree: Tree, path: SearchPath, board: Board, trial: Trial, count: int, phases: int) -> int:
    """Runs up to `count` simulations, or some phases of one, and returns how many."""
    if phases & SELECT:
        prepare_root(tree, board, trial)
    done = 0
    while done < count:
        if phases & SELECT:
            select(tree, path, board, trial)
        if phases & EXPAND:
            expand(tree, path, board, trial)
        if phases & SIMULATE:
            simulate(tree, path, board, trial)
        if phases & BACKPROPAGATE:
            backpropagate(tree, path, board, trial)
            if best_line.has_untried_shortcut(tree, path):
                best_line.try_shortcut(tree, path, board, trial)
        done += 1
        if tree.allocator.pause:
            break
    if tree.settings.defer_updates:
        pending_updates.flush_all(tree, path.pending)
    return done


@inline
def select(tree: Tree, path: SearchPath, board: Board, trial: Trial) -> None:
    """Follows the policy from the root, as far as its moves have been tried."""
    rules.rewind(board)
    path.depth, path.untried, path.solved = 0, NONE, False
    trial.length = 0
    _visit(tree, path, tree.nodes[ROOT])
    # A proof ends the descent, until the root has one. Then the search looks for quicker wins.
    stop_at_proofs = tree.nodes[ROOT].proof == UNPROVEN
    index = ROOT
    while path.depth < MAX_DEPTH - 2 and has_children(tree, index, board):
        index = select_child(tree, path, trial)
        node = tree.nodes[index]
        if node.visits == 0:
            path.untried = index
            break
        _descend(tree, path, board, index)
        if node.proof != UNPROVEN and stop_at_proofs:
            path.solved = True
            break


@inline
def expand(tree: Tree, path: SearchPath, board: Board, trial: Trial) -> None:
    """Adds one untried move to the tree. A node's moves are listed only when one is needed."""
    index, child = path.nodes[path.depth], path.untried
    node = tree.nodes[index]
    is_leaf = node.first_child == NONE and node.turn != TERMINAL and not path.solved
    if is_leaf and path.depth < MAX_DEPTH - 2 and add_children(tree, index, board, trial):
        child = select_child(tree, path, trial)
    if child != NONE:
        _descend(tree, path, board, child)
    path.deepest = max(path.deepest, path.depth)


@inline
def simulate(tree: Tree, path: SearchPath, board: Board, trial: Trial) -> None:
    """Scores the position that the path has reached, by the evaluator or by its proof."""
    if path.solved:
        path.ending = CUT_OFF
        for seat in range(tree.settings.seats):
            trial.scores[seat] = solver.proven_score(tree, path.nodes[path.depth], seat)
    else:
        path.ending = evaluate(board, trial)


@inline
def backpropagate(tree: Tree, path: SearchPath, board: Board, trial: Trial) -> None:
    """Adds its owner's score to each node of the path. Then the extensions take their turns."""
    if tree.settings.reads_moves:
        played_moves.mark_playout(tree, path, board, trial)
    for depth in range(path.depth, -1, -1):
        index, score = path.nodes[depth], trial.scores[path.owners[depth]]
        if tree.settings.reads_moves:
            played_moves.mark_step(tree, path, trial, depth)
        value = scaled(policy_backup(tree.policy, step_at(tree, path, trial, depth), score))
        if path.deferred[depth]:
            pending_updates.defer(tree, path.pending, index, value)
        else:
            add_value(tree, tree.nodes[index], value)
    if tree.settings.reads_moves:
        played_moves.unmark(tree, path, trial)
    if tree.settings.adaptive:
        widen_score_range(tree, trial.scores[path.owners[0]])
    if tree.settings.proofs:
        solver.back_up(tree, path, trial)
        best_line.keep_if_best(tree, path, trial)
    if tree.settings.expectimax:
        expectimax.back_up(tree, path)


@inline
def _descend(tree: Tree, path: SearchPath, board: Board, index: int) -> None:
    node, seat = tree.nodes[index], tree.nodes[path.nodes[path.depth]].turn
    prefetch(tree.nodes[node.first_child])
    rules.play(board, node.move)
    path.depth += 1
    if _visit(tree, path, node):
        path.new_nodes += 1
    path.nodes[path.depth] = index
    path.owners[path.depth] = path.owners[path.depth - 1] if seat == CHANCE else seat


@inline
def _visit(tree: Tree, path: SearchPath, node: Node) -> bool:
    """Counts a visit, unless that is deferred. Returns whether it is the node's first."""
    deferred = path.deferred[path.depth] = pending_updates.is_busy(tree, node)
    return not deferred and add_visits(tree, node, 1) == 0
