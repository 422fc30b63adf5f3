"""Freight by air, sea and road: playout plan examples/games/shipment.py:Shipment"""

import math
from typing import NamedTuple

from playout import Choice, Int, Rules


class Leg(NamedTuple):
    days: int
    price: int
    """For one load."""
    capacity: int
    """Tonnes in one load."""
    risk: float
    delay: int
    """The days that are lost, with probability `risk`."""


NETWORK = {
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
    "Munich": {},
    # From here on, the places are those before Shenzhen, or beside its routes.
    "Chengdu": {
        "road-Chongqing": Leg(1, 2, 10, 0.1, 1),
        "rail-Xian": Leg(2, 4, 20, 0.2, 2),
        "air-Dubai": Leg(1, 22, 4, 0.1, 2),
    },
    "Chongqing": {
        "river-Shanghai": Leg(9, 3, 20, 0.4, 4),
        "rail-Shenzhen": Leg(3, 5, 20, 0.2, 2),
        "rail-Xian": Leg(2, 3, 20, 0.2, 2),
    },
    "Xian": {"rail-Almaty": Leg(6, 14, 20, 0.4, 5), "rail-Shanghai": Leg(3, 5, 20, 0.1, 2)},
    "Shanghai": {
        "sea-Shenzhen": Leg(3, 2, 20, 0.2, 3),
        "sea-Singapore": Leg(6, 4, 20, 0.3, 3),
        "air-Frankfurt": Leg(2, 28, 4, 0.1, 2),
    },
    "Singapore": {
        "sea-Dubai": Leg(8, 6, 20, 0.3, 4),
        "sea-Piraeus": Leg(16, 11, 20, 0.4, 6),
        "air-Frankfurt": Leg(2, 24, 4, 0.1, 1),
    },
    "Almaty": {
        "rail-Warsaw": Leg(9, 22, 20, 0.5, 7),
        "rail-Baku": Leg(7, 12, 20, 0.5, 6),
        "air-Frankfurt": Leg(1, 16, 4, 0.2, 2),
    },
    "Baku": {"rail-Istanbul": Leg(5, 8, 20, 0.3, 4), "air-Munich": Leg(1, 13, 4, 0.1, 2)},
    "Istanbul": {
        "sea-Genoa": Leg(5, 4, 20, 0.2, 3),
        "sea-Piraeus": Leg(2, 2, 20, 0.2, 2),
        "road-Munich": Leg(4, 9, 10, 0.4, 3),
    },
    "Piraeus": {"sea-Genoa": Leg(4, 3, 20, 0.2, 2), "rail-Munich": Leg(5, 9, 20, 0.3, 3)},
    "Warsaw": {"rail-Frankfurt": Leg(2, 4, 20, 0.2, 2), "road-Munich": Leg(2, 5, 10, 0.1, 1)},
}
LATE_FEE, MOST_COST = 6, 1000

# Compiled rules read tables by number, so the names become indices.
PLACES = list(NETWORK)
ROUTES = sorted({route for legs in NETWORK.values() for route in legs})
NO_LEG = Leg(0, 0, 1, 0.0, 0)
LEGS = [[NETWORK[place].get(route, NO_LEG) for route in ROUTES] for place in PLACES]
ENDS = [PLACES.index(route.partition("-")[2]) for route in ROUTES]
GOAL, ON_TIME, DELAYED = PLACES.index("Munich"), len(ROUTES), len(ROUTES) + 1


class Shipment(Rules):
    """Get the cargo to Munich at the least cost. A leg is paid for by the load, any leg may be
    delayed, and each day past the deadline costs 6.
    """

    seats = ("shipper",)
    reward_bounds = (-MOST_COST, 0)
    place = Choice(*PLACES)
    tonnes = Int(1, 40, start=8)
    days_left = Int(-200, 100, start=27)
    spent = Int(0, 10_000)
    under_way = Choice("no", *ROUTES)
    moves = (*ROUTES, "on-time", "delayed")

    def is_chance(self) -> bool:
        return self.under_way > 0

    def allows(self, move: int) -> bool:
        if self.under_way:
            return move >= ON_TIME
        return move < ON_TIME and LEGS[self.place][move].days > 0

    def odds(self, move: int) -> float:
        risk = LEGS[self.place][self.under_way - 1].risk
        return risk if move == DELAYED else 1 - risk

    def make(self, move: int) -> None:
        if self.under_way:
            leg = LEGS[self.place][self.under_way - 1]
            self.days_left -= leg.days + leg.delay * (move == DELAYED)
            self.place, self.under_way = ENDS[self.under_way - 1], 0
        else:
            self.under_way = move + 1
            self.spent += self.fare(LEGS[self.place][move])

    def fare(self, leg: Leg) -> int:
        return leg.price * math.ceil(self.tonnes / leg.capacity)

    def reward(self, seat: int) -> float:
        return -min(self.spent + LATE_FEE * max(0, -self.days_left), MOST_COST)

    def earned(self) -> float:
        return -self.spent

    def key(self) -> tuple[int, ...]:
        return self.place, self.tonnes, self.days_left, self.under_way

    def reason(self) -> str:
        return "delivered late" if self.days_left < 0 else "delivered"

    def restore(self) -> None:
        if self.under_way and LEGS[self.place][self.under_way - 1] == NO_LEG:
            raise ValueError(f"no such leg leaves {PLACES[self.place]}")

    def diagram(self) -> str:
        place = PLACES[self.place]
        lines = [f"{self.tonnes} t in {place}, {self.days_left} days left, {self.spent} spent"]
        for name, leg in NETWORK[place].items():
            terms = f"{leg.days:>2} days for {self.fare(leg):>2}"
            lines.append(f"{name:<15}{terms}, {leg.risk:.0%} risk of {leg.delay} more")
        return "\n".join(lines)


class BigShipment(Shipment):
    """Get the cargo from Chengdu to Munich, through sixteen places, at the least cost."""

    place = Choice(*PLACES, start=PLACES.index("Chengdu"))
    tonnes = Int(1, 40, start=18)
    days_left = Int(-200, 100, start=34)
