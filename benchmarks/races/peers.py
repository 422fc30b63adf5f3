"""`classic` beside other people's textbook searches.

All start from the game's start and make the same number of simulations, on one thread: UCT with
c = 1.4 on a scale from 0 to 1, no solver, and one uniformly random playout to the end of the game.
In chess that is mate, stalemate, dead material, the third repetition or the fifty-move rule.
"""

import math
import shutil
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import chess

from playout import Game, find_game, load_game
from races import ours, plain_chess
from races.child import talking_to
from races.race import MissingError, Options, Result, Side, per_second, race

ROOT = Path(__file__).parents[2]
BOARDGAME_IO = ROOT / "benchmarks" / "boardgame_io"
REPEATS = 9


def _classic(game: type[Game], simulations: int) -> Side:
    """Ours takes milliseconds where a peer takes seconds, so its figure is a median too."""

    def rate(seed: int) -> float:
        seeds = range(seed * REPEATS, (seed + 1) * REPEATS)
        specs = (f"classic:sims={simulations},seed={each}" for each in seeds)
        return statistics.median(ours.rate(game.setup(), spec) for spec in specs)

    return rate


def _open_spiel(name: str, simulations: int, seed: int) -> float:
    try:
        import pyspiel
    except ImportError:
        raise MissingError('install OpenSpiel with: pip install -e ".[bench]"') from None
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2 * plain_chess.EXPLORATION,  # Its rewards span -1 to 1, twice ours.
        max_simulations=simulations,
        max_memory_mb=1000,
        solve=False,
        seed=seed,
        verbose=False,
    )
    state = game.new_initial_state()
    return per_second(lambda: bot.mcts_search(state).explore_count, simulations)


def open_spiel(options: Options) -> Iterator[Result]:
    connect_four = load_game(f"{ROOT}/examples/games/connect_four.py:ConnectFour")
    yield _race_open_spiel(find_game("chess"), "chess", 1000, options, least=75)
    yield _race_open_spiel(connect_four, "connect_four", 100_000, options, least=12)


def rules_once(options: Options) -> Iterator[Result]:
    for game, name, simulations in [
        ("connect4", "connect_four", 100_000),
        ("reversi", "othello", 5000),
        ("hex", "hex", 10_000),
    ]:
        yield _race_open_spiel(find_game(game), name, simulations, options, least=7)


def _race_open_spiel(
    game: type[Game], name: str, simulations: int, options: Options, least: float
) -> Result:
    title = f"{game.id}, {simulations:,} simulations: classic over OpenSpiel's C++ MCTSBot"
    sides = _classic(game, simulations), partial(_open_spiel, name, simulations)
    return race(title, ours.RATE, sides, options.rounds, least=least)


def python_chess(options: Options) -> Iterator[Result]:
    simulations = 500

    def plain(seed: int) -> float:
        search = partial(plain_chess.search, chess.Board(), simulations, seed)
        return per_second(lambda: search().visits, simulations)

    title = f"chess, {simulations:,} simulations: classic over a plain python-chess MCTS"
    sides = _classic(find_game("chess"), simulations), plain
    yield race(title, ours.RATE, sides, options.rounds, least=750)


def boardgame_io(options: Options) -> Iterator[Result]:
    if not (shutil.which("node") and (BOARDGAME_IO / "node_modules").is_dir()):
        raise MissingError(f"install Node.js, and run `npm ci` in {BOARDGAME_IO}")
    with talking_to(["node", BOARDGAME_IO / "search.cjs"]) as ask:
        ask("20000 0")  # V8 compiles too.
        # Its default is 1,000. Once its tree holds the whole game, it has no move left to make.
        for simulations, least in [(1000, 20), (10_000, 20), (100_000, -math.inf)]:
            title = f"ten, {simulations:,} simulations: classic over boardgame.io's MCTSBot"
            peer = partial(lambda count, seed: float(ask(f"{count} {seed}")), simulations)
            sides = _classic(find_game("ten"), simulations), peer
            yield race(title, ours.RATE, sides, options.rounds, least=least)
