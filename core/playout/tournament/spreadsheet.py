"""Tables as CSV that a spreadsheet opens with every name as text."""

import csv
import io
from collections.abc import Iterable, Sequence

from playout.protocol.standings import Standing

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel takes UTF-8 for its local code page."""
COLUMNS = ("rank", "name", "points", "wins", "draws", "losses", "elo", "error", "forfeits")


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Text that begins with no letter could pass for a formula, a number or a date."""

    def cell(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and value and not value[0].isalpha() else value

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(cell, row) for row in rows)
    return BYTE_ORDER_MARK + text.getvalue()


def standings_csv(standings: Sequence[Standing]) -> str:
    rows: list[Sequence[object]] = [COLUMNS]
    for rank, row in enumerate(standings, 1):
        forfeits = "; ".join(f"{reason}: {n}" for reason, n in (row.forfeits or {}).items())
        figures = (row.wins, row.draws, row.losses, row.elo, row.error)
        rows.append((rank, row.name, row.points_earned, *figures, forfeits))
    return as_csv(rows)
