"""A bot to make your own. It plays any game.

playout match connect4 FILE:Starter random --games 10
playout match ten FILE:Starter:tries=50 classic:sims=20 --games 10
playout bot FILE:Starter
"""

import random
from statistics import fmean

from playout import CHANCE, Game
from playout_bots import Bot, Candidate, Turn

LONGEST_PLAYOUT = 100


class Starter(Bot):
    """Plays the move that does best in a few random games."""

    def __init__(self, tries: int = 3) -> None:
        """Each argument is a key of the bot's spec."""
        self.tries = tries

    def choose(self, position: Game, turn: Turn) -> str:
        moves, candidates = list(position.legal()), []
        for move in random.sample(moves, len(moves)):
            scores = [play_out(position.play(move), position.turn()) for _ in range(self.tries)]
            candidates.append(Candidate(move, visits=self.tries, value=fmean(scores)))
            if turn.stop.is_set():  # Time is nearly up.
                break
        candidates.sort(key=lambda candidate: candidate.value, reverse=True)
        best = candidates[0]
        turn.report(
            value=best.value, candidates=candidates, simulations=self.tries * len(candidates)
        )
        return best.move


def play_out(position: Game, seat: str) -> float:
    """The seat's score after random moves, from 0 to 1."""
    for _ in range(LONGEST_PLAYOUT):
        if outcome := position.outcome():
            return position.scores(outcome)[seat]
        odds = position.chances() if position.turn() == CHANCE else None
        position = position.play(*random.choices(position.legal(), odds))
    return 0.5
