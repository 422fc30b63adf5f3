"""Self-play for so many minutes, with a line for each test and a bar between."""

import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playout.errors import PlayoutError
from playout.game import Game
from playout.once import Rules
from playout.testing import ConformanceError, check_game
from playout_bots.learning.progress import Rating
from playout_bots.learning.run import TrainingRun
from playout_clients.progress import note, progress_bar
from playout_clients.training.folder import holding

USUAL_MINUTES = 10
CHECKED_GAMES = 5
CURVE_ROWS, CURVE_COLUMNS = 8, 60


def train(
    game: type[Game],
    folder: Path,
    *,
    workers: int,
    seed: int | None = None,
    minutes: float | None = None,
    generations: int | None = None,
) -> None:
    _require_sound_rules(game)
    assert issubclass(game, Rules)
    with holding(folder), ThreadPoolExecutor(workers, "train") as threads:
        run = TrainingRun(game, folder, seed, threads, workers)
        if run.progress.generation:
            note(f"Resuming after generation {run.progress.generation:,}.")
            run.publish()
        seconds = 60 * (minutes or (math.inf if generations else USUAL_MINUTES))
        _advance(run, seconds, generations or math.inf)
    print("", *_curve(run.progress.ratings), sep="\n")
    print(f"The learning curve is in {folder / 'curve.svg'}.")
    print(f"Play with the best nets as mcts:nets={run.nets}")


def _require_sound_rules(game: type[Game]) -> None:
    if not issubclass(game, Rules):
        advice = "Write it as a subclass of playout.Rules; `playout new game NAME` starts one."
        raise PlayoutError(f"{game.id} cannot learn by self-play. {advice}")
    try:
        check_game(game, games=CHECKED_GAMES)
    except ConformanceError as error:
        raise PlayoutError(f"{game.id} fails `playout check`: {error}") from None


def _advance(run: TrainingRun, seconds: float, generations: float) -> None:
    progress, began = run.progress, run.progress.seconds
    is_timed = seconds < math.inf
    print(
        f"minutes  generation       games  {run.measure:>11}  value loss  policy loss", flush=True
    )
    with progress_bar() as bar:
        task = bar.add_task("", total=math.ceil(seconds if is_timed else generations))
        while progress.seconds - began < seconds and progress.generation < generations:
            _show(run.advance())
            done = progress.seconds - began if is_timed else progress.generation
            bar.update(task, completed=done, description=f"{progress.games:,} games")
        _show(run.rate())


def _show(rating: Rating | None) -> None:
    if rating:
        counts = f"{rating.minutes:7.2f}  {rating.generation:10,}  {rating.games:10,}"
        losses = f"{rating.value_loss:10.4f}  {rating.policy_loss:11.3f}"
        print(f"{counts}  {rating.strength:11g}  {losses}{'  best' * rating.is_best}", flush=True)


def _curve(ratings: list[Rating]) -> list[str]:
    strengths = [rating.strength for rating in ratings]
    lowest, highest, longest = min(strengths), max(strengths), max(ratings[-1].minutes, 0.01)
    rows = [[" "] * CURVE_COLUMNS for _ in range(CURVE_ROWS)]
    for rating in ratings:
        height = (rating.strength - lowest) / (highest - lowest or 1) * (CURVE_ROWS - 1)
        rows[-1 - round(height)][round(rating.minutes / longest * (CURVE_COLUMNS - 1))] = "*"
    labels = [f"{highest:g}", *[""] * (CURVE_ROWS - 2), f"{lowest:g}"]
    lines = [
        f"{label:>8} |{''.join(row)}".rstrip() for label, row in zip(labels, rows, strict=True)
    ]
    return [*lines, f"{'':8} +{f' {longest:.3g} minutes':->{CURVE_COLUMNS}}"]
