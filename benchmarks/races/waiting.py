"""How long a person waits: for a command, for the page, for a bot's first move, for the compiler.

Cold means that no kernel has been compiled yet.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from server_harness import cpu_seconds

from playout import find_game
from playout.games import game_ids
from races.hosting import PLAYOUT, answers, first_move, playout_up, wait_until_ready
from races.race import Options, Result, counted, race, spread

TRIVIAL = "import numba\n@numba.njit(cache=True)\ndef f(x):\n    return x + 1\nf(1)\n"
GAMES = ("ten", "chess", "escape")
IDLE_SECONDS = 20


def _seconds(command: Sequence[str | Path], _seed: int = 0, **environment: str) -> float:
    began = time.perf_counter()
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return time.perf_counter() - began


def commands(options: Options) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "trivial.py")).write_text(TRIVIAL)
        trivial = partial(_seconds, [sys.executable, script])
        analysis = partial(_seconds, [*PLAYOUT, "analyse", "ten"])
        trivial(), analysis()
        title = "a warm `playout analyse ten` over a script with one trivial cached Numba function"
        yield race(title, "seconds", (analysis, trivial), 2 * options.rounds, most=1.5)
    sides = partial(_seconds, [*PLAYOUT, "--help"]), analysis
    title = "`playout --help` over that analysis"
    yield race(title, "seconds", sides, 2 * options.rounds, most=0.333)


def _start_once(game: str, cache: str, times: dict[str, list[float]], *, to_end: bool) -> None:
    began = time.perf_counter()
    with playout_up(PLAYOUT_CACHE=cache) as (_, url):
        if not answers(url):
            raise RuntimeError("The server has no page; install Playout again.")
        times["the page"].append(time.perf_counter() - began)
        seats = dict(zip(find_game(game).seats, ["mcts:sims=1000", "me"], strict=True))
        asyncio.run(first_move(url, game, seats))
        times[f"a bot's first move in {game}"].append(time.perf_counter() - began)
        if to_end:
            wait_until_ready(url)
            times["every game ready"].append(time.perf_counter() - began)


def _table(times: dict[str, list[float]]) -> str:
    return "\n".join(f"{name}: {spread(found)}" for name, found in sorted(times.items()))


def start(options: Options) -> Iterator[Result]:
    cold, warm = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for _ in counted("Starting", (options.rounds + 1) // 2):
        with tempfile.TemporaryDirectory() as folder:
            for game in GAMES:
                _start_once(game, f"{folder}/{game}", cold, to_end=game == "chess")
            for game in GAMES:
                _start_once(game, f"{folder}/chess", warm, to_end=True)
    yield Result("seconds from `playout`, cold", _table(cold))
    yield Result("seconds from `playout`, warm", _table(warm))
    yield _idle()


def _level_one(game: str, cache: str, _seed: int) -> float:
    """Its first move, where it has the first seat. An empty `cache` stands for a new one."""
    seats = dict(zip(find_game(game).seats, ["mcts:level=1", "me"], strict=True))
    with tempfile.TemporaryDirectory() as empty:
        began = time.perf_counter()
        with playout_up(PLAYOUT_CACHE=cache or empty) as (_, url):
            asyncio.run(first_move(url, game, seats))
            return time.perf_counter() - began


def level_one(options: Options) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as cache:
        _seconds([*PLAYOUT, "compile"], PLAYOUT_CACHE=cache)
        for game in game_ids():
            sides = partial(_level_one, game, ""), partial(_level_one, game, cache)
            title = f"{game}: from `playout` to level 1's first move, cold over warm"
            yield race(title, "seconds", sides, (options.rounds + 1) // 2, most=2)


def _idle() -> Result:
    """After a match, since that is what could leave a timer running."""
    with playout_up() as (process, url):
        asyncio.run(first_move(url, "ten", {"a": "mcts", "b": "me"}))
        wait_until_ready(url)
        time.sleep(2)
        family = [process, *process.children(recursive=True)]
        before = sum(map(cpu_seconds, family))
        time.sleep(IDLE_SECONDS)
        used = sum(map(cpu_seconds, family)) - before
    figures = f"{used:.2f} s in {IDLE_SECONDS} s, by {len(family)} processes"
    title = "the share of a core that an idle server and its bots use"
    return Result(title, figures, used / IDLE_SECONDS, most=0.001)


def compiling(options: Options) -> Iterator[Result]:
    """What every race leaves out."""
    connect_four = f"{Path(__file__).parents[2]}/examples/games/connect_four.py:ConnectFour"
    searches = [*((game, "mcts") for game in GAMES), ("chess", "classic"), (connect_four, "mcts")]
    times = defaultdict[str, list[float]](list)
    for _ in counted("Compiling", (options.rounds + 1) // 2):
        for game, kind in searches:
            with tempfile.TemporaryDirectory() as cache:
                command = [*PLAYOUT, "analyse", game, f"--bot={kind}:sims=1"]
                cold, warm = (_seconds(command, PLAYOUT_CACHE=cache) for _ in range(2))
            times[f"{game.rpartition(':')[2]} {kind}"].append(cold - warm)
    yield Result("seconds of compiling: a cold `playout analyse` less a warm one", _table(times))
