"""The field that is a board: its cells' names, its text, its picture and its symmetries."""

from collections.abc import Callable, Sequence
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Literal, get_args

from playout.errors import PositionError, quoted
from playout.once.fields import Ints

Style = Literal["squares", "hexagons", "columns"]
Colour = Literal["black", "white", "red", "yellow", "blue", "green"]
EMPTY = "."
MOST_LINES = len(ascii_lowercase)

SYMMETRIES: dict[str, Callable[[int, int, int, int], tuple[int, int]]] = {
    "mirror": lambda row, column, bottom, right: (row, right - column),
    "flip": lambda row, column, bottom, right: (bottom - row, column),
    "half turn": lambda row, column, bottom, right: (bottom - row, right - column),
    "quarter turn": lambda row, column, bottom, right: (column, bottom - row),
    "diagonal": lambda row, column, bottom, right: (column, row),
}
"""Where each takes a cell, given the last row and the last column."""


class Grid(Ints):
    """A board. A cell holds 0 if it is empty, 1 for the first of `pieces`, 2 for the second…

    Row 0 is at the top, and `a1` is its left cell. With `colours`, pieces are drawn as discs.
    With `edges`, the top and bottom are in the first colour, and the sides in the second.
    """

    def __init__(
        self,
        rows: int,
        columns: int,
        pieces: str = "xo",
        *,
        colours: Sequence[Colour] = (),
        style: Style = "squares",
        edges: bool = False,
    ) -> None:
        super().__init__((rows, columns), 0, len(pieces))
        self.letters, self.colours, self.style, self.edges = EMPTY + pieces, colours, style, edges
        if max(rows, columns) > MOST_LINES:
            raise ValueError(f"a grid has at most {MOST_LINES} rows and columns")
        if len({*self.letters, *"/= "}) < len(self.letters) + 3 or not pieces.isprintable():
            raise ValueError("pieces are different characters, and none is a space or one of ./=")
        if style not in get_args(Style):
            raise ValueError(f"the style is one of {', '.join(get_args(Style))}")
        if colours and (len(colours) != len(pieces) or not {*colours} <= {*get_args(Colour)}):
            raise ValueError(f"give each piece one of the colours {', '.join(get_args(Colour))}")
        if edges and len(colours) < 2:
            raise ValueError("edges need two colours")

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """Moves onto a cell, such as `c4`. A move's number is that of its cell."""
        rows, columns = self.shape
        letters = ascii_lowercase[:columns]
        return tuple(f"{letter}{row + 1}" for row in range(rows) for letter in letters)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Moves into a column, from `1`."""
        return tuple(str(column + 1) for column in range(self.shape[1]))

    @cached_property
    def steps(self) -> tuple[str, ...]:
        """Moves between cells, such as `a1-b2`: `source, target = divmod(move, len(board))`."""
        return tuple(f"{source}-{target}" for source in self.cells for target in self.cells)

    def cells_of(self, move: str) -> list[int]:
        """The cells that a move names, if any. A column is named by its top cell."""
        if self.style == "columns" and move in self.columns:
            return [int(move) - 1]
        cells = [self._numbers.get(name, -1) for name in move.split("-")]
        return [] if -1 in cells else cells

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.cells)}

    def image_of(self, move: str, symmetry: str) -> str:
        """The move that a symmetry makes of this one."""
        if symmetry not in SYMMETRIES:
            raise ValueError(f"the symmetries are {', '.join(SYMMETRIES)}, not {quoted(symmetry)}")
        (rows, columns), names = self.shape, []
        if rows != columns and symmetry in ("quarter turn", "diagonal"):
            raise ValueError(f"the symmetry {symmetry} needs a square grid")
        for cell in self.cells_of(move):
            row, column = SYMMETRIES[symmetry](*divmod(cell, columns), rows - 1, columns - 1)
            names.append(str(column + 1) if move.isdigit() else self.cells[row * columns + column])
        return "-".join(names) or move

    def write(self, values: list[int]) -> str:
        letters, width = "".join(self.letters[value] for value in values), self.shape[1]
        return "/".join(letters[first : first + width] for first in range(0, self.size, width))

    def read(self, text: str) -> list[int]:
        (rows, columns), lines = self.shape, text.split("/")
        if len(lines) != rows or any(len(line) != columns for line in lines):
            raise PositionError(f"{self.name} is {rows} rows of {columns} cells, with / between.")
        if strangers := sorted(set("".join(lines)) - set(self.letters)):
            problem = f"A cell of {self.name} is one of {self.letters}, not {quoted(strangers[0])}."
            raise PositionError(problem)
        return [self.letters.index(letter) for line in lines for letter in line]

    def diagram(self, values: list[int]) -> str:
        lines = [" ".join(line) for line in self.write(values).split("/")]
        if self.style == "columns":
            return "\n".join([*lines, " ".join(name[-1] for name in self.columns)])
        slant = " " if self.style == "hexagons" else ""
        numbered = (f"{slant * row}{row + 1:>2} {line}" for row, line in enumerate(lines))
        return "\n".join(["   " + " ".join(ascii_lowercase[: self.shape[1]]), *numbered])

    def view(self, values: list[int]) -> dict[str, Any]:
        """What clients draw from."""
        return {
            "rows": self.write(values).split("/"),
            "style": self.style,
            "colours": dict(zip(self.letters[1:], self.colours, strict=False)),
            "edges": list(self.colours[:2]) if self.edges else [],
        }
