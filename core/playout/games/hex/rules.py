"""Hex, on 11 by 11 cells and with no swap."""

from playout.games.hex.hooks import HOOKS
from playout.once import Grid, Int, Ints, Rules

SIZE = 11
DIRECTIONS = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))
NEAR, FAR, BOTH = 1, 2, 3
"""A player's edges, as bits."""


def neighbours(row: int, column: int) -> list[int]:
    """Always six, since a loop of one length is quicker: a cell stands in for those it lacks."""
    places = [(row + down, column + right) for down, right in DIRECTIONS]
    inside = [(y, x) if 0 <= y < SIZE and 0 <= x < SIZE else (row, column) for y, x in places]
    return [y * SIZE + x for y, x in inside]


PLACES = [divmod(cell, SIZE) for cell in range(SIZE * SIZE)]
NEIGHBOURS = [neighbours(*place) for place in PLACES]
EDGES = [[NEAR * (line == 0) + FAR * (line == SIZE - 1) for line in place] for place in PLACES]
"""The edge that a cell lies on, for each seat."""


class Hex(Rules):
    """Place a stone on any empty cell. Red wins by a chain from top to bottom, and blue by one
    from left to right.
    """

    seats = ("red", "blue")
    board = Grid(SIZE, SIZE, "xo", colours=("red", "blue"), style="hexagons", edges=True)
    _reach = Ints((2, SIZE * SIZE), 0, BOTH)
    """For each seat, the edges that the chain of its stone on a cell touches."""
    _won = Int(0, 1)
    moves = board.cells
    symmetries = ("half turn",)
    nets = "nets.npz"
    hooks = HOOKS

    def allows(self, move: int) -> bool:
        return not self.board[move]

    def make(self, move: int) -> None:
        self.board[move] = self.mover + 1
        self._won = self.join(move, self.mover) == BOTH
        self.mover = 1 - self.mover

    def join(self, cell: int, seat: int) -> int:
        """Tells the stone's chain of all the edges that it now touches, and returns those."""
        edges = EDGES[cell][seat]
        for other in NEIGHBOURS[cell]:
            edges |= self._reach[seat, other]
        self._reach[seat, cell] = edges
        # Unlike `any`, `sum` has no branch for the processor to guess wrong.
        if sum(self.lags(other, seat, edges) for other in NEIGHBOURS[cell]):
            self.spread(cell, seat, edges)
        return edges

    def lags(self, cell: int, seat: int, edges: int) -> bool:
        """Whether the seat has a stone here that does not know of these edges yet."""
        return self._reach[seat, cell] < edges * (self.board[cell] == seat + 1)

    def spread(self, cell: int, seat: int, edges: int) -> None:
        waiting = [cell]
        while waiting:
            for other in NEIGHBOURS[waiting.pop()]:
                if self.lags(other, seat, edges):
                    self._reach[seat, other] = edges
                    waiting.append(other)

    def over(self) -> bool:
        return self._won == 1

    def reward(self, seat: int) -> float:
        return seat != self.mover

    def reason(self) -> str:
        return "edges joined"

    def restore(self) -> None:
        if (lead := self.board.count(1) - self.board.count(2)) not in (0, 1):
            raise ValueError("red moves first, so it has as many stones as blue, or one more")
        self.mover = lead
        for cell, stone in enumerate(self.board):
            if stone and self.join(cell, stone - 1) == BOTH:
                if stone == self.mover + 1:
                    raise ValueError(f"the game went on after {self.turn()} had won")
                self._won = True
