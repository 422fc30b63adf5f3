"""The shortest delivery round: playout plan examples/games/delivery.py:Delivery"""

import math
from random import Random

from playout import Int, Ints, Rules

SIDE = 100
"""Of the district, in kilometres."""


class Delivery(Rules):
    """Drive from the depot to every stop and back, by as few kilometres as you can."""

    PLACES = 13
    """The depot is place 0."""
    seats = ("driver",)
    reward_bounds = (-2000, 0)
    x = Ints(PLACES, 0, SIDE)
    y = Ints(PLACES, 0, SIDE)
    served = Ints(PLACES, 0, 1)
    here = Int(0, PLACES - 1)
    driven = Int(0, 10**6)
    moves = tuple(f"stop-{stop}" for stop in range(1, PLACES))

    def begin(self) -> None:
        """It is not compiled, so it may use any Python. Give `x` and `y` for your own stops."""
        dice = Random(1)
        for place in range(self.PLACES):
            self.x[place], self.y[place] = dice.randint(0, SIDE), dice.randint(0, SIDE)

    def distance_to(self, place: int) -> int:
        across, along = self.x[place] - self.x[self.here], self.y[place] - self.y[self.here]
        return round(math.sqrt(across**2 + along**2))

    def allows(self, move: int) -> bool:
        return not self.served[move + 1]

    def make(self, move: int) -> None:
        self.driven += self.distance_to(move + 1)
        self.here, self.served[move + 1] = move + 1, True

    def reward(self, seat: int) -> float:
        return -self.driven - self.distance_to(0)

    def key(self) -> tuple[object, ...]:
        return self.here, tuple(self.served)

    def earned(self) -> float:
        return -self.driven

    def reason(self) -> str:
        return "back at the depot"

    def diagram(self) -> str:
        rows = [["  "] * 21 for _ in range(11)]
        for place in reversed(range(self.PLACES)):
            mark = "@" if place == self.here else "." if self.served[place] else str(place or "D")
            rows[self.y[place] * 10 // SIDE][self.x[place] * 20 // SIDE] = f"{mark:>2}"
        return "\n".join([*("".join(row).rstrip() for row in rows), f"{self.driven} km driven"])


class BigDelivery(Delivery):
    """Drive from the depot to forty stops and back, by as few kilometres as you can."""

    PLACES = 41
    reward_bounds = (-6000, 0)
    x = Ints(PLACES, 0, SIDE)
    y = Ints(PLACES, 0, SIDE)
    served = Ints(PLACES, 0, 1)
    here = Int(0, PLACES - 1)
    moves = tuple(f"stop-{stop}" for stop in range(1, PLACES))
