"""A position as HTML: its grid, or else its diagram."""

from html import escape
from typing import Any

FILLS = {
    "black": "#16181f",
    "white": "#fbfaf5",
    "red": "#dd4b3e",
    "yellow": "#f7c93e",
    "blue": "#3d7ee0",
    "green": "#2ea066",
}
CELL = 32


def preformatted(text: str) -> str:
    return f'<pre style="line-height:1.25">{escape(text)}</pre>'


def position_html(diagram: str, view: dict[str, Any] | None) -> str:
    match view:
        case {"grid": {"rows": [str(), *_] as rows, "colours": dict() as colours, **rest}}:
            caption = escape(str(rest.get("caption", "")))
            return f"{_svg(rows, colours, rest.get('style') == 'hexagons')}<div>{caption}</div>"
    return preformatted(diagram)


def _svg(rows: list[str], colours: dict[str, str], is_slanted: bool) -> str:
    slant, pitch = (CELL // 2, CELL * 7 // 8) if is_slanted else (0, CELL)
    parts = []
    for row, line in enumerate(rows):
        for column, letter in enumerate(line):
            x, y = CELL // 2 + column * CELL + row * slant, CELL // 2 + row * pitch
            fill = FILLS.get(colours.get(letter, ""), "#e6cf9c")
            parts.append(f'<circle cx="{x}" cy="{y}" r="14" fill="{fill}" stroke="#0005"/>')
            if letter not in (".", *colours):
                parts.append(
                    f'<text x="{x}" y="{y + 5}" text-anchor="middle">{escape(letter)}</text>'
                )
    width, height = len(rows[0]) * CELL + (len(rows) - 1) * slant, CELL + (len(rows) - 1) * pitch
    return f'<svg width="{width}" height="{height}">{"".join(parts)}</svg>'
