"""The search beside that of release 0.1, each in a process of its own."""

import json
import statistics
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from queue import Empty, SimpleQueue

import chess

from playout import find_game
from playout.books import Book
from playout.cores import usable_cores
from playout.tournament.elo import elo_from, error_of
from races import contender
from races.checkout import environment_of
from races.child import Ask, talking_to
from races.contender import Answer
from races.matches import Tally
from races.race import Options, Result, counted, race

REVISION = "9112fc1"
CHESS_POSITIONS = (
    chess.STARTING_FEN,
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/5pk1/r5p1/P6p/7P/6P1/5PK1/R7 w - - 0 40",
)
RACES: tuple[tuple[str, str, Sequence[str | None]], ...] = (
    ("ten", "classic:sims=1000000", [None]),
    ("chess", "classic:sims=2000", CHESS_POSITIONS),
    ("chess", "mcts:sims=30000", CHESS_POSITIONS),
    ("escape", "mcts:sims=50000", [None, "labyrinth"]),
)
OPENINGS = Path(__file__).parents[3] / "shared/chess/openings.pgn"
LONGEST_GAME = 240
DECIDED, DECIDED_PLIES = 0.93, 6
"""A game is won once both sides have given one of them this value for so many plies."""
LEVEL, LEVEL_PLIES, LEVEL_FROM = 0.04, 16, 60
"""It is drawn once both have been this near to a half for so many, from that ply on."""
MOVETIME, GAIN = 100, 100


@contextmanager
def _contenders(options: Options) -> Iterator[tuple[Ask, Ask]]:
    """Today's, and the earlier one."""
    command = [sys.executable, "-P", contender.__file__]
    with (
        environment_of(options.before) as environment,
        talking_to(command) as now,
        talking_to(command, env=environment) as before,
    ):
        yield now, before


def _think(ask: Ask, spec: str, game: str, start: str | None, moves: Sequence[str] = ()) -> Answer:
    return Answer(*json.loads(ask(json.dumps([spec, game, start, moves]))))


def _rate(ask: Ask, game: str, spec: str, starts: Sequence[str | None], seed: int) -> float:
    rates = (_think(ask, f"{spec},seed={seed}", game, start).rate for start in starts)
    return float(statistics.harmonic_mean(rates))


def speed(options: Options) -> Iterator[Result]:
    with _contenders(options) as (now, before):
        for game, spec, starts in RACES:
            title = f"{game}, {spec}: today over {options.before}"
            sides = (
                partial(_rate, now, game, spec, starts),
                partial(_rate, before, game, spec, starts),
            )
            yield race(title, "simulations a CPU-second", sides, 2 * options.rounds, least=0.95)


def _play(sides: Sequence[Ask], spec: str, fen: str) -> float:
    """The score of the side that moves first."""
    position, moves, values = find_game("chess").setup(fen), list[str](), list[float]()
    first = position.turn()
    while not (outcome := position.outcome()):
        recent = values[-DECIDED_PLIES:]
        if len(recent) == DECIDED_PLIES and (min(recent) > DECIDED or max(recent) < 1 - DECIDED):
            return round(recent[0])
        is_level = all(abs(value - 0.5) < LEVEL for value in values[-LEVEL_PLIES:])
        if len(moves) == LONGEST_GAME or (is_level and len(moves) >= LEVEL_FROM):
            return 0.5
        side = len(moves) % 2
        answer = _think(sides[side], spec, "chess", fen, moves)
        values.append(1 - answer.value if side else answer.value)
        moves.append(answer.move)
        position = position.play(answer.move)
    return outcome.rewards[first]


def _pairs(options: Options, openings: SimpleQueue[str]) -> Iterator[tuple[float, float]]:
    spec = f"mcts:movetime={MOVETIME}"
    with _contenders(options) as (now, before), suppress(Empty):
        while fen := openings.get_nowait():
            # Another seed makes a new bot for the second game.
            leading = _play((now, before), f"{spec},seed=1", fen)
            yield leading, 1 - _play((before, now), f"{spec},seed=2", fen)


def strength(options: Options) -> Iterator[Result]:
    """Pairs of chess games, each from an opening of its own, with one game on each core."""
    count, openings = 40 * options.rounds, SimpleQueue[str]()
    book, pairs = Book(OPENINGS, find_game("chess"), print), list[tuple[float, float]]()
    for opening in map(partial(book.opening, 1), range(count)):
        openings.put(str(find_game("chess").setup(opening.position).after(*opening.moves)))
    with ThreadPoolExecutor() as threads:
        players = [
            threads.submit(pairs.extend, _pairs(options, openings)) for _ in range(usable_cores())
        ]
        for number in counted("Playing pairs of games", count):
            while len(pairs) <= number and wait(players, 1).not_done:
                pass
        for player in players:
            player.result()
    scores, means = Counter(chain(*pairs)), Counter(map(statistics.fmean, pairs))
    tally = Tally(scores[1], scores[0.5], scores[0])
    elo = elo_from(tally.score, 2 * count)
    title = f"chess, {MOVETIME} ms a move: today's Elo over {options.before}"
    yield Result(title, f"{tally}; {elo:+.0f} ± {error_of(means):.0f} Elo", elo, least=GAIN)
