"""The search against itself: long searches, full trees, threads and reports.

    python benchmarks/search_limits.py [scale] [deadline] [threads] [reports] [--rounds 3]

Each figure is a ratio of two measurements in one run. Exits with 1 on a missed target.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rich.console import Console

from playout import Game, find_game
from playout.protocol.stats import Stats
from playout.spec import SearchSettings
from playout_bots import SearchBot, Turn
from playout_bots.search.budget import Budget
from playout_bots.search.search import Search

GAMES = ("chess", "escape")
SECONDS = 1
DEADLINE_MS = 20


class Ratio(NamedTuple):
    what: str
    value: float
    low: float = 0
    high: float = float("inf")


def search(start: Game, settings: SearchSettings, reporting: bool = False) -> Stats:
    """One fresh `mcts` search. One that reports also writes each frame, as a bot process does."""
    fresh = Search(start, "mcts", settings)
    try:
        fresh.move_to(start, ())
        budget = Budget.of(settings, fresh.tuning, None, 0)
        fresh.run(budget, on_report=serialise if reporting else None)
        return fresh.stats()
    finally:
        fresh.close()


def serialise(stats: Stats) -> None:
    stats.model_dump_json()


def rate(stats: Stats) -> float:
    return stats.simulations / stats.elapsed_ms


def median_ratio(rounds: int, top: Callable[[], Stats], bottom: Callable[[], Stats]) -> float:
    return statistics.median(rate(top()) / rate(bottom()) for _ in range(rounds))


def scale(rounds: int) -> Iterator[Ratio]:
    for game in GAMES:
        start = find_game(game).setup()
        short, long = (search(start, SearchSettings(sims=10**n, seed=1)) for n in (6, 7))
        yield Ratio(
            f"{game}: cost of one of 10 M over one of 1 M", rate(short) / rate(long), high=1.5
        )


def deadline(rounds: int) -> Iterator[Ratio]:
    """Quick moves, the first of them right after the whole memory has been filled."""
    start = find_game("chess").setup()
    bot = SearchBot("mcts", SearchSettings(sims=1_000_000, seed=1))
    moves = [bot.choose(start, Turn(start))]
    bot.settings = SearchSettings(movetime=DEADLINE_MS)
    position = start.after(*moves)
    taken: list[float] = []
    while len(taken) < 20 * rounds and not position.outcome():
        began = time.perf_counter()
        move = bot.choose(position, Turn(start, tuple(moves)))
        taken.append((time.perf_counter() - began) * 1000)
        position = position.play(move)
        moves.append(move)
    yield Ratio("chess: first move after a full tree over 20 ms", taken[0] / DEADLINE_MS, high=1.1)
    yield Ratio("chess: slowest such move over 20 ms", max(taken) / DEADLINE_MS, high=1.25)


def threads(rounds: int) -> Iterator[Ratio]:
    one, two = (SearchSettings(movetime=SECONDS * 1000, threads=count) for count in (1, 2))
    for game in GAMES:
        start = find_game(game).setup()
        value = median_ratio(rounds, partial(search, start, two), partial(search, start, one))
        yield Ratio(f"{game}: simulations of two threads over one", value, low=1.7)


def reports(rounds: int) -> Iterator[Ratio]:
    settings = SearchSettings(movetime=SECONDS * 1000, seed=1)
    for game in GAMES:
        quiet = partial(search, find_game(game).setup(), settings)
        value = median_ratio(rounds, partial(quiet, reporting=True), quiet)
        yield Ratio(f"{game}: simulations with reports over without", value, low=0.97)


def main() -> int:
    parts = {part.__name__: part for part in (scale, deadline, threads, reports)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default all")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    missed = False
    for name in arguments.parts or parts:
        with Console(stderr=True).status(f"Measuring {name}"):
            ratios = list(parts[name](arguments.rounds))
        for what, value, low, high in ratios:
            target = f"at least {low}" if low else f"at most {high}"
            met = low <= value <= high
            missed |= not met
            print(f"{what:<52}{value:6.2f}   {target}{'' if met else ', missed'}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
