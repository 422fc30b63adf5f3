"""Days away, in uncertain weather: playout plan examples/games/trip.py:Trip"""

from typing import NamedTuple

from playout import Choice, Int, Ints, Rules


class Outing(NamedTuple):
    price: int
    sun: int
    rain: int


BY_NAME = {
    "rest": Outing(price=0, sun=2, rain=2),
    "beach": Outing(price=0, sun=8, rain=0),
    "hike": Outing(price=10, sun=9, rain=2),
    "boat": Outing(price=50, sun=10, rain=1),
    "museum": Outing(price=20, sun=4, rain=6),
    "spa": Outing(price=40, sun=5, rain=8),
    "market": Outing(price=10, sun=6, rain=3),
    "castle": Outing(price=30, sun=7, rain=6),
    "cycling": Outing(price=20, sun=9, rain=1),
    "theatre": Outing(price=60, sun=7, rain=9),
    "caves": Outing(price=30, sun=6, rain=7),
    "vineyard": Outing(price=50, sun=10, rain=5),
    "cooking": Outing(price=40, sun=6, rain=8),
}
OUTINGS = list(BY_NAME.values())
REST, SUN, RAIN = 0, len(OUTINGS), len(OUTINGS) + 1
SUN_AFTER = (0.8, 0.3)


class Trip(Rules):
    """Each evening, book an outing for the next day, before its weather is known. No outing can
    be done twice, and the money has to last. Enjoy the trip as much as you can.
    """

    ON_OFFER = 6
    seats = ("traveller",)
    reward_bounds = (0, 50)
    days = Int(0, 5, start=5)
    money = Int(0, 10_000, start=80)
    weather = Choice("sun", "rain")
    booked = Choice("nothing", *BY_NAME)
    done = Ints(len(OUTINGS), 0, 1)
    joy = Int(0, 1000)
    moves = (*BY_NAME, "sun", "rain")

    def is_chance(self) -> bool:
        return self.booked > 0

    def allows(self, move: int) -> bool:
        if self.booked:
            return move >= SUN
        return move < self.ON_OFFER and not self.done[move] and OUTINGS[move].price <= self.money

    def odds(self, move: int) -> float:
        return SUN_AFTER[self.weather] if move == SUN else 1 - SUN_AFTER[self.weather]

    def make(self, move: int) -> None:
        if self.booked:
            outing = OUTINGS[self.booked - 1]
            self.joy += outing.sun if move == SUN else outing.rain
            self.days, self.weather, self.booked = self.days - 1, move == RAIN, 0
        else:
            self.booked, self.done[move] = move + 1, move != REST
            self.money -= OUTINGS[move].price

    def over(self) -> bool:
        return self.days == 0

    def reward(self, seat: int) -> float:
        return self.joy

    def earned(self) -> float:
        return self.joy

    def key(self) -> tuple[object, ...]:
        return self.days, self.money, self.weather, self.booked, tuple(self.done)

    def reason(self) -> str:
        return "home again"

    def diagram(self) -> str:
        today = "rain" if self.weather else "sun"
        lines = [
            f"{self.days} days left, {self.money} to spend, joy {self.joy}",
            f"Today: {today}. Sun tomorrow: {SUN_AFTER[self.weather]:.0%}",
            "",
            "         price  sun  rain",
        ]
        for name, (price, sun, rain), done in zip(BY_NAME, OUTINGS, self.done, strict=True):
            lines.append(f"{name:<9}{price:>5}{sun:>5}{rain:>6}" + "  done" * done)
        return "\n".join(lines[: 4 + self.ON_OFFER])


class BigTrip(Trip):
    """Two weeks, and twelve outings. Book each one the evening before, within your money."""

    ON_OFFER = len(OUTINGS)
    reward_bounds = (0, 140)
    days = Int(0, 14, start=14)
    money = Int(0, 10_000, start=250)
