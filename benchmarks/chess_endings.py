"""Endings against a perfect opponent, which plays by the tables in ../shared/chess/syzygy.

    python benchmarks/chess_endings.py [ENDING...] [--bot mcts:sims=20000] [--count 40]

The bot is to move in random positions: so many that it should win, and a quarter as many that are
drawn. Exits with 1 if it wins under 95% of the first in any ending, or loses one of the second.
"""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import chess
import chess.syzygy
from chess_strength import house_bot, play
from races.race import Result, counted

from playout.games.chess import Chess
from playout_bots import Turn

TABLES = Path(__file__).parents[2] / "shared/chess/syzygy"
ENDINGS = ("KPK", "KBBK", "KBNK", "KQKR", "KRKP", "KPKP")
WON, DRAWN = 2, 0


def random_position(
    tables: chess.syzygy.Tablebase, ending: str, result: int, dice: Random
) -> Chess:
    """Either colour has either side. Few positions are drawn but for a mover who is behind."""
    second_king = ending.rindex("K")
    men = ending[:second_king] + ending[second_king:].lower()
    while True:
        board, squares = chess.Board.empty(), dice.sample(chess.SQUARES, len(men))
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, men), strict=True)))
        board.turn = dice.random() < 0.5
        board = board.mirror() if dice.random() < 0.5 else board
        if board.is_valid() and not board.is_game_over() and tables.probe_wdl(board) == result:
            return Chess.setup(board.fen())


def perfect_move(tables: chess.syzygy.Tablebase, dice: Random, position: Chess, _: Turn) -> str:
    """The best result, and then the longest defence or the quickest progress."""

    def worth(move: chess.Move) -> tuple[int, int, float]:
        reply = position.board.copy()
        reply.push(move)
        result, plies = -tables.probe_wdl(reply), abs(tables.probe_dtz(reply))
        progress = -plies if reply.halfmove_clock else 0
        return result, reply.halfmove_clock + plies if result < 0 else progress, dice.random()

    return max(position.board.legal_moves, key=worth).uci()


def scores(
    tables: chess.syzygy.Tablebase, bot: str, ending: str, result: int, count: int
) -> Iterator[float]:
    for number in counted(ending, count):
        dice = Random(f"{ending} {result} {number}")
        start = random_position(tables, ending, result, dice)
        with house_bot(bot, start, number) as ours:
            players = dict.fromkeys(Chess.seats, partial(perfect_move, tables, dice))
            outcome, _ = play(start, {**players, start.turn(): ours})
        yield outcome.rewards[start.turn()]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("endings", nargs="*", default=ENDINGS, metavar="ENDING")
    parser.add_argument("--bot", default="mcts:sims=20000")
    parser.add_argument("--count", type=int, default=40)
    options, missed = parser.parse_args(), False
    with chess.syzygy.open_tablebase(str(TABLES)) as tables:
        for ending in options.endings:
            games = partial(scores, tables, options.bot, ending)
            won, drawn = list(games(WON, options.count)), list(games(DRAWN, options.count // 4))
            wins, losses = won.count(1), drawn.count(0)
            for result in (
                Result(f"{ending}, won", f"{wins} of {len(won)} won", wins / len(won), least=0.95),
                Result(f"{ending}, drawn", f"{losses} of {len(drawn)} lost", losses, most=0),
            ):
                print(result, end="\n\n", flush=True)
                missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
