"""The grid that a game written once sends in its view, and where its moves lie on it."""

import re
from string import ascii_lowercase
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError

from playout.once.grid import EMPTY, MOST_LINES, Colour, Style

Row = Annotated[str, Field(min_length=1, max_length=MOST_LINES)]


class Cell(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"{ascii_lowercase[self.column]}{self.row + 1}"


class GridView(BaseModel):
    rows: Annotated[list[Row], Field(min_length=1, max_length=MOST_LINES)]
    style: Style
    colours: dict[str, Colour]
    edges: list[Colour]
    caption: str

    @classmethod
    def of(cls, view: dict[str, Any] | None) -> Self | None:
        """Any game can send any view, so one of another shape is no grid."""
        try:
            grid = cls.model_validate((view or {}).get("grid"))
        except ValidationError:
            return None
        return grid if len(set(map(len, grid.rows))) == 1 else None

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.row < len(self.rows) and 0 <= cell.column < self.width

    def cells_of(self, move: str | None, *, played: bool = False) -> list[Cell]:
        """For a column, that is where a piece lands, or has just landed."""
        if self.style == "columns" and re.fullmatch(r"[1-9][0-9]?", move or ""):
            column = int(move or 0) - 1
            empty = [row for row, line in enumerate(self.rows) if line[column:][:1] == EMPTY]
            cells = [Cell(max(max(empty, default=-1) + played, 0), column)]
        elif re.fullmatch(r"[a-z][1-9][0-9]?(-[a-z][1-9][0-9]?)?", move or ""):
            names = (move or "").split("-")
            cells = [Cell(int(name[1:]) - 1, ascii_lowercase.index(name[0])) for name in names]
        else:
            cells = []
        return cells if all(map(self.holds, cells)) else []
