"""`playout tune`."""

import json
from time import monotonic
from typing import NamedTuple

from rich.progress import Progress

from playout.errors import PlayoutError, printable, quoted
from playout.game import Game
from playout_bots.arena.matches import MatchResult, play_match
from playout_bots.arena.playing import start_of
from playout_bots.arena.spsa import Parameter, Tuner
from playout_clients.progress import note, progress_bar

LINE_SECONDS = 10
MOST_ELO = 1000
FINDINGS = {
    "H1": "Confirmed: play with {tuned}",
    "H0": "Not confirmed: keep {spec}",
    None: "The test has not decided. More --sprt-games would tell.",
}


class Effort(NamedTuple):
    games: int
    sprt: str
    sprt_games: int
    seed: int
    workers: int


class Stage:
    """A bar on a terminal, and elsewhere a line now and then."""

    def __init__(self, bar: Progress, total: int) -> None:
        self._bar, self._task, self._total = bar, bar.add_task("", total=total), total
        self._noted_at = monotonic() - LINE_SECONDS

    def show(self, done: int, text: str) -> None:
        self._bar.update(self._task, completed=done, description=text)
        if self._bar.disable and monotonic() - self._noted_at >= LINE_SECONDS:
            self._noted_at = monotonic()
            note(f"{done:,} of {self._total:,} games: {text}")


def tune(start: Game, spec: str, ranges: list[str], effort: Effort, as_json: bool) -> None:
    gains, (games, _, most, seed, workers) = _read_gains(effort.sprt), effort
    tuner = Tuner(start_of(start), spec, [Parameter.parse(text) for text in ranges])
    with progress_bar() as bar:
        search = Stage(bar, games)
        values = tuner.run(
            games, seed, workers, lambda n, now: search.show(n, tuner.spec_with(now))
        )
        tuned, test = tuner.spec_with(values), Stage(bar, most)

        def show(result: MatchResult) -> None:
            test.show(result.games, f"testing {tuned}, LLR {result.llr:.2f}")

        # Another seed, since the settings fit the openings that they were found on.
        result = play_match(
            start,
            tuned,
            spec,
            sprt=gains,
            on_progress=show,
            games=most,
            seed=seed + 1,
            workers=workers,
        )
    if as_json:
        names = "wins", "draws", "losses", "elo", "error", "llr", "verdict"
        test_fields = {name: getattr(result, name) for name in names}
        print(json.dumps({"spec": tuned, "params": values, "sprt": test_fields}))
    else:
        print(printable(str(result)))
        print(printable(FINDINGS[result.verdict].format(tuned=tuned, spec=spec)))


def _read_gains(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.split(","))
        if -MOST_ELO <= low < high <= MOST_ELO:
            return low, high
    except ValueError:
        pass
    raise PlayoutError(f"--sprt is two Elo gains, the lower first, as in 0,30; not {quoted(text)}.")
