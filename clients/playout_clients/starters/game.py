"""A game to make your own.

playout check FILE:Starter
playout play FILE:Starter
playout train FOLDER --game FILE:Starter --minutes 2
playout up --game FILE:Starter
"""

from playout import Grid, Int, Rules

SIZE, LINE = 6, 4
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Starter(Rules):
    """Place a stone on any empty cell. Four in a row, in any direction, wins."""

    seats = ("black", "white")

    # The state. Every game also has `mover`, the index of the seat to move.
    board = Grid(SIZE, SIZE, "xo", colours=("black", "white"))
    won = Int(0, 1)

    # The name of every move. The methods get its index, which here is that of a cell.
    moves = board.cells
    # Training learns more from each game with these. Delete them if your rules lack them.
    symmetries = ("mirror", "quarter turn")

    def allows(self, move: int) -> bool:
        return self.board[move] == 0

    def make(self, move: int) -> None:
        self.board[move] = self.mover + 1
        row, column = divmod(move, SIZE)
        for down, right in DIRECTIONS:
            ahead = self.run_from(row, column, down, right)
            if 1 + ahead + self.run_from(row, column, -down, -right) >= LINE:
                self.won = True
        self.mover = 1 - self.mover

    def run_from(self, row: int, column: int, down: int, right: int) -> int:
        """How many of the mover's stones follow the cell in one direction."""
        row, column = row + down, column + right
        length = 0
        while 0 <= row < SIZE and 0 <= column < SIZE and self.board[row, column] == self.mover + 1:
            row, column, length = row + down, column + right, length + 1
        return length

    def over(self) -> bool:
        """The game also ends when no move is allowed."""
        return self.won == 1

    def reward(self, seat: int) -> float:
        if not self.won:
            return 0.5
        return 0 if seat == self.mover else 1

    def caption(self) -> str:
        return f"{LINE} in a row wins"
