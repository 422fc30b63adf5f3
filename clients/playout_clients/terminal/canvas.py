"""Pictures made of terminal cells, and the widget that shows them."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, product

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from playout_clients.terminal.theme import BACKGROUND


@lru_cache(maxsize=1024)
def blend(colour: str, tint: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(tint), share).hex


@lru_cache(maxsize=4096)
def _style(ink: str, paper: str, bold: bool) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold)


class Canvas:
    """Each cell is two square pixels, one above the other, unless it holds a letter."""

    def __init__(self, width: int, rows: int) -> None:
        self.size = Size(width, rows)
        self._pixels = [[BACKGROUND] * width for _ in range(2 * rows)]
        self._letters: list[list[tuple[str, str] | None]] = [[None] * width for _ in range(rows)]
        self._figures: set[tuple[int, int]] = set()

    def fill(self, pixels: Region, colour: str) -> None:
        """Paints over a box, and over any letters in it."""
        left, top, width, height = pixels
        for y in range(top, top + height):
            self._pixels[y][left : left + width] = [colour] * width
            self._letters[y // 2][left : left + width] = [None] * width

    def draw(self, pixels: Region, colour: str) -> None:
        """Fills a box as part of a figure, which keeps its shape in text without colour."""
        self.fill(pixels, colour)
        self._figures.update(product(pixels.column_range, pixels.line_range))

    def write(self, x: int, row: int, text: str, ink: str) -> None:
        self._letters[row][x : x + len(text)] = [(letter, ink) for letter in text]

    def label(self, pixels: Region, text: str, ink: str) -> None:
        """Writes in the middle of a box."""
        row = (pixels.y + pixels.height // 2) // 2
        self.write(pixels.x + (pixels.width - len(text)) // 2, row, text, ink)

    def strip(self, row: int) -> Strip:
        cells = (self._cell(x, row) for x in range(self.size.width))
        runs = groupby(cells, key=lambda cell: cell[1])
        return Strip([Segment("".join(cell[0] for cell in run), style) for style, run in runs])

    def _cell(self, x: int, row: int) -> tuple[str, Style]:
        top, bottom = self._pixels[2 * row][x], self._pixels[2 * row + 1][x]
        if written := self._letters[row][x]:
            letter, ink = written
            return letter, _style(ink, top, letter.isalnum())
        if (x, 2 * row) in self._figures:
            return "█" if top == bottom else "▀", _style(top, bottom, False)
        return " " if top == bottom else "▄", _style(bottom, top, False)


class Picture(ScrollView, can_focus=False):
    """Shows a canvas painted to fit: in the middle, or with scrollbars when it is too large."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Picture { overflow: auto auto; scrollbar-size: 1 1; }"

    class Pointed(Message):
        """A mouse button went down or came up over a cell of the canvas."""

        def __init__(self, cell: Offset, down: bool, secondary: bool) -> None:
            super().__init__()
            self.cell, self.down, self.secondary = cell, down, secondary

    def __init__(self, paint: Callable[[Size], Canvas]) -> None:
        super().__init__()
        self._paint = paint
        self._canvas = Canvas(0, 0)
        self._subject: Region | None = None

    @property
    def origin(self) -> Offset:
        """Where the canvas's top left corner is in the widget."""
        room, size = self.scrollable_content_region.size, self._canvas.size
        margin = Offset((room.width - size.width) // 2, (room.height - size.height) // 2)
        return margin.clamped - self.scroll_offset

    def repaint(self) -> None:
        self._canvas = self._paint(self.outer_size)
        self.virtual_size = self._canvas.size
        self.refresh()

    def keep_in_view(self, cells: Region) -> None:
        """Scrolls to a part of the canvas, if it is another than last time."""
        if cells != self._subject:
            self._subject = cells
            self.call_after_refresh(self.scroll_to_region, cells, animate=False, immediate=True)

    def on_resize(self) -> None:
        self._subject = None
        self.repaint()

    def render_line(self, y: int) -> Strip:
        left, top = self.origin
        width, blank = self.size.width, self.rich_style
        if not 0 <= y - top < self._canvas.size.height:
            return Strip.blank(width, blank)
        strip = Strip.join([Strip.blank(max(0, left), blank), self._canvas.strip(y - top)])
        return strip.crop_extend(max(0, -left), max(0, -left) + width, blank)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point(event, down=True)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._point(event, down=False)

    def _point(self, event: events.MouseEvent, down: bool) -> None:
        if self.scrollable_content_region.contains(*event.screen_offset):
            cell = event.screen_offset - self.region.offset - self.origin
            self.post_message(self.Pointed(cell, down, event.button == 3 or event.ctrl))
