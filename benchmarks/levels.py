"""Plays each level of `mcts` against the one below, in one process, and rates them.

    python benchmarks/levels.py GAME [--games 200] [--top-games N] [--levels 1-8] [--duel]
    python benchmarks/levels.py chess --anchor 4=0 --anchor 7=7 [--top movetime=250]

Two seats play each start twice, once from each side: chess from ../shared/chess/openings.pgn,
and a game that is written once after two random moves.
Escape uses ../shared/escape/maps.jsonl; without `--duel` both run the same map, and the higher
score wins, then the fewer ticks. `--anchor LEVEL=SKILL` also plays that level against Stockfish at
that `Skill Level`, which puts the ratings on its scale. Exits with 1 if a level scores below 65%.
"""

import argparse
import json
import random
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from rich.console import Console
from rich.progress import track

from playout import CHANCE, Game, PlayoutError, Rules, load_game
from playout.books import Book
from playout.levels import NAMES, TOP_LEVEL, level_spec
from playout.spec import Spec
from playout.tournament.elo import elo_from, error_of, expected_score
from playout.tournament.openings import random_opening
from playout_bots.games.chess.uci.command_line import find_program
from playout_bots.players.bot import Turn
from playout_bots.players.kinds import make_bot

T = TypeVar("T", float, tuple[float, int])
SHARED = Path(__file__).parents[2] / "shared"
NEEDED = 0.65
SKILL_RATINGS = dict(enumerate((1320, 1468, 1608, 1742, 1923, 2204, 2363, 2500, 2596, 2703, 2788)))
"""Stockfish's own calibration of `Skill Level`, against the CCRL blitz list."""
STOCKFISH_MS = 50
"""It picks its move at a depth of its skill plus one, so more time adds little."""


class Start(NamedTuple):
    position: Game
    moves: tuple[str, ...] = ()


class Result(NamedTuple):
    score: float
    elo: float
    error: float
    games: int

    def __str__(self) -> str:
        low, high = (expected_score(self.elo + side * self.error) for side in (-1, 1))
        return (
            f"{self.score:.1%} ({low:.0%} to {high:.0%}) in {self.games} games, "
            f"{self.elo:+.0f} ± {self.error:.0f} Elo"
        )


def starts_of(game: type[Game], duel: bool, seed: int) -> Callable[[int], Start]:
    seats = game.seats if duel else None
    if game.id == "chess":
        book = Book(SHARED / "chess/openings.pgn", game, print)
        return lambda n: Start(game.setup((line := book.opening(seed, n)).position), line.moves)
    if game.id == "escape":
        lines = (SHARED / "escape/maps.jsonl").read_text().splitlines()
        maps = ["\n".join(json.loads(line)["rows"]) for line in lines]
        random.Random(seed).shuffle(maps)
        return lambda n: Start(game.setup(maps[n % len(maps)], seats=seats))
    if issubclass(game, Rules):
        return lambda n: Start(game.setup(), tuple(random_opening(game.setup(), seed, n, 1)[:2]))
    return lambda _: Start(game.setup(seats=seats))


def play(start: Start, specs: Sequence[str], seed: int) -> tuple[list[float], int]:
    """Each seat's score, and the ticks used. The last spec takes any further seats."""
    first, moves, dice = start.position, list(start.moves), random.Random(seed)
    position, seats = first.after(*moves), first.players()
    with ExitStack() as stack:
        bots = {}
        for index, seat in enumerate(seats):
            text = specs[min(index, len(specs) - 1)]
            spec = Spec.parse(text)
            if spec.kind == "mcts":
                spec.keys["seed"] = str(random.Random(f"{seed} {seat} {text}").getrandbits(60))
            bots[seat] = stack.enter_context(closing(make_bot(spec)))
            bots[seat].prepare(first)
        while (outcome := position.outcome()) is None:
            if position.turn() == CHANCE:
                moves += dice.choices(position.legal(), position.chances())
            else:
                moves.append(bots[position.turn()].choose(position, Turn(first, tuple(moves))))
            position = position.play(moves[-1])
    return [first.scores(outcome)[seat] for seat in seats], position.ticks()


