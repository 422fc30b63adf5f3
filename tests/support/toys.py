"""Games made to order, for one property of the search each. None has a kernel."""

from dataclasses import dataclass

from playout import Game, Outcome


@dataclass(frozen=True)
class Scripted(Game):
    """Two seats alternate through a nested dict of moves. A leaf is the score of `a`."""

    script: object
    mover: str = "a"

    id = "scripted"
    title = "Scripted"
    seats = ("a", "b")
    start = ""

    @classmethod
    def parse(cls, text):
        raise NotImplementedError

    def __str__(self):
        return f"{self.script} {self.mover}"

    def turn(self):
        return self.mover

    def legal(self):
        return list(self.script)

    def play(self, move):
        return type(self)(self.script[move], "b" if self.mover == "a" else "a")

    def outcome(self):
        if isinstance(self.script, dict):
            return None
        return Outcome({"a": self.script, "b": 1 - self.script}, "scripted")


def forced(plies, result):
    """A script with no choice in it."""
    return {"on": forced(plies - 1, result)} if plies else result


@dataclass(frozen=True)
class Ladder(Game):
    """One seat must climb 5 rungs within 16 moves, and may dawdle or slip on the way."""

    rung: int
    used: int

    id = "ladder"
    title = "Ladder"
    seats = ("climber",)
    start = "0 0"

    @classmethod
    def parse(cls, text):
        return cls(*map(int, text.split()))

    def __str__(self):
        return f"{self.rung} {self.used}"

    def turn(self):
        return "climber"

    def legal(self):
        return ("up", "stay", "down")

    def play(self, move):
        return Ladder(max(0, self.rung + 1 - self.legal().index(move)), self.used + 1)

    def outcome(self):
        if self.rung == 5 or self.used == 16:
            return Outcome({"climber": float(self.rung == 5)}, "done")
        return None
