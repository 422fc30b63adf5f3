"""The bot `random`."""

import random

from playout.game import Game
from playout.protocol.stats import Candidate, Stats
from playout.spec import SearchSettings
from playout_bots.bot import Bot, Turn


class RandomBot(Bot):
    """Plays any legal move."""

    def __init__(self, settings: SearchSettings) -> None:
        self._random = random.Random(settings.seed)

    def choose(self, position: Game, turn: Turn) -> str:
        legal = position.legal()
        move = self._random.choice(legal)
        turn.report(Stats(pv=[move], candidates=[Candidate(move=move, prior=1 / len(legal))]))
        return move
