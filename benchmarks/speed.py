"""Playout's search beside its peers and beside itself, and how long people wait for it.

    pip install -e ".[bench]"; (cd benchmarks/boardgame_io && npm ci); apt install stockfish
    python benchmarks/speed.py [PART...] [--rounds 5] [--before REVISION] [--movetime 20]

In each round both sides do the same work, one after the other, with compilation left out. A ratio
is the median of the rounds' ratios, since a shared machine's speed drifts. Nothing else should run
meanwhile. Exits with 1 if a target is missed or a peer is not installed.
"""

import argparse
import sys
from collections.abc import Callable, Iterator

from races import (
    limits,
    peers,
    perft,
    policies,
    release,
    release_server,
    streaming,
    threads,
    waiting,
)
from races.race import MissingError, Options, Result

PARTS: dict[str, Callable[[Options], Iterator[Result]]] = {
    "open-spiel": peers.open_spiel,
    "rules-once": peers.rules_once,
    "policy-speed": policies.speed,
    "policy-strength": policies.strength,
    "python-chess": peers.python_chess,
    "boardgame-io": peers.boardgame_io,
    "perft": perft.stockfish,
    "release": release.speed,
    "release-server": release_server.speed,
    "release-games": release.strength,
    "threads": threads.simulations,
    "strength": threads.strength,
    "streaming": streaming.to_spectators,
    "scale": limits.scale,
    "deadline": limits.deadline,
    "commands": waiting.commands,
    "start": waiting.start,
    "level-one": waiting.level_one,
    "compiling": waiting.compiling,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--rounds", type=int, default=5, help="quick races run a multiple of this")
    parser.add_argument(
        "--before", default=release.REVISION, help="the commit that `release` races"
    )
    parser.add_argument("--movetime", type=int, default=20, help="milliseconds, in games")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    if arguments.rounds < 1:
        parser.error("--rounds is at least 1")
    options, missed = Options(arguments.rounds, arguments.before, arguments.movetime), False
    for name in arguments.parts or PARTS:
        try:
            for result in PARTS[name](options):
                print(result, end="\n\n", flush=True)
                missed |= not result.met
        except MissingError as error:
            print(f"{name} was not run: {error}", end="\n\n", flush=True)
            missed = True
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
