"""Chess `classic` beside OpenSpiel's C++ MCTSBot and a plain python-chess MCTS.

    pip install -e ".[bench]"        # brings open-spiel
    python benchmarks/chess_peers.py [--sims 300] [--rounds 5] [--position FEN]

All three do the same work, in turn, on one thread: the same position and number of simulations,
UCT with the same constant, no solver, and one uniformly random playout to the end of the game,
which mate, stalemate, dead material, the third repetition and the fifty-move rule all bring.
Compilation is stated apart. Exits with 1 on a missed target.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import closing

import chess_plain
from rich.console import Console
from rich.progress import track

from playout import PlayoutError
from playout.games.chess import Chess
from playout.spec import SearchSettings
from playout_bots.bot import Turn
from playout_bots.search_bot import SearchBot

try:
    import pyspiel  # type: ignore[import-not-found, unused-ignore]
except ImportError:
    sys.exit('OpenSpiel is not installed; run: pip install -e ".[bench]"')

OURS = "Playout classic"
TARGETS = {"OpenSpiel MCTSBot": 40, "python-chess MCTS": 400}


def timed(search: Callable[[], int], simulations: int) -> float:
    """Simulations a second, of a search that returns how many it made."""
    began = time.perf_counter()
    made = search()
    seconds = time.perf_counter() - began
    if made != simulations:
        sys.exit(f"A search made {made} simulations instead of {simulations}.")
    return made / seconds


def playout_rate(position: Chess, simulations: int, seed: int) -> float:
    def search() -> int:
        bot.choose(position, turn := Turn(position))
        return turn.stats.simulations if turn.stats else 0

    with closing(SearchBot("classic", SearchSettings(sims=simulations, seed=seed))) as bot:
        bot.prepare(position)
        return timed(search, simulations)


def open_spiel_rate(position: Chess, simulations: int, seed: int) -> float:
    game = pyspiel.load_game("chess")
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2 * chess_plain.EXPLORATION,  # Its rewards span -1 to 1, twice ours.
        max_simulations=simulations,
        max_memory_mb=1000,
        solve=False,
        seed=seed,
        verbose=False,
    )
    state = game.new_initial_state(str(position))
    return timed(lambda: bot.mcts_search(state).explore_count, simulations)


def plain_rate(position: Chess, simulations: int, seed: int) -> float:
    return timed(lambda: chess_plain.search(position.board, simulations, seed).visits, simulations)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--sims", type=int, default=300, help="simulations in each search")
    parser.add_argument("--rounds", type=int, default=5, help="searches by each")
    parser.add_argument("--position", help="a FEN; by default the start")
    arguments = parser.parse_args()
    try:
        position = Chess.setup(arguments.position)
    except PlayoutError as error:
        sys.exit(str(error))
    if position.outcome() or min(arguments.sims, arguments.rounds) < 1:
        sys.exit("Nothing to measure: the game is over, or --sims or --rounds is below 1.")

    began = time.perf_counter()
    playout_rate(position, 1, 0)
    print(f"Playout was ready in {time.perf_counter() - began:.1f} s")
    runners = dict(zip([OURS, *TARGETS], [playout_rate, open_spiel_rate, plain_rate], strict=True))
    rates: dict[str, list[float]] = {name: [] for name in runners}
    for seed in track(
        range(arguments.rounds), "Searching", console=Console(stderr=True), transient=True
    ):
        for name, rate in runners.items():
            rates[name].append(rate(position, arguments.sims, seed + 1))

    medians = {name: statistics.median(found) for name, found in rates.items()}
    for name, found in rates.items():
        line = (
            f"{name:<18} {medians[name]:>7,.0f} a second ({min(found):,.0f} to {max(found):,.0f})"
        )
        if name in TARGETS:
            line += f": ours is {medians[OURS] / medians[name]:.0f} times, target {TARGETS[name]}"
        print(line)
    sys.exit(any(medians[OURS] < target * medians[name] for name, target in TARGETS.items()))


if __name__ == "__main__":
    main()