class Contests:
    def __init__(self, game: type[Game], duel: bool, seed: int) -> None:
        self._start, self._seed = starts_of(game, duel, seed), seed * 10**6
        self._alone = cache(self._play_alone)

    def between(self, ours: str, theirs: str, games: int) -> Result:
        solo = len(self._start(0).position.players()) == 1
        count = games if solo else (games + 1) // 2
        rounds = track(range(count), ours, console=Console(stderr=True), transient=True)
        scores = [(self._race if solo else self._pair)(ours, theirs, number) for number in rounds]
        score, played = statistics.mean(scores), count if solo else 2 * count
        return Result(score, elo_from(score, played), error_of(Counter(scores)), played)

    def _pair(self, ours: str, theirs: str, number: int) -> float:
        start, seed = self._start(number), self._seed + 2 * number
        leading, _ = play(start, (ours, theirs), seed)
        following, _ = play(start, (theirs, ours), seed + 1)
        return (_compare(leading[0], leading[1]) + _compare(following[1], following[0])) / 2

    def _race(self, ours: str, theirs: str, number: int) -> float:
        return _compare(self._alone(ours, number), self._alone(theirs, number))

    def _play_alone(self, spec: str, number: int) -> tuple[float, int]:
        (score,), ticks = play(self._start(number), (spec,), self._seed + number)
        return score, -ticks


def _compare(ours: T, theirs: T) -> float:
    return 0.5 if ours == theirs else float(ours > theirs)


def rate(steps: dict[int, Result], anchors: list[tuple[int, int, Result]]) -> dict[int, int]:
    """The ratings that fit all results best. Without an anchor, the lowest level has 0."""
    levels = sorted({*steps, *(level - 1 for level in steps), *(level for level, _, _ in anchors)})
    pick = dict(zip(levels, np.eye(len(levels)), strict=True))
    facts = [(pick[level] - pick[level - 1], step.elo, step.error) for level, step in steps.items()]
    facts += [(pick[level], theirs + ours.elo, ours.error) for level, theirs, ours in anchors]
    if not anchors:
        facts.append((pick[levels[0]], 0, 1))
    rows = np.array([np.append(row, elo) / error for row, elo, error in facts])
    fitted = np.linalg.lstsq(rows[:, :-1], rows[:, -1])[0]
    return {level: round(rating / 10) * 10 for level, rating in zip(levels, fitted, strict=True)}


def measure(options: argparse.Namespace) -> bool:
    contests = Contests(load_game(options.game), options.duel, options.seed)
    path = find_program("stockfish")

    def spec(level: int) -> str:
        return level_spec(level) + (f",{options.top}" if level == TOP_LEVEL and options.top else "")

    def games(slow: bool) -> int:
        return int((slow and options.top_games) or options.games)

    steps, anchors = {}, []
    for lower, level in pairwise(options.levels):
        steps[level] = contests.between(spec(level), spec(lower), games(level == TOP_LEVEL))
        print(f"Level {level} against {lower}: {steps[level]}", flush=True)
    for level, skill in options.anchor:
        engine = f"uci:cmd={path or 'stockfish'},movetime={STOCKFISH_MS},Skill Level={skill}"
        result = contests.between(spec(level), engine, games(slow=True))
        anchors.append((level, SKILL_RATINGS[skill], result))
        print(f"Level {level} against Skill Level {skill}: {result}", flush=True)
    ratings = rate(steps, anchors)
    for level, rating in ratings.items():
        print(f"{level} {NAMES[level - 1]:<9}{rating:>5}")
    print("As a row:", tuple(ratings.values()))
    return all(step.score >= NEEDED for step in steps.values())


def span(text: str) -> range:
    first, _, last = text.partition("-")
    if not 1 <= int(first) <= int(last or first) <= TOP_LEVEL:
        raise ValueError(text)
    return range(int(first), int(last or first) + 1)


def anchor(text: str) -> tuple[int, int]:
    level, skill = map(int, text.split("="))
    if not 1 <= level <= TOP_LEVEL or skill not in SKILL_RATINGS:
        raise ValueError(text)
    return level, skill


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("--games", type=count, default=200, help="for each pair of levels")
    parser.add_argument("--top-games", type=count, help="where level 8 or Stockfish plays")
    parser.add_argument("--levels", type=span, default="1-8")
    parser.add_argument("--top", metavar="KEYS", help="a budget for level 8, such as sims=1000")
    parser.add_argument("--anchor", type=anchor, action="append", default=[], metavar="LEVEL=SKILL")
    parser.add_argument("--duel", action="store_true", help="fill the optional seats too")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.anchor and options.game != "chess":
        parser.error("--anchor is for chess")
    if len(options.levels) < 2 and not options.anchor:
        parser.error("give two levels or more, as in --levels 3-5, or an --anchor")
    try:
        met = measure(options)
    except (PlayoutError, OSError) as error:
        sys.exit(str(error))
    if not met:
        sys.exit(f"Missed: a level scored below {NEEDED:.0%} against the one below.")


if __name__ == "__main__":
    main()
