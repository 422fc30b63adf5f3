"""Reversi, from the four discs in the middle that Othello begins with."""

from playout.games.reversi.hooks import HOOKS
from playout.once import Grid, Rules

SIZE = 8
PASS = SIZE * SIZE
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def ray(cell: int, down: int, right: int) -> list[int]:
    """The cells from this one to the edge, without itself."""
    row, column = divmod(cell, SIZE)
    places = [(row + down * step, column + right * step) for step in range(1, SIZE)]
    return [y * SIZE + x for y, x in places if 0 <= y < SIZE and 0 <= x < SIZE]


RAYS = [[it for way in DIRECTIONS if len(it := ray(cell, *way)) > 1] for cell in range(PASS)]


class Reversi(Rules):
    """Place a disc so that it traps a line of the other's, and turn those over. Pass only if you
    cannot. When neither can, the most discs win.
    """

    seats = ("black", "white")
    board = Grid(SIZE, SIZE, "xo", colours=("black", "white"))
    moves = (*board.cells, "pass")
    symmetries = ("half turn", "diagonal")
    nets = "nets.npz"
    hooks = HOOKS

    def begin(self) -> None:
        self.board[3, 4] = self.board[4, 3] = 1
        self.board[3, 3] = self.board[4, 4] = 2

    def allows(self, move: int) -> bool:
        if move == PASS:
            return not self.can_move(self.mover + 1) and self.can_move(2 - self.mover)
        return self.fits(move, self.mover + 1)

    def can_move(self, disc: int) -> bool:
        return any(self.fits(cell, disc) for cell in range(PASS))

    def fits(self, cell: int, disc: int) -> bool:
        return not self.board[cell] and any(self.trapped(line, disc) for line in RAYS[cell])

    def trapped(self, line: list[int], disc: int) -> int:
        """How many of the other's discs begin the line, if one of the own follows them."""
        for count, cell in enumerate(line):
            if self.board[cell] != 3 - disc:
                return count if self.board[cell] else 0
        return 0

    def make(self, move: int) -> None:
        if move != PASS:
            self.board[move] = disc = self.mover + 1
            for line in RAYS[move]:
                for step in range(self.trapped(line, disc)):
                    self.board[line[step]] = disc
        self.mover = 1 - self.mover

    def reward(self, seat: int) -> float:
        lead = self.board.count(seat + 1) - self.board.count(2 - seat)
        return lead > 0 if lead else 0.5

    def reason(self) -> str:
        fewer, more = sorted([self.board.count(1), self.board.count(2)])
        return f"{more} discs to {fewer}"

    def caption(self) -> str:
        return f"Black {self.board.count(1)}, white {self.board.count(2)}"
