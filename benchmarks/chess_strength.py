"""How well chess `mcts` plays, in one process.

    python benchmarks/chess_strength.py match    [--bot SPEC] [--against SPEC] [--count 20]
    python benchmarks/chess_strength.py tactics  [--bot SPEC] [--count 300] [--file wac.epd]

`match` plays from the start with colours alternating, and exits with 1 below 19 wins in 20.
`tactics` counts the best moves found, and exits with 1 below 85%. By default the bot is `mcts`, at
100 and 1,000 ms a move.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import chess
from rich.console import Console
from rich.progress import track

from playout import PlayoutError
from playout.game import Outcome
from playout.games.chess import Chess
from playout.spec import Spec
from playout_bots.players.bot import Turn
from playout_bots.players.search_bot import SearchBot

T = TypeVar("T")
Player = Callable[[Chess, Turn], str]
WINS_NEEDED = 19 / 20
TACTICS_NEEDED = 255 / 300
MOVETIMES = {"match": 100, "tactics": 1000}


def progress(items: Sequence[T]) -> Iterable[T]:
    return track(items, "Playing", console=Console(stderr=True), transient=True)


@contextmanager
def house_bot(text: str, start: Chess, seed: int) -> Iterator[Player]:
    spec = Spec.parse(text)
    settings = Spec(spec.kind, {"seed": str(seed), **spec.keys}).search_settings()
    with closing(SearchBot(spec.kind, settings)) as bot:
        bot.prepare(start)
        yield bot.choose


def play(start: Chess, players: dict[str, Player]) -> tuple[Outcome, int]:
    """The outcome, and the number of full moves."""
    position, moves = start, list[str]()
    while not (outcome := position.outcome()):
        moves.append(players[position.turn()](position, Turn(start, tuple(moves))))
        position = position.play(moves[-1])
    return outcome, (len(moves) + 1) // 2


def match(arguments: argparse.Namespace) -> bool:
    start, games, results = Chess.setup(), arguments.count or 20, Counter[float]()
    for game in progress(range(games)):
        seat, other = Chess.seats[game % 2], Chess.seats[1 - game % 2]
        with (
            house_bot(arguments.bot, start, game) as bot,
            house_bot(arguments.against, start, game) as rival,
        ):
            outcome, length = play(start, {seat: bot, other: rival})
        results[outcome.rewards[seat]] += 1
        print(f"{outcome.rewards[seat]:g} as {seat}: {outcome.reason} in {length} moves")
    print(f"{results[1]} wins, {results[0.5]} draws, {results[0]} losses")
    return results[1] >= WINS_NEEDED * games


def tactics(arguments: argparse.Namespace) -> bool:
    lines, solved = arguments.file.read_text().splitlines()[: arguments.count], 0
    for line in progress(lines):
        board, notes = chess.Board.from_epd(line)
        position, best = Chess.setup(board.fen()), notes["bm"]
        with house_bot(arguments.bot, position, 1) as bot:
            move = chess.Move.from_uci(bot(position, Turn(position)))
        solved += isinstance(best, list) and move in best
    print(f"{solved} of {len(lines)} solved")
    return bool(solved >= TACTICS_NEEDED * len(lines))


def main() -> None:
    measures = {measure.__name__: measure for measure in (match, tactics)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--bot")
    parser.add_argument("--against", default="classic:movetime=100")
    parser.add_argument("--count", type=int, help="of games or positions")
    parser.add_argument(
        "--file", type=Path, default=Path(__file__).parents[2] / "shared/chess/wac.epd"
    )
    arguments = parser.parse_args()
    arguments.bot = arguments.bot or f"mcts:movetime={MOVETIMES[arguments.measure]}"
    try:
        sys.exit(not measures[arguments.measure](arguments))
    except (PlayoutError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
