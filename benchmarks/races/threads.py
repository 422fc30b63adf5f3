"""Two threads on one tree beside one thread. It needs two idle cores."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from playout import Game, find_game
from races import ours
from races.matches import Tally, match
from races.race import Options, Result, Side, race

DUEL_MAPS = ("duel-attic", "duel-gallery", "duel-vault")


def _rate(start: Game, threads: int, seed: int) -> float:
    return ours.rate(start, f"mcts:movetime=500,threads={threads},seed={seed}")


def _twice_at_once(side: Side, seed: int) -> float:
    with ThreadPoolExecutor(2) as threads:
        return sum(threads.map(side, (seed, seed)))


def simulations(options: Options) -> Iterator[Result]:
    for game in ("chess", "escape"):
        rate = partial(_rate, find_game(game).setup())
        title = f"{game}: mcts on two threads over one"
        sides = partial(rate, 2), partial(rate, 1)
        yield race(title, ours.RATE, sides, 4 * options.rounds, least=1.7)
    rate = partial(_rate, find_game("chess").setup(), 1)
    title = "what the machine allows: two chess searches that share nothing, over one"
    yield race(title, ours.RATE, (partial(_twice_at_once, rate), rate), 4 * options.rounds)


def _two_against_one(game: str, movetime: int, games: int, *flags: str) -> Tally:
    specs = [f"mcts:movetime={movetime},threads={threads}" for threads in (2, 1)]
    return match(game, specs, games, "--concurrency=1", *flags)


def _stronger(what: str, tally: Tally) -> Result:
    title = f"{what}: two threads' score against one, less its 95% margin"
    return Result(title, str(tally), tally.score - tally.margin, least=0.5)


def strength(options: Options) -> Iterator[Result]:
    """Escape is played as a duel, since a lone runner's first search finds the best there is."""
    flags = "--openings=generated", "--seed=1", "--adjudicate"
    yield _stronger(
        "chess, 20 ms a move", _two_against_one("chess", 20, 24 * options.rounds, *flags)
    )
    duels = [
        _two_against_one("escape", 10, 20 * options.rounds, "--duel", f"--position={name}")
        for name in DUEL_MAPS
    ]
    yield _stronger("escape duels, 10 ms a move", Tally(*map(sum, zip(*duels, strict=True))))
