"""Dice, and several turns in a row, for three: playout play examples/games/pig.py:Pig"""

from playout import Int, Ints, Rules

GOAL = 50
ROLL, HOLD = 0, 7
"""The moves between them are the die's faces."""


class Pig(Rules):
    """Roll as often as you dare, and hold to bank the sum. A 1 loses what is not banked. The first
    to 50 wins.
    """

    seats = ("first", "second", "third")
    banked = Ints(len(seats), 0, GOAL)
    at_stake = Int(0, GOAL + 5)
    rolling = Int(0, 1)
    moves = ("roll", "1", "2", "3", "4", "5", "6", "hold")

    def is_chance(self) -> bool:
        return self.rolling == 1

    def allows(self, move: int) -> bool:
        if self.rolling:
            return ROLL < move < HOLD
        return move == ROLL or (move == HOLD and self.at_stake > 0)

    def make(self, move: int) -> None:
        self.rolling = move == ROLL
        if move == 1:
            self.end_turn(0)
        elif move == HOLD:
            self.end_turn(self.at_stake)
        else:
            self.at_stake += move
            if self.banked[self.mover] + self.at_stake >= GOAL:
                self.end_turn(self.at_stake)

    def end_turn(self, gain: int) -> None:
        self.banked[self.mover] = min(self.banked[self.mover] + gain, GOAL)
        self.at_stake = 0
        self.mover = (self.mover + 1) % len(self.seats)

    def over(self) -> bool:
        return GOAL in self.banked

    def reward(self, seat: int) -> float:
        return self.banked[seat] == GOAL

    def restore(self) -> None:
        if self.at_stake and self.banked[self.mover] + self.at_stake >= GOAL:
            raise ValueError("what is at stake would have won already")
