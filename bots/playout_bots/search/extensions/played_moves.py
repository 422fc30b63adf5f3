"""Which seat was the first to make each move of a simulation, for all-moves-as-first policies."""

from playout_bots.jit.native import inline, jit
from playout_bots.kernels import rules
from playout_bots.kernels.rules import Board
from playout_bots.kernels.trial import MAX_TRAIL, Trial
from playout_bots.search.path import SearchPath
from playout_bots.search.tree import Tree


@jit
def mark_playout(tree: Tree, path: SearchPath, board: Board, trial: Trial) -> None:
    """A playout notes its moves and not their seats, so it is played again. Chance marks none."""
    rules.rewind(board)
    for depth in range(path.depth):
        rules.play(board, tree.nodes[path.nodes[depth + 1]].move)
    for ply in range(min(trial.length, MAX_TRAIL - 1)):
        move = trial.trail[ply]
        if not trial.by_move[move]:
            trial.by_move[move] = rules.mover(board) + 1
        rules.play(board, move)


@inline
def mark_step(tree: Tree, path: SearchPath, trial: Trial, depth: int) -> None:
    """Adds the move that the path made from this depth."""
    if depth < path.depth:
        move = tree.nodes[path.nodes[depth + 1]].move
        trial.by_move[move] = tree.nodes[path.nodes[depth]].turn + 1


@jit
def unmark(tree: Tree, path: SearchPath, trial: Trial) -> None:
    for depth in range(path.depth):
        trial.by_move[tree.nodes[path.nodes[depth + 1]].move] = 0
    for ply in range(min(trial.length, MAX_TRAIL - 1)):
        trial.by_move[trial.trail[ply]] = 0
