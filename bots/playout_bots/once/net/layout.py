"""A net's inputs, as they follow from a game's fields, and where each weight lies.

Every input is either there or not, and has a row of weights:

- each number of each field, as one of up to 32 *levels*;
- each *pattern* of four cells of the grid: a line, or among hexagons a rhombus.

Those rows are summed into the first layer. The second layer and the outputs have weights for each
seat to move. A move's logit also gets a weight for each *neighbourhood* of its cell, from tables
that all cells share: so what is learnt in one place holds in all.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from playout.once import Grid, Rules
from playout_bots.jit.native import Array

WIDE, NARROW = 128, 64
"""The two hidden layers."""
MOST_SEATS = 4
MOST_LEVELS = 32
LEVEL_BITS = 32
PATTERN_CELLS, NEIGHBOURHOOD_CELLS = 4, 6
MOST_PATTERN_ROWS = 32_768
MOST_KINDS_OF_CELL = 5

Shape = tuple[tuple[int, int], ...]
LINES = ((0, 1), (1, 0), (1, 1), (1, -1))
RHOMBUS = ((0, 0), (0, 1), (1, 0), (1, 1))
AROUND_SQUARE: tuple[Shape, ...] = (
    *(tuple((down * n, right * n) for n in (-3, -2, -1, 1, 2, 3)) for down, right in LINES),
    ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0)),
    ((1, -1), (1, 0), (1, 1), (0, -1), (0, 1), (-1, 0)),
)
AROUND_HEXAGON: tuple[Shape, ...] = (
    ((-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)),
    ((-2, 1), (-1, 0), (-1, 1), (2, -1), (1, 0), (1, -1)),
    ((-1, 2), (-1, 1), (0, 1), (1, -2), (1, -1), (0, -1)),
    ((1, 1), (0, 1), (1, 0), (-1, -1), (0, -1), (-1, 0)),
)

SLOT = np.dtype([("low", np.int64), ("scale", np.int64), ("row", np.int64)])


class Layout(NamedTuple):
    slots: Array
    """For each number of the state: its level is (value - low) * scale >> LEVEL_BITS."""
    patterns: Array
    """The slots of each."""
    neighbourhoods: Array
    """For each move, the slots of each. The slot past the last stands for what is off the grid."""
    kinds: int
    """Of cell. What is off the grid has this as its level."""
    seats: int
    outputs: int
    """A value for each seat, and then a logit for each move."""
    pattern_row: int
    # Where each part begins among the weights. The inputs' rows come first, and row 0 is the bias.
    second: int
    last: int
    biases: int
    tables: int
    size: int


@cache
def layout_of(game: type[Rules]) -> Layout:
    slots, rows = [], 1
    for field in game.fields.values():
        levels = min(span := field.high - field.low + 1, MOST_LEVELS)
        for _ in range(field.size):
            slots.append((field.low, (levels << LEVEL_BITS) // span, rows - 1))
            rows += levels - 1
    grid, seats = game.main_grid(), len(game.seats)
    kinds = grid.high + 1 if grid and grid.high < MOST_KINDS_OF_CELL else 0
    patterns = list(_patterns(game, grid)) if grid and kinds else []
    if len(patterns) * kinds**PATTERN_CELLS > MOST_PATTERN_ROWS:
        patterns = []
    around = _neighbourhoods(game, grid if kinds else None, len(slots))
    outputs = seats + len(game.moves)
    sizes = (
        (rows + len(patterns) * kinds**PATTERN_CELLS) * WIDE,
        seats * (WIDE + 1) * NARROW,
        seats * outputs * NARROW,
        seats * outputs,
        seats * around.shape[1] * (kinds + 1) ** NEIGHBOURHOOD_CELLS,
    )
    cells = np.array(patterns, np.uint16).reshape(-1, PATTERN_CELLS)
    ends = accumulate(sizes)
    return Layout(np.array(slots, SLOT), cells, around, kinds, seats, outputs, rows, *ends)


def _slots(game: type[Rules], grid: Grid, cell: int, shape: Shape, outside: int) -> list[int]:
    (rows, columns), first = grid.shape, game._offsets[grid.name]
    places = ((cell // columns + down, cell % columns + right) for down, right in shape)
    return [
        first + y * columns + x if 0 <= y < rows and 0 <= x < columns else outside
        for y, x in places
    ]


def _patterns(game: type[Rules], grid: Grid) -> Iterator[list[int]]:
    lines = [tuple((down * n, right * n) for n in range(PATTERN_CELLS)) for down, right in LINES]
    fits_lines = grid.style != "hexagons" and max(grid.shape) >= PATTERN_CELLS
    for cell, shape in product(range(grid.size), lines if fits_lines else [RHOMBUS]):
        if -1 not in (slots := _slots(game, grid, cell, shape, -1)):
            yield slots


def _neighbourhoods(game: type[Rules], grid: Grid | None, outside: int) -> Array:
    if not grid or grid.style == "columns":
        return np.zeros((len(game.moves), 0, NEIGHBOURHOOD_CELLS), np.uint16)
    shapes = AROUND_HEXAGON if grid.style == "hexagons" else AROUND_SQUARE
    of_cell = [
        [_slots(game, grid, cell, it, outside) for it in shapes] for cell in range(grid.size)
    ]
    of_cell.append([[outside] * NEIGHBOURHOOD_CELLS] * len(shapes))
    targets = [(grid.cells_of(move) or [grid.size])[-1] for move in game.moves]
    return np.array(of_cell, np.uint16)[targets]
