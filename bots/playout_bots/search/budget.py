"""How long a search may go on."""

import math
from dataclasses import dataclass, replace
from typing import Self

from playout.spec import SearchSettings
from playout_bots.kernels.tuning import Tuning

BRIEF_SIMULATIONS = 500
MOVE_COST_SECONDS = 0.01
"""An increment below this may not even pay for sending a move, so the reserve is doubled."""


@dataclass(frozen=True)
class Budget:
    """A search ends at whichever limit comes first. With none, it runs until it is stopped."""

    sims: float = math.inf
    seconds: float = math.inf
    thrifty: bool = False
    """End early where proofs leave nothing to decide."""
    usual: float = math.inf
    """The seconds for an ordinary move. An obvious one gets fewer, and a hard one more."""
    on_clock: float = math.inf
    """The most seconds of a match clock, which unlike `seconds` runs on during a pause."""
    paces: tuple[float, float] = (Tuning.fastest_pace, Tuning.slowest_pace)

    def has_had_enough(self, spent: float, consensus: float) -> bool:
        """`consensus` is the favourite's share of the visits."""
        fastest, slowest = self.paces
        return spent > self.usual * (slowest - (slowest - fastest) * consensus)

    def brief(self) -> Self:
        """For a move that is chosen already, and only needs a value."""
        return replace(self, sims=min(self.sims, BRIEF_SIMULATIONS))

    @classmethod
    def of(
        cls, settings: SearchSettings, tuning: Tuning, time_left: float | None, increment: float
    ) -> Self:
        """A budget that the spec states is spent in full, as far as the clock allows."""
        stated = settings.sims is not None or settings.movetime is not None
        if stated:
            sims, movetime = settings.sims, settings.movetime
        else:
            sims, movetime = tuning.sims, tuning.movetime if time_left is None else None
        seconds = usual = movetime / 1000 if movetime else math.inf
        paced = tuning.paced and not stated
        on_clock = math.inf
        if time_left is not None:
            clock = time_left, increment, tuning
            usual = share_of_clock(*clock)
            on_clock = share_of_clock(*clock, tuning.slowest_pace) if paced else usual
        thrifty = tuning.proofs and not stated
        usual = usual if paced else math.inf
        paces = tuning.fastest_pace, tuning.slowest_pace
        return cls(sims or math.inf, min(seconds, on_clock), thrifty, usual, on_clock, paces)


def share_of_clock(time_left: float, increment: float, tuning: Tuning, pace: float = 1) -> float:
    """The seconds for one move. The increment arrives only after it, so it is never counted on."""
    reserve = tuning.reserve_seconds * (2 if increment < MOVE_COST_SECONDS else 1)
    usable = max(time_left - reserve, 0)
    usual = usable / tuning.moves_ahead + tuning.increment_share * increment
    return min(pace * usual, tuning.clock_share * usable)
