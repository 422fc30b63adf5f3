"""Two threads on one tree beside one thread. It needs two idle cores."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from playout import Game, find_game
from races import ours
from races.matches import match
from races.race import Options, Result, Side, race

GAMES_A_ROUND = 30
MATCHES = {
    "chess": (20, ["--adjudicate"]),
    "escape": (3, []),
}
"""Milliseconds a move, and flags."""


def _rate(start: Game, threads: int, seed: int) -> float:
    return ours.rate(start, f"mcts:movetime=500,threads={threads},seed={seed}")


def _twice_at_once(side: Side, seed: int) -> float:
    with ThreadPoolExecutor(2) as threads:
        return sum(threads.map(side, (seed, seed)))


def simulations(options: Options) -> Iterator[Result]:
    for game in MATCHES:
        rate = partial(_rate, find_game(game).setup())
        title = f"{game}: mcts on two threads over one"
        sides = partial(rate, 2), partial(rate, 1)
        yield race(title, ours.RATE, sides, 4 * options.rounds, least=1.7)
    rate = partial(_rate, find_game("chess").setup(), 1)
    title = "what the machine allows: two chess searches that share nothing, over one"
    yield race(title, ours.RATE, (partial(_twice_at_once, rate), rate), 4 * options.rounds)


def strength(options: Options) -> Iterator[Result]:
    """The target is for the low end of the 95% interval."""
    games = GAMES_A_ROUND * options.rounds
    for game, (movetime, flags) in MATCHES.items():
        specs = [f"mcts:movetime={movetime},threads={threads}" for threads in (2, 1)]
        tally = match(game, specs, games, "--concurrency=1", *flags)
        title = f"{game}, {movetime} ms a move: two threads' score against one, less its margin"
        yield Result(title, str(tally), tally.score - tally.margin, least=0.5)
