"""Tuning a spec's keys by SPSA: Spall, "Multivariate stochastic approximation using a simultaneous
perturbation gradient approximation" (1992).

Each pair of games is between two bots whose keys all differ, each by a step up or down at random.
The keys then move towards those of the winner.
"""

import math
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple, Self

from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.spec import Spec
from playout_bots.arena.matches import Pairing
from playout_bots.arena.playing import in_order, require_player
from playout_bots.players.kinds import make_bot

PERTURBATION = 0.2
"""As a share of a key's range, at first."""
TRAVEL = 0.5
"""The step is this over the root of the number of pairs, so noise alone drifts little."""
AT_ONCE = 4
"""So many pairs are played between steps, whatever the workers, so that a seed repeats a run."""


class Parameter(NamedTuple):
    key: str
    low: float
    high: float
    is_whole: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        number = r"\s*(-?(?:\d+\.?\d*?|\.\d+)(?:e-?\d\d?)?)\s*"
        if not (found := re.fullmatch(rf"([^=,]+)={number}\.\.{number}", text, re.ASCII)):
            raise PlayoutError(f"{quoted(text)} should read KEY=LOW..HIGH, as in c=0.5..3.")
        if not (low := float(found[2])) < (high := float(found[3])):
            raise PlayoutError(f"In {quoted(text)}, the lower end must come first.")
        return cls(found[1].strip(), low, high)

    def value(self, share: float) -> float:
        value = self.low + min(max(share, 0), 1) * (self.high - self.low)
        digits = 3 - math.floor(math.log10(self.high - self.low))
        return (
            round(value) if self.is_whole else min(max(round(value, digits), self.low), self.high)
        )


class Tuner:
    """Making one checks that the bot takes both ends of each range."""

    def __init__(self, start: Game, spec: str, parameters: Sequence[Parameter]) -> None:
        require_player(spec, start)
        if len({each.key for each in parameters}) < max(len(parameters), 1):
            raise PlayoutError("Name each key to tune once, as in --param c=0.5..3.")
        self._start, self._spec = start, Spec.parse(spec)
        self.parameters = [self._checked(each) for each in parameters]

    def _checked(self, parameter: Parameter) -> Parameter:
        try:
            self._try({parameter.key: parameter.low + (parameter.high - parameter.low) / math.pi})
        except PlayoutError:
            parameter = parameter._replace(is_whole=True)
        for end in (0, 1):
            self._try({parameter.key: parameter.value(end)})
        return parameter

    def _try(self, values: dict[str, float]) -> None:
        with closing(make_bot(Spec.parse(self.spec_with(values)))) as bot:
            bot.prepare(self._start)

    def spec_with(self, values: dict[str, float]) -> str:
        keys = {key: str(value) for key, value in values.items()}
        return str(Spec(self._spec.kind, self._spec.keys | keys))

    def _values(self, shares: Sequence[float]) -> dict[str, float]:
        return {it.key: it.value(share) for it, share in zip(self.parameters, shares, strict=True)}

    def run(
        self,
        games: int,
        seed: int,
        workers: int,
        on_progress: Callable[[int, dict[str, float]], object],
    ) -> dict[str, float]:
        """Returns the mean of the last half of the steps, which is steadier than the last one."""
        pairs, dice = max(games // 2, 1), Random(seed)
        pairing, shares, trail = Pairing(self._start, seed, pairs), [0.5] * len(self.parameters), []

        def gradient(number: int, signs: list[int], stop: threading.Event) -> list[float]:
            reach = PERTURBATION / (1 + number / AT_ONCE) ** 0.101
            sides = (
                [at + side * sign * reach for at, sign in zip(shares, signs, strict=True)]
                for side in (1, -1)
            )
            up, down = (self.spec_with(self._values(side)) for side in sides)
            points, _ = pairing.play(up, down, number, 2, stop)
            return [(2 * fmean(points) - 1) * sign for sign in signs]

        for first in range(0, pairs, AT_ONCE):
            numbers = range(first, min(first + AT_ONCE, pairs))
            jobs = [partial(gradient, n, [dice.choice((-1, 1)) for _ in shares]) for n in numbers]
            slopes = map(sum, zip(*in_order(jobs, workers), strict=True))
            step = TRAVEL / math.sqrt(pairs) / (0.25 + first / pairs) ** 0.602
            shares = [
                min(max(at + step * slope, 0), 1) for at, slope in zip(shares, slopes, strict=True)
            ]
            trail.append(shares)
            on_progress(2 * numbers.stop, self._values(shares))
        return self._values([fmean(each) for each in zip(*trail[len(trail) // 2 :], strict=True)])
