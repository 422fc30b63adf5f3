"""Exact values of one-seat games, by expectimax, and what a bot gives away against them."""

from functools import cache
from pathlib import Path

from playout import CHANCE

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"


@cache
def optimum(position):
    """The expected reward under the best policy."""
    if outcome := position.outcome():
        [reward] = outcome.rewards.values()
        return reward
    values = [optimum(position.play(move)) for move in position.legal()]
    if position.turn() == CHANCE:
        return sum(odds * value for odds, value in zip(position.chances(), values, strict=True))
    return max(values)


def expected_reward(start, policy):
    """The exact value of a policy: it is asked once in each position that it can reach."""

    @cache
    def value(position):
        if position.outcome():
            return optimum(position)
        if position.turn() == CHANCE:
            events = zip(position.legal(), position.chances(), strict=True)
            return sum(odds * value(position.play(move)) for move, odds in events)
        legal = position.legal()
        return value(position.play(policy(position) if len(legal) > 1 else legal[0]))

    return value(start)
