"""The least that a game needs: playout play examples/games/nim.py:Nim"""

from dataclasses import dataclass, replace
from typing import Self

from playout import Game, Outcome


@dataclass(frozen=True)
class Nim(Game):
    """Take one, two or three stones. Whoever takes the last one wins."""

    stones: int = 13
    mover: int = 0

    seats = ("first", "second")

    def turn(self) -> str:
        return self.seats[self.mover]

    def legal(self) -> list[str]:
        return ["1", "2", "3"][: self.stones]

    def play(self, move: str) -> Self:
        return replace(self, stones=self.stones - int(move), mover=1 - self.mover)

    def outcome(self) -> Outcome | None:
        if self.stones > 0:
            return None
        return Outcome({seat: seat != self.turn() for seat in self.seats}, "took the last stone")
