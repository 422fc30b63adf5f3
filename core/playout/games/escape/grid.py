"""The walls of a map, and cheapest paths between them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

Cell = tuple[int, int]
"""`(x, y)` from the top left."""

WALL = "#"
FLOOR = "."
DIRECTIONS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
"""In the order that breaks the pursuer's ties."""


def beside(cell: Cell, direction: str) -> Cell:
    dx, dy = DIRECTIONS[direction]
    return cell[0] + dx, cell[1] + dy


@dataclass(frozen=True)
class Grid:
    rows: tuple[str, ...]
    """Walls and floor only. Rows may differ in length: all that lies outside them is wall."""

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows))

    def is_floor(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) and self.rows[y][x] == FLOOR

    # A set of cells is one integer, a bit for each, so a whole wavefront moves with four shifts.
    # A spare column keeps the end of one row from touching the start of the next.

    def bit(self, cell: Cell) -> int:
        return 1 << (cell[1] * (self.width + 1) + cell[0]) if self.is_floor(cell) else 0

    @cached_property
    def floor(self) -> int:
        cells = "".join(row.ljust(self.width + 1, WALL) for row in self.rows)
        return int(cells[::-1].replace(WALL, "0").replace(FLOOR, "1"), 2)

    def around(self, cells: int) -> int:
        stride = self.width + 1
        return cells << 1 | cells >> 1 | cells << stride | cells >> stride


class Chase:
    """Every cheapest path from the pursuer to the runner. A cell costs 1 plus its block."""

    def __init__(self, grid: Grid, blocks: Mapping[Cell, int], pursuer: Cell, runner: Cell) -> None:
        self._grid, self._blocks, self._pursuer = grid, blocks, pursuer
        self._waves: dict[int, int] = defaultdict(int)
        """For each cost, the cells that it takes that much to enter and go on to the runner."""
        self.cost = self._spread(runner)
        """The ticks that the pursuer needs, or 0 if it has no path."""

    def _spread(self, runner: Cell) -> int:
        grid, waves, target = self._grid, self._waves, self._grid.bit(self._pursuer)
        by_strength: dict[int, int] = defaultdict(int)
        for cell, hit_points in self._blocks.items():
            by_strength[hit_points] |= grid.bit(cell)
        blocked = sum(by_strength.values())
        waves[1] = grid.bit(runner)
        unseen = grid.floor ^ waves[1]
        cost, last = 0, 1
        while cost < last:
            cost += 1
            reached = grid.around(waves[cost]) & unseen
            if reached & target:
                return cost
            if reached:
                unseen ^= reached
                last = max(last, cost + 1)
                if reached & blocked:
                    for hit_points, cells in by_strength.items():
                        waves[cost + 1 + hit_points] |= reached & cells
                        last = max(last, cost + 1 + hit_points)
                    reached &= ~blocked
                waves[cost + 1] |= reached
        return 0

    def _onward(self, cell: Cell, cost: int) -> Iterator[str]:
        return (way for way in DIRECTIONS if self._grid.bit(beside(cell, way)) & self._waves[cost])

    def first_steps(self) -> list[str]:
        """The directions that begin a cheapest path, the built-in pursuer's choice first."""
        return list(self._onward(self._pursuer, self.cost))

    def path(self) -> list[Cell]:
        """The built-in pursuer's path, from its next cell to the runner."""
        cells, cell, cost = [], self._pursuer, self.cost
        while cost:
            cell = beside(cell, next(self._onward(cell, cost)))
            cost -= 1 + self._blocks.get(cell, 0)
            cells.append(cell)
        return cells
