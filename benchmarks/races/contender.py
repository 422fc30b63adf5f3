"""A bot as a program, through names that every release has.

It answers each line of JSON, the arguments of `think`, with one of `Answer`.
"""

import json
import sys
import time
from functools import lru_cache
from typing import NamedTuple

from playout import find_game
from playout_bots import SearchBot, Turn


class Answer(NamedTuple):
    move: str
    value: float
    rate: float
    """Simulations a CPU-second, over the whole `choose`."""


@lru_cache(maxsize=1)
def _bot(spec: str, game: str, position: str | None) -> SearchBot:
    """It lasts for one match, and so keeps its tree."""
    bot = SearchBot(spec)
    bot.prepare(find_game(game).setup(position))
    return bot


def think(spec: str, game: str, position: str | None, moves: list[str]) -> Answer:
    bot, start = _bot(spec, game, position), find_game(game).setup(position)
    now, turn = start.after(*moves), Turn(start, moves)
    began = time.process_time()
    move = bot.choose(now, turn)
    seconds = time.process_time() - began
    assert turn.stats
    return Answer(move, turn.stats.value, turn.stats.simulations / seconds)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(think(*json.loads(line))), flush=True)
