"""The evaluator of a game, as the search calls it: from a position to a value and to priors.

A kernel may replace any of the three dispatched functions. Without them a position is worth the
result of one random playout, and all moves have the same prior.
"""

from playout_bots.jit.dispatch import dispatched
from playout_bots.jit.native import Array, inline
from playout_bots.kernels import rules
from playout_bots.kernels.rules import CHANCE, Board
from playout_bots.kernels.trial import MAX_SEATS, Trial, note_move, random_below, random_index

# How an evaluation ends.
CUT_OFF = 0
"""Before the end of the game: the scores are an estimate."""
ENDED = 1
"""At the end of the game. If it made no move, the search takes the scores as certain."""
WON = 2
"""`ENDED`, and for a lone seat that is certain to win by repeating these moves.

The search keeps the line with the highest score, then the fewest moves, and plays it.
"""
REPEATABLE = 3
"""`ENDED`, by moves in which chance had no say."""
PROVEN = 4
"""With no move made: the scores are those of best play, which lasts for `trial.plies` moves."""

LONGEST_PLAYOUT = 20_000


@inline
def random_playout(board: Board, trial: Trial) -> int:
    """Uniformly random moves to the end of the game. One that never ends is scored as even."""
    ending = REPEATABLE
    while trial.length < LONGEST_PLAYOUT:
        count = rules.legal(board, trial.moves)
        if count == 0:
            rules.score(board, trial.scores)
            return ending
        if rules.mover(board) == CHANCE:
            rules.chances(board, trial.moves, count, trial.weights)
            move, ending = trial.moves[random_index(trial, trial.weights, count)], ENDED
        else:
            move = trial.moves[random_below(trial, count)]
        note_move(trial, move)
        rules.play(board, move)
    for seat in range(MAX_SEATS):
        trial.scores[seat] = 0.5
    return CUT_OFF


@dispatched(random_playout)
def playout(board: Board, trial: Trial) -> int:
    """`evaluate`, by playing on. A kernel's own may weigh its moves, or stop early."""
    return board.playout(trial)  # type: ignore[no-any-return]


@dispatched(lambda board, trial: playout(board, trial))
def evaluate(board: Board, trial: Trial) -> int:
    """Writes the position's value for each seat into `trial.scores`, and returns how it ended.

    The position may already be over. The board may be left anywhere.
    """
    return playout(board, trial)


@dispatched(rules.uniform)
def priors(board: Board, moves: Array, count: int, weights: Array) -> None:
    """Writes a probability for each listed move.

    It is asked only by a policy that uses priors, and only when a position is visited again.
    """
    board.priors(moves, count, weights)
