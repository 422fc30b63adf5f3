"""Searches that fill their memory."""

import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial

import psutil

from playout import Game, find_game
from playout.spec import SearchSettings
from playout_bots import SearchBot, Turn, analyse
from races.race import Options, Result, number, race, spread

MEMORY = 256
DEADLINE_MS = 20


def _cost(start: Game, simulations: int, growths: list[float], seed: int) -> float:
    """Microseconds a simulation. Notes how far the process has grown, in MB, ten times a second."""
    process = psutil.Process()
    before = process.memory_info().rss
    stats = analyse(
        start,
        f"mcts:sims={simulations},memory={MEMORY},seed={seed}",
        on_report=lambda _: growths.append((process.memory_info().rss - before) / 2**20),
    )
    return 1000 * stats.elapsed_ms / stats.simulations


def scale(options: Options) -> Iterator[Result]:
    for game in ("chess", "escape"):
        start, growths = find_game(game).setup(), list[float]()
        analyse(start, "mcts:sims=1")
        sides = partial(_cost, start, 10**7, growths), partial(_cost, start, 10**6, growths)
        title = f"{game}: mcts at 10 million simulations over 1 million"
        rounds = (options.rounds + 1) // 2
        yield race(title, "microseconds a simulation", sides, rounds, most=1.5)
        title = f"{game}: the process's growth in those searches over their `memory`"
        growth = max(growths)
        yield Result(title, f"{number(growth)} of {MEMORY} MB", growth / MEMORY, most=1.01)


def deadline(options: Options) -> Iterator[Result]:
    """Quick moves, the first of them right after the whole memory has been filled."""
    position = start = find_game("chess").setup()
    moves, taken = list[str](), list[float]()
    with closing(SearchBot("mcts:sims=1000000,seed=1")) as bot:
        while len(taken) <= 12 * options.rounds and not position.outcome():
            began = time.perf_counter()
            moves.append(bot.choose(position, Turn(start, tuple(moves))))
            taken.append((time.perf_counter() - began) * 1000)
            position = position.play(moves[-1])
            bot.settings = SearchSettings(movetime=DEADLINE_MS)
    title = f"chess: the first move of {DEADLINE_MS} ms after a full tree, over {DEADLINE_MS} ms"
    yield Result(title, f"{number(taken[1])} ms", taken[1] / DEADLINE_MS, most=1.1)
    title = f"chess: the slowest move of {DEADLINE_MS} ms after a full tree, over {DEADLINE_MS} ms"
    yield Result(title, f"{spread(taken[1:])} ms", max(taken[1:]) / DEADLINE_MS, most=1.25)
