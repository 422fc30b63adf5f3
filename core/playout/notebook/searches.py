"""Statistics, plans and results as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from playout.notebook.positions import preformatted
from playout.protocol.stats import Stats
from playout.units import plan_lines, value_name, value_text

SHOWN_CANDIDATES = 10


def bar(share: float) -> str:
    style = f"display:inline-block;height:.7em;width:{120 * share:.0f}px;background:#3573cf"
    return f'<span style="{style}"></span>'


def table(headings: Sequence[str], rows: Iterable[tuple[Sequence[object], float]]) -> str:
    """Each row has its cells, and the length of a bar from 0 to 1."""
    lines = ["".join(f"<th>{escape(heading)}</th>" for heading in headings)]
    for cells, share in rows:
        written = "".join(f"<td>{escape(str(cell))}</td>" for cell in cells)
        lines.append(f'{written}<td style="text-align:left">{bar(share)}</td>')
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def stats_html(stats: Stats) -> str:
    shown = stats.candidates[:SHOWN_CANDIDATES]
    most = max([1, *(each.visits for each in shown)])
    rows = []
    for each in shown:
        value = each.proven or (value_text(stats, each.value, 1) if each.has_value else "–")
        prior = "" if each.prior is None else f"{each.prior:.1%}"
        rows.append(((each.move, value, prior, f"{each.visits:,}"), each.visits / most))
    work = f"{stats.simulations:,} simulations in {stats.elapsed_ms:,.0f} ms."
    summary = paragraph(f"{work} Best line: {' '.join(stats.pv[:20]) or 'none'}")
    return summary + table(("Move", value_name(stats).capitalize(), "Prior", "Visits"), rows)


def plan_html(verdict: str, stats: Stats) -> str:
    return paragraph(verdict) + preformatted("\n".join(plan_lines(stats)))
