"""Chess `mcts` beside the same bot of an earlier commit."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import chess

from races import ours
from races.child import Ask, talking_to
from races.race import MissingError, Options, Result, counted, race

REVISION = "b59fd3c"
"""The same nets and formulas, with no memo, no leads and a plain sort."""
PACKAGES = ("core", "bots")
SIMULATIONS, COMPARED_SIMULATIONS = 50_000, 10_000
POSITIONS = [
    chess.STARTING_FEN,
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/5pk1/r5p1/P6p/7P/6P1/5PK1/R7 w - - 0 40",
]


@contextmanager
def _packages_of(revision: str) -> Iterator[str]:
    """As a `PYTHONPATH`."""
    command = ["git", "archive", "--end-of-options", revision, *PACKAGES]
    try:
        archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    except (OSError, subprocess.CalledProcessError):
        raise MissingError(f"it needs a Git clone that has the commit {revision}") from None
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield os.pathsep.join(f"{folder}/{package}" for package in PACKAGES)


def _rate(ask: Ask, seed: int) -> float:
    spec = f"mcts:sims={SIMULATIONS},seed={seed}"
    rates = (json.loads(ask(f"{spec} {fen}"))[0] for fen in POSITIONS)
    return float(statistics.harmonic_mean(rates))


def _same_visits(now: Ask, before: Ask, games: int) -> Result:
    """In every tenth position of games whose moves are drawn by their visits."""
    dice, same = random.Random(1), []
    for _ in counted("Comparing", games):
        board = chess.Board()
        while board.ply() < 120 and not board.is_game_over(claim_draw=True):
            if board.ply() % 10 == 9:
                question = f"mcts:sims={COMPARED_SIMULATIONS} {board.fen()}"
                same.append(json.loads(now(question))[1] == json.loads(before(question))[1])
            visits = json.loads(now(f"mcts:sims=100 {board.fen()}"))[1]
            board.push_uci(dice.choices(list(visits), list(visits.values()))[0])
    title = (
        f"chess, {COMPARED_SIMULATIONS:,} simulations: the share of searches with the same visits"
    )
    return Result(title, f"{sum(same)} of {len(same)}", sum(same) / len(same), least=0.99)


def chess_mcts(options: Options) -> Iterator[Result]:
    command = [sys.executable, "-P", ours.__file__]
    with (
        _packages_of(options.before) as path,
        talking_to(command, env=os.environ | {"PYTHONPATH": path}) as before,
        talking_to(command) as now,
    ):
        title = f"chess, {SIMULATIONS:,} simulations: mcts over that of {options.before}"
        sides = partial(_rate, now), partial(_rate, before)
        yield race(title, ours.RATE, sides, 2 * options.rounds, least=1.3)
        yield _same_visits(now, before, 4 * options.rounds)
