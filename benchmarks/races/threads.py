"""Two threads on one tree beside one thread. It needs two idle cores."""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

from playout import Game, find_game
from races import ours
from races.race import Options, Result, race

GAMES_A_ROUND = 30
MATCHES = {
    "chess": (20, ["--adjudicate"]),
    "escape": (3, []),
}
"""Milliseconds a move, and flags."""


def _rate(start: Game, threads: int, seed: int) -> float:
    return ours.rate(start, f"mcts:movetime=500,threads={threads},seed={seed}")


def simulations(options: Options) -> Iterator[Result]:
    for game in MATCHES:
        rate = partial(_rate, find_game(game).setup())
        title = f"{game}: mcts on two threads over one"
        sides = partial(rate, 2), partial(rate, 1)
        yield race(title, ours.RATE, sides, 2 * options.rounds, least=1.7)


def strength(options: Options) -> Iterator[Result]:
    """The target is for the low end of the 95% interval."""
    games = GAMES_A_ROUND * options.rounds
    for game, (movetime, flags) in MATCHES.items():
        specs = [f"mcts:movetime={movetime},threads={threads}" for threads in (2, 1)]
        with tempfile.TemporaryDirectory() as data:
            command = [sys.executable, "-m", "playout_clients", "match", game, *specs, *flags]
            command += [f"--games={games}", "--openings=generated", "--seed=1", "--concurrency=1"]
            tally = json.loads(subprocess.check_output([*command, f"--data={data}", "--json"]))
        wins, draws, losses = tally["wins"], tally["draws"], tally["losses"]
        score = (wins + draws / 2) / games
        margin = 1.96 * math.sqrt(((wins + draws / 4) / games - score**2) / games)
        figures = f"{wins} wins, {draws} draws, {losses} losses: {score:.3f} ± {margin:.3f}"
        title = f"{game}, {movetime} ms a move: two threads' score against one, less its margin"
        yield Result(title, figures, score - margin, least=0.5)
