"""Chess `mcts` beside the same bot of an earlier commit."""

import os
import shlex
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
from races.matches import match
from races.race import MissingError, Options, Result, race

REVISION = "b59fd3c"
"""The same nets with a plain search: 16-bit rows, no memo and no streaks."""
PACKAGES = ("core", "server", "bots", "clients")
SIMULATIONS = 50_000
MATCH_SIMULATIONS, GAMES_A_ROUND = 4000, 100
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
    return statistics.harmonic_mean(float(ask(f"{spec} {fen}")) for fen in POSITIONS)


def simulations(options: Options) -> Iterator[Result]:
    command = [sys.executable, "-P", ours.__file__]
    with (
        _packages_of(options.before) as path,
        talking_to(command, env=os.environ | {"PYTHONPATH": path}) as before,
        talking_to(command) as now,
    ):
        title = f"chess, {SIMULATIONS:,} simulations: mcts over that of {options.before}"
        sides = partial(_rate, now), partial(_rate, before)
        yield race(title, ours.RATE, sides, 2 * options.rounds, least=1.3)


def strength(options: Options) -> Iterator[Result]:
    """Both play through `playout uci`. Ours fails if the whole 95% interval is below a half."""
    engine = [sys.executable, "-P", "-m", "playout_clients", "uci"]
    with _packages_of(options.before) as path:
        commands = engine, ["env", f"PYTHONPATH={path}", *engine]
        for command in commands:  # Compiling could outlast the wait for an engine.
            subprocess.run(command, input=b"isready\n", stdout=subprocess.DEVNULL, check=True)
        specs = [f"uci:cmd={shlex.join(each)},nodes={MATCH_SIMULATIONS}" for each in commands]
        tally = match("chess", specs, GAMES_A_ROUND * options.rounds, "--adjudicate")
    title = f"chess, {MATCH_SIMULATIONS:,} simulations each: mcts against that of {options.before}"
    yield Result(f"{title}, plus its margin", str(tally), tally.score + tally.margin, least=0.5)
