"""Pieces that move: playout play examples/games/breakthrough.py:Breakthrough"""

from playout import Grid, Rules

SIZE = 6


class Breakthrough(Rules):
    """Move a piece one row forward, straight or aslant. It captures only aslant. Reach the far row
    to win.
    """

    seats = ("black", "white")
    board = Grid(SIZE, SIZE, "xo", colours=("black", "white"))
    moves = board.steps
    symmetries = ("mirror",)

    def begin(self) -> None:
        for cell in range(2 * SIZE):
            self.board[cell] = 1
            self.board[len(self.board) - 1 - cell] = 2

    def allows(self, move: int) -> bool:
        source, target = divmod(move, len(self.board))
        own, forward = self.mover + 1, 1 - 2 * self.mover
        if self.board[source] != own or target // SIZE - source // SIZE != forward:
            return False
        aside = abs(target % SIZE - source % SIZE)
        return self.board[target] == 0 if aside == 0 else aside == 1 and self.board[target] != own

    def make(self, move: int) -> None:
        source, target = divmod(move, len(self.board))
        self.board[source], self.board[target] = 0, self.mover + 1
        self.mover = 1 - self.mover

    def over(self) -> bool:
        return any(self.board[SIZE - 1, x] == 1 or self.board[0, x] == 2 for x in range(SIZE))

    def reward(self, seat: int) -> float:
        """Whoever is to move has been broken through, or has no move."""
        return seat != self.mover
