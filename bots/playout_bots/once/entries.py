"""What the search asks of a game, in terms of the game's own methods.

These are compiled together with those methods, by `jit.plain`, and never run as Python.
"""

from typing import Annotated

from playout.once import Rules
from playout_bots.jit.native import Array
from playout_bots.kernels.evaluator import CUT_OFF, ENDED, LONGEST_PLAYOUT, REPEATABLE
from playout_bots.kernels.rules import CHANCE
from playout_bots.kernels.trial import MAX_MOVES, MAX_TRAIL

Moves = Annotated[Array, "uint16"]
Weights = Annotated[Array, "float32"]
Scores = Annotated[Array, "float64"]

NO_MOVE = -1
ENDINGS = 4
TRACED_PLIES = 1000
TOO_MANY_MOVES = f"a position has more than {MAX_MOVES:,} legal moves"
BAD_ODDS = "odds cannot be negative, or all 0"
BAD_PREFERENCE = "prefer has returned a move that is not legal"
BAD_REWARD = "a reward is outside reward_bounds"


def legal(game: Rules, moves: Moves) -> int:
    count = 0
    if not game.over():
        for move in range(len(game.moves)):
            allowed = bool(game.allows(move))
            if count < MAX_MOVES:
                moves[count] = move
            count += allowed
    if count > MAX_MOVES:
        raise ValueError(TOO_MANY_MOVES)
    return count


def is_over(game: Rules) -> int:
    return bool(game.over()) or not any(game.allows(move) for move in range(len(game.moves)))


def mover(game: Rules) -> int:
    return CHANCE if game.is_chance() else game.mover


def play(game: Rules, move: int) -> int:
    assert 0 <= move < len(game.moves)
    game.make(move)
    return 0


def score(game: Rules, scores: Scores) -> int:
    worst, best = game.reward_bounds
    for seat in range(len(game.seats)):
        reward = game.reward(seat)
        if not worst <= reward <= best:
            raise ValueError(BAD_REWARD)
        scores[seat] = (reward - worst) / (best - worst)
    return 0


def chances(game: Rules, moves: Moves, count: int, weights: Weights) -> int:
    total = 0.0
    for index in range(count):
        weights[index] = odds = game.odds(moves[index])
        total += odds
        if odds < 0:
            raise ValueError(BAD_ODDS)
    if not total > 0:
        raise ValueError(BAD_ODDS)
    for index in range(count):
        weights[index] /= total
    return 0


def playout(
    game: Rules,
    seed: int,
    by_rule: int,
    deck: Moves,
    moves: Moves,
    weights: Weights,
    trail: Moves,
    scores: Scores,
) -> int:
    """Moves to the end. Returns their number times `ENDINGS`, plus the ending."""
    ending = REPEATABLE
    for length in range(LONGEST_PLAYOUT):
        if game.over():
            move = NO_MOVE
        elif game.is_chance():
            seed = _next(seed)
            move = _by_odds(game, seed, moves, weights)
            ending = ENDED
        else:
            move, seed = _at_random(game, seed, deck)
            if game._prefers:  # noqa: SIM102  (decided while compiling)
                if move != NO_MOVE and by_rule:
                    move = preferred(game, seed := _next(seed))
        if move == NO_MOVE:
            score(game, scores)
            return length * ENDINGS + ending
        trail[min(length, MAX_TRAIL - 1)] = move
        play(game, move)
    for seat in range(len(game.seats)):
        scores[seat] = 0.5
    return LONGEST_PLAYOUT * ENDINGS + CUT_OFF


def _at_random(game: Rules, seed: int, deck: Moves) -> tuple[int, int]:
    """Deals from a deck of all moves until one is legal, which asks about far fewer than all."""
    for left in range(len(game.moves), 0, -1):
        seed = _next(seed)
        pick = (_high_half(seed) * left) >> 32
        move = deck[pick]
        assert move < len(game.moves)
        if game.allows(move):
            return move, seed
        deck[pick], deck[left - 1] = deck[left - 1], move
    return NO_MOVE, seed


def preferred(game: Rules, seed: int) -> int:
    move = game.prefer(_high_half(seed) / 2**32)
    if not (0 <= move < len(game.moves) and game.allows(move)):
        raise ValueError(BAD_PREFERENCE)
    return move


def _by_odds(game: Rules, seed: int, moves: Moves, weights: Weights) -> int:
    move, left = NO_MOVE, _high_half(seed) / 2**32
    if count := legal(game, moves):
        chances(game, moves, count, weights)
    for index in range(count):
        if left >= 0 and weights[index] > 0:
            move = moves[index]
            left -= weights[index]
    return move


def trace(game: Rules, seed: int, moves: Moves, weights: Weights, scores: Scores) -> int:
    """A hash of all that is seen in one random game. Stored nets depend on it: never change it."""
    seen = seed
    for _ in range(TRACED_PLIES):
        count = legal(game, moves)
        if count == 0:
            score(game, scores)
            for seat in range(len(game.seats)):
                seen = _next(seen + round(scores[seat] * 4096))
            break
        if game.is_chance():
            chances(game, moves, count, weights)
        for index in range(count):
            seen = _next(seen + moves[index] + round(weights[index] * 4096))
        seen = _next(seen + mover(game))
        play(game, moves[(_high_half(seen) * count) >> 32])
    return _high_half(seen)


def _next(seed: int) -> int:
    """Knuth's linear congruential generator, whose high bits are the good ones."""
    return seed * 6364136223846793005 + 1442695040888963407


def _high_half(seed: int) -> int:
    return (seed >> 32) & 0xFFFF_FFFF


ENTRIES = (legal, is_over, mover, play, score, chances, playout, trace)
LEGAL, IS_OVER, MOVER, PLAY, SCORE, CHANCES, PLAYOUT, TRACE = range(len(ENTRIES))
