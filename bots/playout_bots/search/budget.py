"""How long a search may go on."""

import math
from dataclasses import dataclass
from typing import Self

from playout.spec import SearchSettings
from playout_bots.search.tuning import Tuning

RESERVE_SECONDS = 0.3
"""Kept on the clock for the network and for a busy machine."""
MOVE_COST_SECONDS = 0.01
"""An increment below this may not even pay for sending a move, so the reserve is doubled."""


@dataclass(frozen=True)
class Budget:
    """A search ends at whichever limit comes first. With none, it runs until it is stopped."""

    sims: float = math.inf
    seconds: float = math.inf
    thrifty: bool = False
    """End early where proofs leave nothing to decide."""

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
        seconds = movetime / 1000 if movetime else math.inf
        if time_left is not None:
            seconds = min(seconds, share_of_clock(time_left, increment, tuning.moves_ahead))
        return cls(sims or math.inf, seconds, thrifty=tuning.proofs and not stated)


def share_of_clock(time_left: float, increment: float, moves_ahead: int) -> float:
    """The seconds for one move. The increment arrives only after it, so it is never counted on."""
    reserve = RESERVE_SECONDS * (2 if increment < MOVE_COST_SECONDS else 1)
    usable = max(time_left - reserve, 0)
    return min(usable / moves_ahead + 0.8 * increment, usable / 3)
