"""The board of a game that is written once: click a cell, a column, or two cells in turn."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Offset, Region, Size, clamp

from playout.errors import printable
from playout.once.grid import EMPTY
from playout_clients.terminal import theme
from playout_clients.terminal.boards.grid_view import Cell, GridView
from playout_clients.terminal.boards.text import MAX_BUTTONS, TextBoard
from playout_clients.terminal.canvas import Canvas, blend
from playout_clients.terminal.picture import Picture
from playout_clients.terminal.scene import Scene

INKS = {
    "black": "#000000",
    "white": "#ffffff",
    "red": "#ff5a4d",
    "yellow": "#ffd84a",
    "blue": "#4f9bff",
    "green": "#3fd483",
}
SHAPES = "●○◆◇▲△"
"""Pieces differ in shape too, for a terminal without colours."""
PAPERS = {"columns": "#1f3566", "hexagons": "#2c313b", "squares": "#3f6650"}
PITCHES = (Size(6, 3), Size(4, 2), Size(4, 1), Size(2, 1))
LEFT, TOP = 4, 2
SHOWN_CANDIDATES = 5


class GridBoard(TextBoard):
    DEFAULT_CSS = "GridBoard VerticalScroll { margin: 0 2; }"
    prompt = "Click a cell, use the arrows and Enter, or type a move."
    keys = (("Click", "Play there"), ("Arrows, Enter", "Pick a cell"), ("/", "Type a move"))
    BINDINGS = [
        Binding("left", "play_step(0, -1)", show=False),
        Binding("right", "play_step(0, 1)", show=False),
        Binding("up", "play_step(-1, 0)", show=False),
        Binding("down", "play_step(1, 0)", show=False),
    ]

    def __init__(self, scene: Scene) -> None:
        grid = GridView.of(scene.step.view)
        assert grid
        self._grid, self._pitch = grid, Size(2, 1)
        self._cursor = Cell(len(grid.rows) // 2, grid.width // 2)
        self._lifted: Cell | None = None
        self.picture = Picture(self._paint)
        super().__init__(scene)

    def compose(self) -> ComposeResult:
        yield self.picture
        yield VerticalScroll(self._buttons, can_focus=False)

    def button_moves(self) -> list[str]:
        return [move for move in self.scene.legal if not self._grid.cells_of(move)][:MAX_BUTTONS]

    def redraw(self, before: Scene) -> None:
        if self.scene.step != before.step:
            self._grid, self._lifted = GridView.of(self.scene.step.view) or self._grid, None
        super().redraw(before)
        self.picture.repaint()

    def begins_move(self, letter: str) -> bool:
        return super().begins_move(letter) and not self._is_whole_move(letter)

    def on_key(self, event: events.Key) -> None:
        if self._typed is None and self._is_whole_move(event.character or ""):
            event.stop()
            self.pick(event.character or "")

    def _is_whole_move(self, letter: str) -> bool:
        """A column's number needs no Enter."""
        return letter.isdigit() and [it for it in self.scene.legal if it[0] == letter] == [letter]

    def action_play_step(self, down: int, right: int) -> None:
        if not self._targets():
            self.action_play_cursor(down + right)
        row = clamp(self._cursor.row + down, 0, len(self._grid.rows) - 1)
        self._cursor = Cell(row, clamp(self._cursor.column + right, 0, self._grid.width - 1))
        self.picture.repaint()

    def action_play_chosen(self) -> None:
        if self._targets():
            self._choose(self._cursor)
        else:
            super().action_play_chosen()

    def on_picture_pointed(self, event: Picture.Pointed) -> None:
        for cell in self._cells():
            if event.down and self._box(cell).contains_point(event.cell):
                self._choose(cell)

    def _choose(self, cell: Cell) -> None:
        self._cursor, targets = cell, self._targets()
        if move := targets.get(self._landing(cell)):
            self.pick(move)
        self._lifted = cell if move == "" and cell != self._lifted else None
        self.picture.repaint()

    def _landing(self, cell: Cell) -> Cell:
        return (self._grid.cells_of(str(cell.column + 1)) or [cell])[0]

    def _targets(self) -> dict[Cell, str]:
        """The move that picking a cell plays. It is empty where that lifts a piece."""
        placed = [
            (move, cells) for move in self.scene.legal if (cells := self._grid.cells_of(move))
        ]
        firsts = {cells[0]: "" if cells[1:] else move for move, cells in placed}
        return firsts | {it[1]: move for move, it in placed if it[1:] and it[0] == self._lifted}

    def _cells(self) -> Iterator[Cell]:
        return map(Cell._make, product(range(len(self._grid.rows)), range(self._grid.width)))

    def _box(self, cell: Cell) -> Region:
        width, height = self._pitch
        slant = cell.row * width // 2 if self._grid.style == "hexagons" else 0
        return Region(LEFT + cell.column * width + slant, TOP + cell.row * height, width, height)

    def _extent(self) -> Size:
        corner = self._box(Cell(len(self._grid.rows) - 1, self._grid.width - 1)).bottom_right
        return Size(*corner + Offset(2, 2))

    def _paint(self, room: Size) -> Canvas:
        for pitch in PITCHES:
            self._pitch = pitch
            if room.contains_point(Offset(*self._extent()) - Offset(1, 1)):
                break
        canvas, tints, rates = Canvas(*self._extent()), self._tints(), self._rates()
        targets = self._targets()
        for cell in self._cells():
            paper = PAPERS[self._grid.style]
            paper = blend(paper, "#000000", 0.12 * ((cell.row + cell.column) % 2))
            self._paint_cell(canvas, cell, blend(paper, *tints[cell]) if cell in tints else paper)
            if self._grid.rows[cell.row][cell.column] == EMPTY:
                mark, ink = ("•", theme.TEXT) if cell in targets else ("·", theme.MUTED)
                self._write(canvas, cell, *rates.get(cell, (mark, ink)))
        self._paint_margins(canvas)
        self.picture.keep_in_view(self._box(self._cursor))
        return canvas

    def _paint_cell(self, canvas: Canvas, cell: Cell, paper: str) -> None:
        (x, y, width, height), colours = self._box(cell), self._grid.colours
        canvas.fill(Region(x, 2 * y, width, 2 * height), paper)
        letter = printable(self._grid.rows[cell.row][cell.column])
        if letter not in colours:
            self._write(canvas, cell, letter if cell_len(letter) == 1 else "?", theme.TEXT)
            return
        if height > 2:
            canvas.draw(Region(x + 2, 2 * y + 1, 2, 4), INKS[colours[letter]])
            canvas.draw(Region(x + 1, 2 * y + 2, 4, 2), INKS[colours[letter]])
        shape = SHAPES[list(colours).index(letter) % len(SHAPES)]
        self._write(canvas, cell, shape, INKS[colours[letter]])

    def _write(self, canvas: Canvas, cell: Cell, text: str, ink: str) -> None:
        x, y, width, height = self._box(cell)
        canvas.write(x + (width - len(text)) // 2, y + (height - 1) // 2, text, ink)

    def _tints(self) -> dict[Cell, tuple[str, float]]:
        grid, scene = self._grid, self.scene
        tints = dict.fromkeys(grid.cells_of(scene.step.move, played=True), (theme.TEXT, 0.25))
        tints |= dict.fromkeys(grid.cells_of(scene.hint), (theme.HINT, 0.7))
        if self._targets():
            tints[self._landing(self._cursor)] = theme.AMBER, 0.5
        return tints | ({self._lifted: (theme.BLUE, 0.6)} if self._lifted else {})

    def _rates(self) -> dict[Cell, tuple[str, str]]:
        """The win rates of a running search's best moves."""
        search = self.scene.search
        leading = search.leading(SHOWN_CANDIDATES) if search and not search.played else []
        return {
            cells[-1]: (f"{min(each.value, 0.99) * 100:.0f}", theme.value_colour(each.value))
            for each in reversed(leading)
            if each.has_value and (cells := self._grid.cells_of(each.move))
        }

    def _paint_margins(self, canvas: Canvas) -> None:
        grid, is_dropped = self._grid, self._grid.style == "columns"
        across, down = [INKS[it] for it in grid.edges[:2]] if grid.edges[1:] else [theme.MUTED] * 2
        for column in range(grid.width):
            name = str(column + 1) if is_dropped else ascii_lowercase[column]
            box = self._box(Cell(0, column))
            canvas.write(box.x + (box.width - len(name)) // 2, TOP - 1, name, across)
        for row in range(0 if is_dropped else len(grid.rows)):
            box = self._box(Cell(row, 0))
            canvas.write(box.x - 3, box.y + (box.height - 1) // 2, f"{row + 1:>2}", down)
        caption = printable(grid.caption)[: canvas.size.width - LEFT]
        canvas.write(LEFT, canvas.size.height - 1, caption, theme.MUTED)
