"""Draws the results of escape_runner.py as an SVG picture."""

import math
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import cycle

Curves = Mapping[str, Mapping[int, tuple[float, float | None]]]

COLOURS = ("#0072b2", "#56b4e9", "#d55e00", "#e69f00", "#009e73", "#cc79a7", "#8c6bb1", "#555555")
WIDTH, HEIGHT, TOP = 280, 250, 40
LEFTS, LEGEND = (55, 410), 715


def draw(curves: Curves) -> str:
    slowest = max((ticks or 1) for points in curves.values() for _, ticks in points.values())
    ticks = [half / 2 for half in range(1, math.ceil(slowest * 2) + 1)]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 920 340" font-size="13"'
        ' font-family="sans-serif" fill="#222">',
        "<title>Escapes, and ticks against par, by simulations for each move</title>",
        '<rect width="920" height="340" fill="white"/>',
        *panel(curves, 0, "Maps escaped", [0, 0.25, 0.5, 0.75, 1], "{:.0%}"),
        *panel(curves, 1, "Ticks of an escape, over par", ticks, "{:.1f}"),
    ]
    for row, (bot, colour) in enumerate(zip(curves, cycle(COLOURS))):
        y = TOP + 10 + 22 * row
        parts.append(f'<path d="M{LEGEND} {y - 4}h16" stroke="{colour}" stroke-width="3"/>')
        parts.append(text(LEGEND + 22, y, bot, "start"))
    return "\n".join([*parts, "</svg>\n"])


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def panel(
    curves: Curves, which: int, title: str, marks: Sequence[float], form: str
) -> Iterator[str]:
    left, bottom = LEFTS[which], TOP + HEIGHT
    budgets = sorted({sims for points in curves.values() for sims in points})

    def x(sims: int) -> float:
        return left + WIDTH * math.log(sims / budgets[0]) / (
            math.log(budgets[-1] / budgets[0]) or 1
        )

    def y(value: float) -> float:
        return bottom - HEIGHT * (value - marks[0]) / (marks[-1] - marks[0])

    yield text(left + WIDTH / 2, TOP - 18, title)
    yield text(left + WIDTH / 2, bottom + 40, "Simulations for each move")
    for mark in marks:
        yield f'<path d="M{left} {y(mark):.0f}h{WIDTH}" stroke="#ddd"/>'
        yield text(left - 8, y(mark) + 4, form.format(mark), "end")
    for sims in budgets:
        yield text(x(sims), bottom + 20, f"{sims:,}")
    # The first curve is drawn last, on top.
    for points, colour in reversed(list(zip(curves.values(), cycle(COLOURS)))):
        values = {sims: point[which] for sims, point in sorted(points.items())}
        spots = [(x(sims), y(value)) for sims, value in values.items() if value is not None]
        line = " ".join("{:.1f},{:.1f}".format(*spot) for spot in spots)
        yield f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>'
        for across, down in spots:
            yield f'<circle cx="{across:.1f}" cy="{down:.1f}" r="3" fill="{colour}"/>'
