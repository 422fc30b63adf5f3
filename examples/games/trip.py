"""Five days away, in uncertain weather: playout analyse examples/games/trip.py:Trip"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, cast

from playout import CHANCE, Game, Outcome

Weather = Literal["sun", "rain"]


class Outing(NamedTuple):
    price: int
    sun: int
    rain: int


OUTINGS = {
    "beach": Outing(price=0, sun=8, rain=0),
    "hike": Outing(price=10, sun=9, rain=2),
    "boat": Outing(price=50, sun=10, rain=1),
    "museum": Outing(price=20, sun=4, rain=6),
    "spa": Outing(price=40, sun=5, rain=8),
}
REST = Outing(price=0, sun=2, rain=2)
SUN_AFTER = {"sun": 0.8, "rain": 0.3}


@dataclass(frozen=True)
class Trip(Game):
    """Each evening, book an outing for the next day, before its weather is known. No outing can
    be done twice, and the money has to last. Enjoy the trip as much as you can.
    """

    days: int = 5
    money: int = 80
    weather: Weather = "sun"
    booked: str | None = None
    done: frozenset[str] = frozenset()
    joy: int = 0

    seats = ("traveller",)
    reward_bounds = (0, 50)

    def __post_init__(self) -> None:
        if not {*self.done, self.booked or "rest"} <= {*OUTINGS, "rest"}:
            raise ValueError(f"the outings are {', '.join(OUTINGS)} and rest")

    def turn(self) -> str:
        return CHANCE if self.booked else "traveller"

    def legal(self) -> list[str]:
        if self.booked:
            return ["sun", "rain"]
        affordable = [name for name, outing in OUTINGS.items() if outing.price <= self.money]
        return [name for name in affordable if name not in self.done] + ["rest"]

    def chances(self) -> list[float]:
        return [SUN_AFTER[self.weather], 1 - SUN_AFTER[self.weather]]

    def play(self, move: str) -> Self:
        if not self.booked:
            return replace(self, booked=move, money=self.money - OUTINGS.get(move, REST).price)
        outing = OUTINGS.get(self.booked, REST)
        return replace(
            self,
            days=self.days - 1,
            weather=cast(Weather, move),
            booked=None,
            done=self.done | {self.booked},
            joy=self.joy + (outing.sun if move == "sun" else outing.rain),
        )

    def outcome(self) -> Outcome | None:
        return None if self.days > 0 else Outcome({"traveller": self.joy}, "home again")

    def diagram(self) -> str:
        lines = [
            f"{self.days} days left, {self.money} to spend, joy {self.joy}",
            f"Today: {self.weather}. Sun tomorrow: {SUN_AFTER[self.weather]:.0%}",
            "",
            "        price  sun  rain",
        ]
        for name, (price, sun, rain) in (OUTINGS | {"rest": REST}).items():
            lines.append(f"{name:<8}{price:>5}{sun:>5}{rain:>6}")
            lines[-1] += "  done" if name in self.done - {"rest"} else ""
        return "\n".join(lines)
