"""A tiny game with all that the three shipped ones lack: chance, repeated turns, own rewards."""

from dataclasses import dataclass, replace

from playout import CHANCE, Game, Outcome, PositionError

CAP = 6


@dataclass(frozen=True)
class Dice(Game):
    """Each seat in turn rolls until it holds, reaches 6 or busts, and is rewarded with its total.

    The die is loaded: it adds 1 with probability 1/2, adds 3 with 1/4, and busts to -2 with 1/4.
    So rolling pays on a total of 2 or less, and holding on 4 or more.
    """

    totals: tuple
    seat: int
    rolling: bool

    id = "dice"
    title = "Dice"
    seats = ("first", "second")
    reward_bounds = (-2, 8)
    start = "0 0 0 0"

    @classmethod
    def parse(cls, text):
        try:
            first, second, seat, rolling = map(int, text.split())
        except ValueError:
            raise PositionError("A dice position is four numbers.") from None
        return cls((first, second), seat, bool(rolling))

    def __str__(self):
        return f"{self.totals[0]} {self.totals[1]} {self.seat} {int(self.rolling)}"

    def turn(self):
        return CHANCE if self.rolling else self.seats[self.seat]

    def legal(self):
        return ("1", "3", "bust") if self.rolling else ("roll", "hold")

    def chances(self):
        return (0.5, 0.25, 0.25)

    def play(self, move):
        if move == "roll":
            return replace(self, rolling=True)
        if move == "hold":
            return replace(self, seat=self.seat + 1)
        totals = list(self.totals)
        totals[self.seat] = -2 if move == "bust" else totals[self.seat] + int(move)
        done = move == "bust" or totals[self.seat] >= CAP
        return Dice(tuple(totals), self.seat + done, False)

    def outcome(self):
        if self.seat < len(self.seats):
            return None
        return Outcome(dict(zip(self.seats, self.totals, strict=True)), "all rolled")
