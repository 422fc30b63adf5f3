"""A training run in its folder: generation after generation, with tests and checkpoints between.

What a generation does depends on the seed and on how many came before it, and never on the clock.
Every file is written whole, so a run can be killed at any moment.
"""

import math
import time
from concurrent.futures import Executor
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from playout.errors import PlayoutError
from playout.files import write_text, written_whole
from playout.once import Rules
from playout.once.symmetries import permutations
from playout.tournament.elo import elo_from
from playout_bots.kernels.nets_file import opened_nets
from playout_bots.learning.fit import Fit, Losses
from playout_bots.learning.progress import Progress, Rating, curve, table
from playout_bots.learning.replay import ReplayBuffer
from playout_bots.learning.self_play import LONGEST_GAME, Style
from playout_bots.learning.team import Team
from playout_bots.once.net import weights

SELF_PLAY = Style(sims=48, opening=0.5, shortest_opening=0.0, exploring=0.05, noise=1.0, trust=0.8)
TESTING = Style(sims=32, opening=0.15, shortest_opening=0.15, exploring=0.0, noise=0.0, trust=1.0)
"""Here openings are shares of a game's mean length. A test's keep its games from repeating."""
REUSE = 6
"""How often a position is learnt from, on average."""
FEWEST_PLIES, MOST_PLIES, GROWTH = 10_000, 40_000, 0.01
"""A generation has this share of all plies so far, within those bounds."""
TEST_GROWTH, MOST_UNTESTED_PLIES = 1.4, 2_000_000
TEST_SHARE, FEWEST_TEST_GAMES, MOST_TEST_GAMES = 0.04, 48, 1200
GOOD_ENOUGH = 0.48
"""Later nets are better on average, so they become the best unless their test says otherwise."""
CHECKPOINT_SECONDS = 15
USUAL_SEED = 1


