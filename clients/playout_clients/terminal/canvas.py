"""A surface of terminal cells to paint on."""

from functools import lru_cache
from itertools import groupby, product

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.geometry import Region, Size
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
