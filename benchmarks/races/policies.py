"""Policies that are plugged in, beside plain UCT."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playout import Game, find_game
from playout.cores import usable_cores
from playout_bots import play_match
from playout_bots.search.policies import uct
from races import ours
from races.race import Options, Result, Side, race

TEXTBOOK = Path(__file__).parents[2] / "examples/policies/textbook.py"
GAMES = 100


def _rate(start: Game, spec: str) -> Side:
    return lambda seed: statistics.median(
        ours.rate(start, f"{spec},seed={seed + n}") for n in range(3)
    )


def speed(options: Options) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "my_uct.py")
        copy.write_bytes(Path(uct.__file__).read_bytes())
        users = {
            "a user's copy of UCT": f"policy={copy}",
            "the textbook's formula": f"select={TEXTBOOK}",
        }
        for game, simulations in [("connect4", 50_000), ("hex", 10_000)]:
            start, spec = find_game(game).setup(), f"classic:sims={simulations}"
            for (name, key), least in zip(users.items(), (0.9, 0), strict=True):
                sides = _rate(start, f"{spec},{key}"), _rate(start, spec)
                title = f"{game}: {name} over the built-in one"
                yield race(title, ours.RATE, sides, 3 * options.rounds, least=least)


def strength(options: Options) -> Iterator[Result]:
    spec = f"classic:movetime={options.movetime}"
    for policy, least in [("rave", 70), ("grave", 0), ("ucb1-tuned", 0)]:
        plugged = f"{spec},policy={policy}"
        result = play_match("hex", plugged, spec, games=GAMES, seed=1, workers=usable_cores())
        yield Result(f"hex: {policy} against UCT", str(result), 100 * result.score, least=least)
