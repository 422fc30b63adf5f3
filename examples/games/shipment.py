"""Freight by air, sea and road: playout analyse examples/games/shipment.py:Shipment"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from playout import CHANCE, Game, Outcome


class Leg(NamedTuple):
    days: int
    price: int
    """For one load."""
    capacity: int
    """Tonnes in one load."""
    risk: float
    delay: int
    """The days that are lost, with probability `risk`."""


GOAL = "Munich"
LEGS = {
    "Shenzhen": {
        "air-Frankfurt": Leg(days=2, price=30, capacity=4, risk=0.1, delay=2),
        "sea-Dubai": Leg(days=12, price=9, capacity=20, risk=0.3, delay=4),
        "sea-Rotterdam": Leg(days=28, price=16, capacity=20, risk=0.4, delay=7),
    },
    "Dubai": {
        "air-Frankfurt": Leg(days=1, price=14, capacity=4, risk=0.1, delay=2),
        "sea-Genoa": Leg(days=11, price=10, capacity=20, risk=0.3, delay=6),
        "sea-Rotterdam": Leg(days=16, price=8, capacity=20, risk=0.3, delay=6),
    },
    "Rotterdam": {
        "road-Frankfurt": Leg(days=1, price=2, capacity=10, risk=0.1, delay=1),
        "road-Munich": Leg(days=2, price=5, capacity=10, risk=0.2, delay=1),
    },
    "Genoa": {
        "road-Munich": Leg(days=2, price=4, capacity=10, risk=0.3, delay=2),
        "air-Munich": Leg(days=1, price=6, capacity=4, risk=0.05, delay=1),
    },
    "Frankfurt": {"road-Munich": Leg(days=1, price=2, capacity=10, risk=0.1, delay=1)},
}
LATE_FEE = 6
MOST_COST = 1000


@dataclass(frozen=True)
class Shipment(Game):
    """Get the cargo to Munich at the least cost. A leg is paid for by the load, any leg may be
    delayed, and each day past the deadline costs 6.
    """

    place: str = "Shenzhen"
    tonnes: int = 8
    days_left: int = 27
    spent: int = 0
    under_way: str | None = None

    seats = ("shipper",)
    reward_bounds = (-MOST_COST, 0)

    def __post_init__(self) -> None:
        if self.place not in (*LEGS, GOAL):
            raise ValueError(f"the place is one of {', '.join(LEGS)} or {GOAL}")
        if self.under_way and self.under_way not in LEGS.get(self.place, ()):
            raise ValueError(f"no such leg leaves {self.place}")
        if self.tonnes < 1 or self.spent < 0:
            raise ValueError("tonnes must be positive, and spent cannot be negative")

    def turn(self) -> str:
        return CHANCE if self.under_way else "shipper"

    def legal(self) -> list[str]:
        return ["on-time", "delayed"] if self.under_way else list(LEGS[self.place])

    def chances(self) -> list[float]:
        risk = LEGS[self.place][self.under_way or ""].risk
        return [1 - risk, risk]

    def play(self, move: str) -> Self:
        leg = LEGS[self.place][self.under_way or move]
        if not self.under_way:
            return replace(self, under_way=move, spent=self.spent + self.fare(leg))
        days = leg.days + (leg.delay if move == "delayed" else 0)
        place = self.under_way.partition("-")[2]
        return replace(self, place=place, days_left=self.days_left - days, under_way=None)

    def outcome(self) -> Outcome | None:
        if self.place != GOAL:
            return None
        late = max(0, -self.days_left)
        cost = min(self.spent + LATE_FEE * late, MOST_COST)
        return Outcome({"shipper": -cost}, "delivered late" if late else "delivered")

    def fare(self, leg: Leg) -> int:
        return leg.price * math.ceil(self.tonnes / leg.capacity)

    def diagram(self) -> str:
        lines = [f"{self.tonnes} t in {self.place}, {self.days_left} days left, {self.spent} spent"]
        for name, leg in LEGS.get(self.place, {}).items():
            terms = f"{leg.days:>2} days for {self.fare(leg):>2}"
            lines.append(f"{name:<15}{terms}, {leg.risk:.0%} risk of {leg.delay} more")
        return "\n".join(lines)
