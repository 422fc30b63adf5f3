"""The chess move generator: every published perft count, then its speed beside Stockfish's.

    python benchmarks/chess_perft.py [--folder ../shared/chess] [--max-nodes N] [--rounds 5]

The folder holds perft_standard.epd and perft_tricky.perft. Both sides count the last half-move
in bulk, hash nothing and use one thread. Stockfish comes from `apt install stockfish`;
`--rounds 0` does without it. Exits with 1 on a wrong count or a missed target.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess
from rich.console import Console
from rich.progress import track

from playout_bots.kernels.chess.bits import BMI2
from playout_bots.kernels.chess.perft import perft

TARGET = 1.5
RACES = {
    "start": (chess.STARTING_FEN, 6),
    "Kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    "rook ending": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
}


class Count(NamedTuple):
    fen: str
    depth: int
    nodes: int


def published(folder: Path) -> Iterator[Count]:
    for line in (folder / "perft_standard.epd").read_text().splitlines():
        fen, *counts = line.split(";D")
        for count in counts:
            yield Count(fen, *map(int, count.split()))
    for line in (folder / "perft_tricky.perft").read_text().splitlines():
        word, _, rest = line.partition(" ")
        if word == "epd":
            fen = rest
        elif word == "perft":
            yield Count(fen, *map(int, rest.split()))


def check(counts: list[Count]) -> bool:
    wrong = 0
    for count in track(counts, "Counting", console=Console(stderr=True), transient=True):
        # Some of the positions castle as in Chess960.
        nodes = perft(chess.Board(count.fen, chess960=True), count.depth)
        if nodes != count.nodes:
            print(f"WRONG: {nodes:,} for {count}")
            wrong += 1
    total = sum(count.nodes for count in counts)
    print(f"{len(counts) - wrong} of {len(counts)} counts match, {total:,} nodes in all")
    return not wrong


def time_ours(fen: str, depth: int) -> tuple[int, float]:
    began = time.perf_counter()
    return perft(chess.Board(fen), depth), time.perf_counter() - began


def time_stockfish(path: str, fen: str, depth: int) -> tuple[int, float]:
    """Nodes and seconds, without the engine's start-up."""
    with subprocess.Popen(path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def ask(command: str, answer: str) -> str:
            assert engine.stdin and engine.stdout
            print(command, file=engine.stdin, flush=True)
            return next(line for line in engine.stdout if line.startswith(answer))

        ask(f"position fen {fen}\nisready", "readyok")
        began = time.perf_counter()
        total = ask(f"go perft {depth}", "Nodes searched")
        return int(total.split(":")[1]), time.perf_counter() - began


def race(stockfish: str, name: str, rounds: int) -> bool:
    fen, depth = RACES[name]
    ours, theirs = [], []
    for _ in range(rounds):
        nodes, seconds = time_ours(fen, depth)
        their_nodes, their_seconds = time_stockfish(stockfish, fen, depth)
        if nodes != their_nodes:
            sys.exit(f"{name}: we count {nodes:,} nodes and Stockfish {their_nodes:,}.")
        ours.append(nodes / seconds / 1e6)
        theirs.append(nodes / their_seconds / 1e6)
    ratio = statistics.median(ours) / statistics.median(theirs)
    print(f"{name}, depth {depth}: {spread(ours)} against {spread(theirs)}: {ratio:.2f} times")
    return ratio >= TARGET


def spread(rates: list[float]) -> str:
    return f"{statistics.median(rates):.0f} M/s ({min(rates):.0f} to {max(rates):.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--folder", type=Path, default=Path(__file__).parents[2] / "shared/chess")
    parser.add_argument("--max-nodes", type=int, default=sys.maxsize, help="skip larger counts")
    parser.add_argument("--rounds", type=int, default=5, help="of the race with Stockfish")
    arguments = parser.parse_args()
    stockfish = shutil.which("stockfish", path=os.environ["PATH"] + os.pathsep + "/usr/games") or ""
    if arguments.rounds and not stockfish:
        sys.exit("Stockfish is not installed; install it, or pass --rounds 0.")
    try:
        counts = [c for c in published(arguments.folder) if c.nodes <= arguments.max_nodes]
    except OSError as error:
        sys.exit(f"Cannot read {error.filename}; name the folder with --folder.")

    began = time.perf_counter()
    perft(chess.Board(), 1)
    print(f"Ready in {time.perf_counter() - began:.1f} s, {'BMI2' if BMI2 else 'portable'} code")
    passed = [check(counts)]
    if arguments.rounds:
        print(f"Nodes a second, Playout against Stockfish (target: {TARGET} times)")
        passed += [race(stockfish, name, arguments.rounds) for name in RACES]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
