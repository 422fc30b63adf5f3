"""Reviews beside Stockfish's judgement, and how long one takes.

python benchmarks/review.py [--games 20] [--depth 16]
"""

import argparse
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise, product

import chess
import chess.engine
from races.race import counted

from playout import find_game
from playout.cores import usable_cores
from playout.games.chess.scores import share_of
from playout.protocol.reviews import ReviewedMove
from playout_bots import SearchBot, Turn
from playout_bots.review import REVIEW_SPEC, Reviewer

CHESS = find_game("chess")
PAIRINGS = list(product((2, 3, 4), repeat=2))
LONGEST_GAME = 160
SERIOUS, TRIFLING = 0.3, 0.05
LEAST_FOUND, MOST_NEEDLESS = 0.85, 0.1

Scale = Callable[[chess.engine.Score, int], float]
SCALES: dict[str, Scale] = {
    "Stockfish's own win rates": lambda score, ply: score.wdl(
        model="sf15.1", ply=ply
    ).expectation(),
    "ten to one at four pawns": lambda score, ply: share_of(score.score(mate_score=10_000)),
}


def play(number: int) -> list[str]:
    levels = PAIRINGS[number % len(PAIRINGS)]
    bots = [SearchBot(f"mcts:level={n},seed={2 * number + side}") for side, n in enumerate(levels)]
    position, moves = CHESS.setup(), list[str]()
    while not position.outcome() and len(moves) < LONGEST_GAME:
        moves.append(bots[len(moves) % 2].choose(position, Turn(CHESS.setup(), tuple(moves))))
        position = position.play(moves[-1])
    return moves


def stockfish_scores(depth: int, moves: list[str]) -> list[chess.engine.PovScore]:
    """At the start, and after each move."""
    program = shutil.which("stockfish") or "/usr/games/stockfish"
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        board, scores = chess.Board(), []
        for move in [*moves, None]:
            scores.append(engine.analyse(board, chess.engine.Limit(depth=depth))["score"])
            if move:
                board.push_uci(move)
        return scores


def losses(scores: list[chess.engine.PovScore], scale: Scale) -> Iterator[float]:
    for ply, (before, after) in enumerate(pairwise(scores)):
        yield scale(before.relative, ply) - scale(after.pov(before.turn), ply)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--depth", type=int, default=16)
    options = parser.parse_args()
    games = [play(number) for number in counted("Playing", options.games)]
    reviewed: list[ReviewedMove] = []
    began = time.process_time()
    for number in counted("Reviewing", len(games)):
        reviewed += Reviewer(SearchBot(REVIEW_SPEC), CHESS.setup()).review(games[number - 1])
    seconds = (time.process_time() - began) * 80 / len(reviewed)
    print(f"{len(reviewed):,} half-moves; {seconds:.1f} s of one core for a game of 40 moves")
    with ThreadPoolExecutor(usable_cores()) as threads:
        judging = threads.map(partial(stockfish_scores, options.depth), games)
        judged = [next(judging) for _ in counted("Asking Stockfish", len(games))]
    is_met = True
    for name, scale in SCALES.items():
        lost = [loss for scores in judged for loss in losses(scores, scale)]
        moves = [
            (loss, move.mark in ("?", "??")) for loss, move in zip(lost, reviewed, strict=True)
        ]
        found = [is_marked for loss, is_marked in moves if loss >= SERIOUS]
        needless = [loss < TRIFLING for loss, is_marked in moves if is_marked]
        print(
            f"By {name}: {sum(found)} of {len(found)} serious errors marked "
            f"({statistics.fmean(found):.1%}); {sum(needless)} of {len(needless)} marks needless "
            f"({statistics.fmean(needless):.1%})"
        )
        is_met &= statistics.fmean(found) >= LEAST_FOUND
        is_met &= statistics.fmean(needless) <= MOST_NEEDLESS
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
