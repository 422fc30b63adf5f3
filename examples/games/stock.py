"""How much to order each week: playout plan examples/games/stock.py:Stock"""

from playout import Int, Rules

PRICE, COST, DELIVERY, HOLDING = 10, 5, 6, 0.5
"""For a unit sold, a unit bought, an order of any size, and a unit that stays for a week."""
SEASON = (0.5, 0.5, 0.7, 1.0, 1.0, 1.0, 0.7, 0.5)
"""The most that can be asked for, as a share of that in the high season."""
LOTS, MOST_LOTS_ASKED = 10, 6
"""The store holds ten lots, and any number of lots can be ordered."""


def move_names(lot: int) -> tuple[str, ...]:
    orders = (f"order-{lots * lot}" for lots in range(LOTS + 1))
    return *orders, *(f"demand-{units}" for units in range(MOST_LOTS_ASKED * lot + 1))


class Stock(Rules):
    """Each week, order for a store with little room, and then sell what is asked for. Orders and
    storage cost money, and what is left at the end is worth nothing. Make the most profit.
    """

    WEEKS, LOT = 8, 1
    REFILL_BELOW, REFILL_TO = 2, 6
    seats = ("shop",)
    reward_bounds = (-500, 500)
    week = Int(0, WEEKS)
    stock = Int(0, LOTS * LOT)
    ordered = Int(0, 1)
    cents = Int(-(10**8), 10**8)
    moves = move_names(LOT)

    def is_chance(self) -> bool:
        return self.ordered == 1

    def most_demand(self) -> int:
        return round(MOST_LOTS_ASKED * self.LOT * SEASON[self.week * len(SEASON) // self.WEEKS])

    def allows(self, move: int) -> bool:
        if self.ordered:
            return LOTS < move <= LOTS + 1 + self.most_demand()
        return self.stock + move * self.LOT <= LOTS * self.LOT

    def odds(self, move: int) -> float:
        """A triangle, with its peak in the middle."""
        demand = move - LOTS - 1
        return 1 + min(demand, self.most_demand() - demand)

    def make(self, move: int) -> None:
        if self.ordered:
            sold = min(move - LOTS - 1, self.stock)
            self.stock -= sold
            self.cents += round(100 * (PRICE * sold - HOLDING * self.stock))
            self.week += 1
        elif move:
            self.stock += move * self.LOT
            self.cents -= 100 * (COST * move + DELIVERY) * self.LOT
        self.ordered = not self.ordered

    def over(self) -> bool:
        return self.week == self.WEEKS

    def reward(self, seat: int) -> float:
        return self.cents / 100

    def key(self) -> tuple[int, ...]:
        """The profit so far changes nothing that is still to come."""
        return self.week, self.stock, self.ordered

    def earned(self) -> float:
        return self.cents / 100

    def prefer(self, luck: float) -> int:
        """When the store runs low, refill it."""
        lots = self.stock // self.LOT
        return self.REFILL_TO - lots if lots < self.REFILL_BELOW else 0

    def reason(self) -> str:
        return "the season is over"

    def diagram(self) -> str:
        week = f"week {min(self.week + 1, self.WEEKS)} of {self.WEEKS}"
        return f"{week}\nstock {self.stock} of {LOTS * self.LOT}\nprofit {self.cents / 100:g}"


class BigStock(Stock):
    """Order in lots of twenty for a year of fifty weeks, and make the most profit."""

    WEEKS, LOT = 50, 20
    reward_bounds = (-60_000, 60_000)
    week = Int(0, WEEKS)
    stock = Int(0, LOTS * LOT)
    moves = move_names(LOT)
