"""Connect Four, on seven columns of six."""

from playout.games.connect4.hooks import HOOKS
from playout.once import Grid, Int, Ints, Rules

ROWS, COLUMNS = 6, 7
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def lines_through(row: int, column: int) -> list[tuple[int, ...]]:
    """The other three cells of each line of four."""
    lines = [
        [(row + down * step, column + right * step) for step in range(first, first + 4) if step]
        for down, right in DIRECTIONS
        for first in range(-3, 1)
    ]
    inside = (it for it in lines if all(0 <= y < ROWS and 0 <= x < COLUMNS for y, x in it))
    return [tuple(y * COLUMNS + x for y, x in line) for line in inside]


LINES = [lines_through(*divmod(cell, COLUMNS)) for cell in range(ROWS * COLUMNS)]


class ConnectFour(Rules):
    """Drop a disc into one of seven columns. Four in a row, in any direction, wins."""

    id = "connect4"
    seats = ("red", "yellow")
    board = Grid(ROWS, COLUMNS, "xo", colours=("red", "yellow"), style="columns")
    _heights = Ints(COLUMNS, 0, ROWS)
    _won = Int(0, 1)
    moves = board.columns
    symmetries = ("mirror",)
    nets = "nets.npz"
    hooks = HOOKS

    def allows(self, move: int) -> bool:
        return self._heights[move] < ROWS

    def make(self, move: int) -> None:
        self._heights[move] += 1
        cell = (ROWS - self._heights[move]) * COLUMNS + move
        self.board[cell] = self.mover + 1
        self._won = self.is_in_four(cell)
        self.mover = 1 - self.mover

    def is_in_four(self, cell: int) -> bool:
        """Discs are 1 and 2, so four share a bit only if they are alike."""
        board = self.board
        return any(board[cell] & board[a] & board[b] & board[c] for a, b, c in LINES[cell])

    def over(self) -> bool:
        return self._won == 1

    def reward(self, seat: int) -> float:
        return seat != self.mover if self._won else 0.5

    def reason(self) -> str:
        return "four in a row" if self._won else "full board"

    def restore(self) -> None:
        self.mover = self._seat_to_move()
        for cell, disc in enumerate(self.board):
            column = cell % COLUMNS
            if disc:
                self._heights[column] += 1
            elif self._heights[column]:
                raise ValueError(f"a disc hangs in the air in column {column + 1}")
            if self.is_in_four(cell):
                if disc == self.mover + 1:
                    raise ValueError(f"the game went on after {self.turn()} had won")
                self._won = True

    def _seat_to_move(self) -> int:
        if (lead := self.board.count(1) - self.board.count(2)) not in (0, 1):
            raise ValueError("red moves first, so it has as many discs as yellow, or one more")
        return lead
