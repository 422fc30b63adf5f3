"""What one bot earns in a game with one seat."""

import math
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from playout.errors import PlayoutError
from playout.game import Game
from playout.notebook.searches import paragraph, table
from playout.tournament.elo import Z_95
from playout.units import figure
from playout_bots.arena.playing import (
    Player,
    in_order,
    name_of,
    play_game,
    require_player,
    start_of,
)

BINS = 10


class Bin(NamedTuple):
    low: float
    high: float
    games: int

    def label(self) -> str:
        return figure(self.low) + (f" to {figure(self.high)}" if self.high > self.low else "")


@dataclass(frozen=True)
class Evaluation:
    bot: str
    rewards: list[float] = field(repr=False)
    """Game by game, in the game's own units."""

    @property
    def mean(self) -> float:
        return fmean(self.rewards)

    @property
    def spread(self) -> float:
        """The standard deviation."""
        return stdev(self.rewards)

    @property
    def error(self) -> float:
        """Half the width of the mean's 95% interval, by a series for Student's t."""
        freedom = len(self.rewards) - 1
        t = Z_95 + 2.372 / freedom + 2.823 / freedom**2 + 5.551 / freedom**3
        return t * self.spread / math.sqrt(len(self.rewards))

    def histogram(self) -> list[Bin]:
        if len(counts := Counter(self.rewards)) <= BINS:
            return [Bin(reward, reward, counts[reward]) for reward in sorted(counts)]
        low, width = min(counts), (max(counts) - min(counts)) / BINS
        bins = Counter(min(int((reward - low) / width), BINS - 1) for reward in self.rewards)
        return [Bin(low + n * width, low + (n + 1) * width, bins[n]) for n in range(BINS)]

    def minus(self, other: "Evaluation") -> "Evaluation":
        """Game by game. With one seed both met the same draws, so this varies far less."""
        gains = [own - its for own, its in zip(self.rewards, other.rewards, strict=True)]
        return Evaluation(f"{self.bot} minus {other.bot}", gains)

    def __str__(self) -> str:
        mean = f"mean reward {figure(self.mean)} ± {figure(self.error, 2)} (95%)"
        return f"{self.bot}: {mean}, spread {figure(self.spread, 3)}, {len(self.rewards):,} games"

    def _repr_html_(self) -> str:
        most = max(each.games for each in self.histogram())
        rows = (((each.label(), each.games), each.games / most) for each in self.histogram())
        return paragraph(str(self)) + table(("Reward", "Games"), rows)


def evaluate(
    game: Game | type[Game] | str,
    bot: Player,
    *,
    games: int = 100,
    seed: int = 1,
    workers: int = 1,
    on_progress: Callable[[], object] | None = None,
) -> Evaluation:
    """Bots that are given the same seed meet the same draws of chance."""
    start, rewards = start_of(game), list[float]()
    if len(start.players()) > 1:
        raise PlayoutError(f"{start.id} has several seats, so compare bots in a match instead.")
    if games < 2:
        raise PlayoutError("A spread needs at least two games.")
    require_player(bot, start)
    [seat] = start.players()

    def play(number: int, stop: threading.Event) -> float:
        return play_game(start, {seat: bot}, seed=(seed, number), stop=stop).outcome.rewards[seat]

    with closing(in_order((partial(play, number) for number in range(games)), workers)) as results:
        for reward in results:
            rewards.append(float(reward))
            if on_progress:
                on_progress()
    return Evaluation(name_of(bot), rewards)
