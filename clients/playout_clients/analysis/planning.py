"""`playout plan` and `playout evaluate`."""

import json
import signal
import threading
from functools import partial
from typing import Any

from playout.errors import printable
from playout.game import Game
from playout.protocol.stats import Stats
from playout.units import has_branches, plan_lines, value_text
from playout_bots.arena.evaluation import Evaluation, evaluate
from playout_bots.arena.playing import require_player
from playout_bots.planning.plan import plan
from playout_clients.progress import progress_bar

BAR_WIDTH = 40


def show_plan(position: Game, spec: str, as_json: bool) -> None:
    stop = threading.Event()

    def end_early(*_: object) -> None:
        """Ctrl-C shows the plan so far. A second one quits."""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    signal.signal(signal.SIGINT, end_early)
    with progress_bar() as bar:
        task = bar.add_task("simulations", total=None)

        def report(stats: Stats) -> None:
            so_far = f"simulations, about {value_text(stats, stats.value)}"
            bar.update(task, completed=stats.simulations, description=so_far)

        made = plan(position, spec, stop=stop, on_report=report)
    if as_json:
        fields = {name: getattr(made, name) for name in ("moves", "reward", "error", "exact")}
        print(json.dumps({**fields, "stats": made.stats.model_dump(mode="json")}))
        return
    line = ", ".join(made.moves) or "No move to make."
    steps = plan_lines(made.stats) if has_branches(made.stats) else [line]
    for line in [*position.diagram().splitlines(), "", *steps, "", made.verdict()]:
        print(printable(line))


def show_rewards(
    start: Game, specs: list[str], games: int, seed: int, workers: int, as_json: bool
) -> None:
    for spec in specs:
        require_player(spec, start)
    with progress_bar() as bar:
        advance = partial(bar.advance, bar.add_task("games", total=games * len(specs)))
        play = partial(
            evaluate, start, games=games, seed=seed, workers=workers, on_progress=advance
        )
        first, *others = results = [play(spec) for spec in specs]
    if as_json:
        gains = [_summary(each.minus(first)) for each in others]
        print(json.dumps({**_summary(first), "bots": list(map(_summary, results)), "gains": gains}))
        return
    for result in results:
        print(printable(str(result)), *_histogram(result), "", sep="\n")
    for each in others:
        print(printable(str(each.minus(first))))


def _summary(result: Evaluation) -> dict[str, Any]:
    fields = {name: getattr(result, name) for name in ("bot", "mean", "spread", "error", "rewards")}
    histogram = [each._asdict() for each in result.histogram()]
    return {**fields, "games": len(result.rewards), "histogram": histogram}


def _histogram(result: Evaluation) -> list[str]:
    bins = result.histogram()
    width, most = max(len(each.label()) for each in bins), max(each.games for each in bins)
    return [
        f"  {each.label():>{width}} {'#' * round(BAR_WIDTH * each.games / most)} {each.games:,}"
        for each in bins
    ]
