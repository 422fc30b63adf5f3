"""Nim with hooks: playout match examples/games/nim_hooks.py:HookedNim perfect mcts:level=2"""

import random
from collections.abc import Mapping
from typing import Any

from nim import Nim

from playout import Game, PlayoutError
from playout.bot_kinds import BotKind
from playout.hooks import Hooks
from playout.levels import Handicap, Ladder, Levels


def best_move(position: Game) -> str:
    """Leaves a multiple of four, if it can."""
    assert isinstance(position, Nim)
    return str(position.stones % 4 or 1)


class PerfectKind(BotKind):
    """The bot `perfect`."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        if keys:
            raise PlayoutError("The bot perfect has no keys.")
        super().__init__(keys)

    def make_bot(self) -> Any:
        from playout_bots import Bot, Turn  # Here, since a server loads this file too.

        class Perfect(Bot):
            def choose(self, position: Game, turn: Turn) -> str:
                return best_move(position)

        return Perfect()


def random_pile(seed: int) -> str:
    return str(HookedNim(stones=random.Random(seed).randrange(10, 40)))


class HookedNim(Nim):
    """Take one, two or three stones. Whoever takes the last one wins."""

    hooks = Hooks(
        levels=Levels(ladders={2: Ladder(tuple(Handicap(3**n, 1.0, 0.5) for n in range(1, 8)))}),
        bot_kinds={"perfect": PerfectKind},
        start_generator=random_pile,
        node_label=lambda position: str(position.stones),
    )
