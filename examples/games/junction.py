"""A car at traffic lights: playout analyse examples/games/junction.py:Junction"""

from dataclasses import dataclass, replace
from typing import Literal, Self, cast

from playout import CHANCE, Game, Outcome

Light = Literal["green", "amber", "red"]

PEDALS = {"brake": -1, "coast": 0, "accelerate": 1}
TOP_SPEED = 2
NEXT_LIGHT = {
    "green": {"green": 0.7, "amber": 0.3},
    "amber": {"red": 1.0},
    "red": {"red": 0.5, "green": 0.5},
}
WALKER_NEXT = {"green": 0.1, "amber": 0.1, "red": 0.5}
"""How likely someone is to be on the crossing a second later."""
GAVE_UP, RAN_RED, COLLISION = -20, -40, -100


@dataclass(frozen=True)
class Junction(Game):
    """Cross the junction in as few seconds as you can. Each second you choose a pedal and the car
    moves; then the light may change and someone may step out. Never cross on red or into anyone.
    """

    distance: int = 5
    """Car lengths to the crossing. At 0 the car is on it."""
    speed: int = 2
    light: Light = "green"
    walker: bool = False
    seconds: int = 0
    patience: int = 10
    moved: bool = False

    seats = ("driver",)
    reward_bounds = (COLLISION, 0)

    def turn(self) -> str:
        return CHANCE if self.moved else "driver"

    def legal(self) -> list[str]:
        if self.moved:
            return list(self.events())
        return [pedal for pedal, push in PEDALS.items() if 0 <= self.speed + push <= TOP_SPEED]

    def chances(self) -> list[float]:
        return list(self.events().values())

    def events(self) -> dict[str, float]:
        walking = WALKER_NEXT[self.light]
        return {
            light + suffix: odds * share
            for light, odds in NEXT_LIGHT[self.light].items()
            for suffix, share in (("", 1 - walking), ("+walker", walking))
        }

    def play(self, move: str) -> Self:
        if self.moved:
            light, _, walker = move.partition("+")
            return replace(self, light=cast(Light, light), walker=bool(walker), moved=False)
        speed = self.speed + PEDALS[move]
        distance, seconds = self.distance - speed, self.seconds + 1
        return replace(self, distance=distance, speed=speed, seconds=seconds, moved=True)

    def outcome(self) -> Outcome | None:
        if self.distance > 0:
            waiting = self.seconds < self.patience
            return None if waiting else Outcome({"driver": GAVE_UP}, "gave up")
        if self.walker:
            return Outcome({"driver": COLLISION}, "collision")
        if self.light == "red":
            return Outcome({"driver": RAN_RED}, "ran the red light")
        return Outcome({"driver": max(-self.seconds, GAVE_UP)}, "crossed")

    def diagram(self) -> str:
        crossing = "|walker|" if self.walker else "|      |"
        gap = " ." * min(self.distance - 1, 30)
        road = f"car{gap} {crossing}" if self.distance > 0 else f"{crossing} car"
        return f"{road}  {self.light}\nspeed {self.speed}, second {self.seconds} of {self.patience}"
