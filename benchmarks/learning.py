"""Trains a game from nothing, and measures the nets and the memory that it took.

    python benchmarks/learning.py GAME [--minutes 10] [--folder DIR] [--games 200] [--movetime 25]

Connect Four's nets then search the solved positions in ../shared/connect4, which training never
reads. Any other game's play `mcts:nets=none` at equal time, from varied openings. A folder that
has nets already is only measured. Exits with 1 if a target is missed.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from races.race import Result, counted

from playout import find_game
from playout.cores import usable_cores
from playout_bots import SearchBot, Turn

POSITIONS = Path(__file__).parents[2] / "shared/connect4/positions.txt"
SIMULATIONS = 600
MOST_WRONG = {"beginning-hard": 9, "beginning-medium": 2.5, "middle-medium": 3.5}
ELSEWHERE = 0.5
PLAYOUT = (sys.executable, "-m", "playout_clients")


def train(game: str, folder: Path, minutes: float) -> Result:
    subprocess.run(
        [*PLAYOUT, "train", folder, f"--game={game}", f"--minutes={minutes}"], check=True
    )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    return Result(f"{game}: peak memory of training", f"{peak:.2f} GB", peak, most=2)


def mistakes(nets: Path) -> Iterator[Result]:
    bot = SearchBot(f"mcts:sims={SIMULATIONS},reuse=false,seed=1,nets={nets}")
    start, lines = find_game("connect4").setup(), POSITIONS.read_text().splitlines()
    wrong, total = Counter[str](), Counter[str]()
    for number in counted("positions", len(lines)):
        name, moves, results = lines[number - 1].split()
        position = start.after(*moves)
        chosen = results[int(bot.choose(position, Turn(position))) - 1]
        wrong[name] += chosen != next(result for result in "WDL" if result in results)
        total[name] += 1
    for name, count in total.items():
        share, most = 100 * wrong[name] / count, MOST_WRONG.get(name, ELSEWHERE)
        yield Result(f"{name}: wrong moves", f"{share:.1f}% of {count:,}", share, most=most)


def match(game: str, nets: Path, games: int, movetime: int) -> Result:
    bots = [f"mcts:movetime={movetime},nets={each}" for each in (nets, "none")]
    flags = f"--games={games}", f"--concurrency={usable_cores()}", "--seed=1", "--json"
    with tempfile.TemporaryDirectory() as data:
        command = [*PLAYOUT, "match", game, *bots, *flags, f"--data={data}"]
        report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    score = 100 * (report["wins"] + report["draws"] / 2) / games
    figures = f"+{report['wins']} ={report['draws']} -{report['losses']}: {score:.1f}%"
    return Result(f"{game}: against no nets, at {movetime} ms a move", figures, score, least=85)


def measure(options: argparse.Namespace, folder: Path) -> Iterator[Result]:
    if not (nets := folder / "nets.npz").exists():
        yield train(options.game, folder, options.minutes)
    if options.game == "connect4":
        yield from mistakes(nets)
    else:
        yield match(options.game, nets, options.games, options.movetime)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--folder", type=Path, help="keeps the nets there")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--movetime", type=int, default=25, help="milliseconds")
    options, missed = parser.parse_args(), False
    with tempfile.TemporaryDirectory() as scratch:
        for result in measure(options, (options.folder or Path(scratch)).absolute()):
            print(result, end="\n\n", flush=True)
            missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
