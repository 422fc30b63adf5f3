"""A house bot's search, followed by spectators on a real server, beside the same search alone."""

import asyncio
from collections.abc import Iterator
from functools import partial

from playout import Game, find_game
from playout_bots import analyse
from races import ours
from races.hosting import first_move, playout_up, wait_until_ready
from races.race import Options, Result, race

SPECTATORS = 10
SPEC = "mcts:movetime=500,memory=256,seed={}"


def _alone(start: Game, seed: int) -> float:
    stats = analyse(start, SPEC.format(seed))
    return 1000 * stats.simulations / stats.elapsed_ms


def _watched(url: str, start: Game, seed: int) -> float:
    seats = dict(zip(start.seats, [SPEC.format(seed), "me"], strict=True))
    stats = asyncio.run(first_move(url, start.id, seats, SPECTATORS))["stats"]
    return float(1000 * stats["simulations"] / stats["elapsed_ms"])


def to_spectators(options: Options) -> Iterator[Result]:
    with playout_up() as (_, url):
        wait_until_ready(url)
        for game in map(find_game, ("chess", "escape")):
            start = game.setup(None, None, game.seats)
            title = f"{game.id}: mcts streaming to {SPECTATORS} spectators over the same alone"
            sides = partial(_watched, url, start), partial(_alone, start)
            yield race(title, ours.RATE, sides, 8 * options.rounds, least=0.97)
