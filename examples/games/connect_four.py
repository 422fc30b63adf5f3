"""Connect Four, with a kernel: playout play examples/games/connect_four.py:ConnectFour"""

from dataclasses import dataclass
from typing import Self

from playout import Game, Outcome, PositionError

WIDTH, HEIGHT = 7, 6
DISCS = "xo"
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class ConnectFour(Game):
    """Drop a disc into one of seven columns. Four in a row, in any direction, wins."""

    columns: tuple[str, ...] = ("",) * WIDTH
    """The discs of each column, from the bottom up."""

    seats = ("x", "o")
    kernel = "connect_four_kernel:ConnectFourKernel"

    @classmethod
    def parse(cls, text: str) -> Self:
        columns = tuple(text.strip().lower().split("/"))
        if len(columns) != WIDTH or any(len(c) > HEIGHT or c.strip(DISCS) for c in columns):
            raise PositionError("Give seven columns of up to six discs, such as //x/xo/o//.")
        position = cls(columns)
        if position.count("x") - position.count("o") not in (0, 1):
            raise PositionError("x moves first, so it has as many discs as o, or one more.")
        if position.has_four(position.turn()):
            raise PositionError(f"The game went on after {position.turn()} had won.")
        return position

    def __str__(self) -> str:
        return "/".join(self.columns)

    def turn(self) -> str:
        return DISCS[self.count("x") - self.count("o")]

    def legal(self) -> list[str]:
        return [str(x + 1) for x, column in enumerate(self.columns) if len(column) < HEIGHT]

    def play(self, move: str) -> Self:
        columns = list(self.columns)
        columns[int(move) - 1] += self.turn()
        return type(self)(tuple(columns))

    def outcome(self) -> Outcome | None:
        last = DISCS.replace(self.turn(), "")
        if self.has_four(last):
            return Outcome({last: 1, self.turn(): 0}, "four in a row")
        return None if self.legal() else Outcome({"x": 0.5, "o": 0.5}, "board full")

    def diagram(self) -> str:
        rows = zip(*(column.ljust(HEIGHT, ".") for column in self.columns), strict=True)
        return "\n".join(" ".join(row) for row in [*reversed(list(rows)), "1234567"])

    def count(self, disc: str) -> int:
        return "".join(self.columns).count(disc)

    def cells(self, disc: str) -> set[tuple[int, int]]:
        columns = enumerate(self.columns)
        return {(x, y) for x, column in columns for y, held in enumerate(column) if held == disc}

    def has_four(self, disc: str) -> bool:
        cells = self.cells(disc)
        return any(
            all((x + step * dx, y + step * dy) in cells for step in (1, 2, 3))
            for x, y in cells
            for dx, dy in DIRECTIONS
        )
