"""Our side of a race.

As a program, it answers each line `SPEC FEN` with what `search` returns, as JSON.
"""

import json
import sys
import time
from contextlib import closing

from playout import Game, find_game
from playout.spec import Spec
from playout_bots import SearchBot, Turn

RATE = "simulations a second"


def bot_of(spec: str) -> SearchBot:
    """In the long form, which the commit that `before` races needs."""
    parsed = Spec.parse(spec)
    return SearchBot(parsed.kind, parsed.search_settings())


def search(position: Game, spec: str) -> tuple[float, dict[str, int]]:
    """The `RATE` of a new bot's whole `choose`, its report included, and each move's visits."""
    with closing(bot_of(spec)) as bot:
        bot.prepare(position)
        began = time.perf_counter()
        bot.choose(position, turn := Turn(position))
        seconds = time.perf_counter() - began
    assert turn.stats and bot.settings.sims in (None, turn.stats.simulations)
    visits = {candidate.move: candidate.visits for candidate in turn.stats.candidates}
    return turn.stats.simulations / seconds, visits


def rate(position: Game, spec: str) -> float:
    return search(position, spec)[0]


if __name__ == "__main__":
    for line in sys.stdin:
        spec, fen = line.split(maxsplit=1)
        print(json.dumps(search(find_game("chess").setup(fen), spec)), flush=True)