class TrainingRun:
    """Making one compiles what it needs, and resumes from the folder's checkpoint."""

    def __init__(
        self, game: type[Rules], folder: Path, seed: int | None, threads: Executor, workers: int
    ) -> None:
        weights.require_learner(game)
        self._game, self._threads, self._workers = game, threads, workers
        self.nets, self._checkpoint = folder / "nets.npz", folder / "checkpoint.npz"
        self.progress, arrays = self._resume(seed)
        self._fit = Fit(start := game.first(), self.progress.seed, workers)
        self._best, self._losses = weights.floats(len(self._fit.average)), Losses(0, 0)
        self._best[:], self._fit.steps = self._fit.average, self.progress.steps
        for name, stored in arrays.items():
            self._arrays()[name][:] = stored
        self._replay = ReplayBuffer(folder / "games", permutations(game))
        self._replay.reload(self.progress.oldest, self.progress.generation)
        self._team = Team(start, self._fit.average, self._best, threads, workers)
        at_random = self._team.self_play(SELF_PLAY._replace(opening=1e15), 64, "length")
        self._length = fmean(map(len, at_random))
        if not 0 < self._length < LONGEST_GAME:
            raise PlayoutError(f"To learn, {game.id} must last from 1 to {LONGEST_GAME:,} moves.")
        self._saved_at = time.monotonic()

    @property
    def is_solo(self) -> bool:
        return len(self._game.seats) == 1

    @property
    def measure(self) -> str:
        return "mean reward" if self.is_solo else "Elo"

    def _arrays(self) -> dict[str, Any]:
        return {**self._fit.arrays(), "best": self._best}

    def _resume(self, seed: int | None) -> tuple[Progress, dict[str, np.ndarray]]:
        if not self._checkpoint.exists():
            if self.nets.exists():
                raise PlayoutError(
                    f"{self.nets} has no checkpoint to go on from; use a new folder."
                )
            return Progress(seed=USUAL_SEED if seed is None else seed), {}
        with opened_nets(self._checkpoint, self._game.id, 2**30) as file:
            weights.require_same_rules(file, self._game, self._checkpoint)
            progress = Progress.model_validate_json(str(file["progress"]))
            arrays = {name: file[name] for name in (*Fit.ARRAYS, "best")}
        if seed not in (None, progress.seed):
            begun = f"{self.nets.parent} was begun with --seed {progress.seed}"
            raise PlayoutError(f"{begun}. Go on with that, or in another folder.")
        return progress, arrays

    def advance(self) -> Rating | None:
        """One generation, and its test if one is due."""
        progress, began = self.progress, time.monotonic()
        number, length = progress.generation + 1, self._mean_length()
        wanted = min(max(GROWTH * progress.plies, FEWEST_PLIES), MOST_PLIES)
        style, seed = self._scaled(SELF_PLAY), (progress.seed, number)
        games = self._team.self_play(style, math.ceil(wanted / length), seed)
        plies = sum(map(len, games))
        self._replay.add(number, games, progress.plies + plies)
        self._losses = self._fit.learn(self._replay.games(), REUSE * plies, self._threads)
        progress.generation, progress.oldest = number, self._replay.oldest
        progress.games, progress.plies = progress.games + len(games), progress.plies + plies
        progress.steps = self._fit.steps
        progress.seconds += time.monotonic() - began
        due = min(TEST_GROWTH * progress.rated_plies, progress.rated_plies + MOST_UNTESTED_PLIES)
        if progress.plies >= due:
            return self.rate()
        if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            self._save()
        return None

    def _mean_length(self) -> float:
        return self.progress.plies / self.progress.games if self.progress.games else self._length

    def _scaled(self, style: Style) -> Style:
        length = self._mean_length()
        most, least = style.opening * length, style.shortest_opening * length
        return style._replace(opening=most, shortest_opening=least)

    def rate(self) -> Rating | None:
        """Tests the latest nets against the best, unless that has been done."""
        progress, began = self.progress, time.monotonic()
        if progress.rated_plies == progress.plies:
            return None
        affordable = TEST_SHARE * (progress.plies - progress.rated_plies) / self._mean_length()
        games = round(min(max(affordable, FEWEST_TEST_GAMES), MOST_TEST_GAMES))
        strength, is_best = self._test(games)
        progress.seconds += time.monotonic() - began
        rating = Rating(
            minutes=round(progress.seconds / 60, 3),
            generation=progress.generation,
            games=progress.games,
            strength=round(strength, 3 if self.is_solo else 0),
            value_loss=round(self._losses.value, 5),
            policy_loss=round(self._losses.policy, 5),
            is_best=is_best or not progress.best,
        )
        progress.ratings.append(rating)
        progress.rated_plies = progress.plies
        if rating.is_best:
            self._best[:] = self._fit.average
        self._save()
        self.publish()
        return rating

    def _test(self, games: int) -> tuple[float, bool]:
        best, seed = self.progress.best, ("test", self.progress.seed)
        if self.is_solo:  # Each test has the same draws.
            score = self._team.score_alone(
                TESTING._replace(opening=0.0, shortest_opening=0.0), 200, seed
            )
            worst, most = self._game.reward_bounds
            reward = worst + score * (most - worst)
            return reward, not best or round(reward, 3) >= best.strength
        seeds = seed, self.progress.generation
        score = self._team.score_against_best(self._scaled(TESTING), games, seeds)
        return (best.strength if best else 0) + elo_from(score, games), score >= GOOD_ENOUGH

    def _save(self) -> None:
        facts: dict[str, Any] = weights.identity(self._game) | {
            "progress": self.progress.model_dump_json()
        }
        with written_whole(self._checkpoint) as file:
            np.savez(file, **facts, **self._arrays())
        self._replay.prune()
        self._saved_at = time.monotonic()

    def publish(self) -> None:
        """Writes what people read, from what the checkpoint holds."""
        if not (best := self.progress.best):
            return
        flags = f"--generations {best.generation} --seed {self.progress.seed}"
        command = f"playout train FOLDER --game {self._game.id} {flags} --workers {self._workers}"
        weights.write_weights(self.nets, self._game, self._best, command)
        ratings, title = self.progress.ratings, f"{self._game.title}: {self.measure}"
        write_text(self.nets.with_name("curve.csv"), table(ratings))
        write_text(self.nets.with_name("curve.svg"), curve(ratings, title))
