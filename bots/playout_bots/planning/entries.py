"""What the planner asks of a game that is written once. `jit.plain` compiles these with it."""

from playout.once import Rules
from playout_bots.once.entries import (
    BAD_ODDS,
    BAD_REWARD,
    Moves,
    Scores,
    is_over,
    legal,
    play,
    preferred,
)

NO_KEY, KNOWN_KEY, ANY_KEY = range(3)
"""Which keys `status` need tell apart: none, those that it has given out, or all."""
IS_OVER, REWARD = range(2)
NO_MOVE = -1


def status(game: Rules, wanted: int, facts: Scores) -> int:
    """Returns the key. The reward is the final one, or else what is earned so far."""
    facts[IS_OVER], facts[REWARD] = is_over(game), 0
    if facts[IS_OVER]:
        worst, best = game.reward_bounds
        facts[REWARD] = reward = game.reward(0)
        if not worst <= reward <= best:
            raise ValueError(BAD_REWARD)
        return 0
    if game._has_earned:
        facts[REWARD] = game.earned()
    if wanted == NO_KEY:
        return 0
    if game._has_key:  # noqa: SIM108  (only a statement is decided while compiling)
        key = hash(game.key())
    else:
        key = hash(game)
    return key >> 1


def survey(game: Rules, moves: Moves, odds: Scores) -> int:
    """Lists the moves, and returns how many. On chance's turn, that is negated."""
    count = legal(game, moves)
    if not game.is_chance():
        return count
    total = 0.0
    for index in range(count):
        odds[index] = game.odds(moves[index])
        total += odds[index]
    for index in range(count):
        if not (odds[index] >= 0 and total > 0):
            raise ValueError(BAD_ODDS)
        odds[index] /= total
    return -count


def suggest(game: Rules, seed: int) -> int:
    if game._prefers:  # noqa: SIM108
        move = preferred(game, seed)
    else:
        move = NO_MOVE
    return move


ENTRIES = (play, status, survey, suggest)
PLAY, STATUS, SURVEY, SUGGEST = range(len(ENTRIES))
