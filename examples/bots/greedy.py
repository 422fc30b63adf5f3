"""A chess bot that takes what it can: playout match chess examples/bots/greedy.py:Greedy random"""

from playout import Game
from playout_bots import Bot, Turn

WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}


class Greedy(Bot):
    games = ("chess",)

    def choose(self, position: Game, turn: Turn) -> str:
        move = min(position.legal(), key=lambda move: material(position.play(move)))
        turn.report(pv=[move], nodes=len(position.legal()), depth=1)
        return move


def material(position: Game) -> int:
    """What both sides have left, read from the FEN."""
    return sum(WORTH.get(letter, 0) for letter in str(position).split()[0].lower())
