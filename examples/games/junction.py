"""A car at traffic lights: playout plan examples/games/junction.py:Junction"""

from playout import Choice, Int, Rules

LIGHTS = ("green", "amber", "red")
RED = 2
PEDALS = ("brake", "coast", "accelerate")
NEXT_LIGHT = ((0.7, 0.3, 0), (0, 0, 1), (0.5, 0, 0.5))
WALKER_NEXT = (0.1, 0.1, 0.5)
"""How likely someone is to be on the crossing a second later."""
RAN_RED, COLLISION = -40, -100


class Junction(Rules):
    """Cross the junction in as few seconds as you can. Each second you choose a pedal and the car
    moves; then the light may change and someone may step out. Never cross on red or into anyone.
    """

    TOP_SPEED, GAVE_UP = 2, -20
    seats = ("driver",)
    reward_bounds = (COLLISION, 0)
    distance = Int(-10, 200, start=5)
    """Car lengths to the crossing. At 0 the car is on it."""
    speed = Int(0, TOP_SPEED, start=2)
    light = Choice(*LIGHTS)
    walker = Int(0, 1)
    seconds = Int(0, 40)
    patience = Int(0, 40, start=10)
    moved = Int(0, 1)
    moves = (*PEDALS, *(light + walker for light in LIGHTS for walker in ("", "+walker")))

    def is_chance(self) -> bool:
        return self.moved == 1

    def allows(self, move: int) -> bool:
        if self.moved:
            return move >= len(PEDALS) and self.odds(move) > 0
        return move < len(PEDALS) and 0 <= self.speed + move - 1 <= self.TOP_SPEED

    def odds(self, move: int) -> float:
        light, walker = divmod(move - len(PEDALS), 2)
        walking = WALKER_NEXT[self.light]
        return NEXT_LIGHT[self.light][light] * (walking if walker else 1 - walking)

    def make(self, move: int) -> None:
        if self.moved:
            self.light, self.walker = divmod(move - len(PEDALS), 2)
        else:
            self.speed += move - 1
            self.distance -= self.speed
            self.seconds += 1
        self.moved = not self.moved

    def over(self) -> bool:
        return self.distance <= 0 or self.seconds >= self.patience

    def reward(self, seat: int) -> float:
        if self.distance > 0:
            return self.GAVE_UP
        if self.walker:
            return COLLISION
        return RAN_RED if self.light == RED else max(-self.seconds, self.GAVE_UP)

    def reason(self) -> str:
        if self.distance > 0:
            return "gave up"
        if self.walker:
            return "collision"
        return "ran the red light" if self.light == RED else "crossed"

    def diagram(self) -> str:
        crossing = "|walker|" if self.walker else "|      |"
        gap = " ." * min(self.distance - 1, 30)
        road = f"car{gap} {crossing}" if self.distance > 0 else f"{crossing} car"
        time = f"second {self.seconds} of {self.patience}"
        return f"{road}  {LIGHTS[self.light]}\nspeed {self.speed}, {time}"


class BigJunction(Junction):
    """Come down an avenue at speed, and cross its junction soon, but not on red or into anyone."""

    TOP_SPEED, GAVE_UP = 5, -39
    distance = Int(-10, 200, start=60)
    speed = Int(0, TOP_SPEED, start=4)
    patience = Int(0, 40, start=35)
