"""A bot's search: its candidates, its best line, and how hard it worked."""

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from playout.errors import printable
from playout.protocol.stats import Candidate
from playout.units import has_branches, plan_lines, value_text
from playout_clients.terminal.scene import Search
from playout_clients.terminal.theme import AMBER, LINE, MUTED, value_colour
from playout_clients.terminal.words import (
    NO_FIGURE,
    duration,
    engine_score,
    proof_or_score,
    rate,
    short,
)

MAX_LINE = 24
STAR = "★"
ROOM_FOR_TERMS = 44
"""The width from which the prior and the exploration term get columns."""


def bar(share: float, width: int, colour: str) -> Text:
    halves = round(2 * share * width)
    full = "━" * (halves // 2) + "╸" * (halves % 2)
    return Text.assemble((full, colour), ("─" * (width - len(full)), LINE))


def figures(*pairs: tuple[str, str]) -> Text:
    parts = (Text.assemble((number, "bold"), (f" {unit}", MUTED)) for number, unit in pairs)
    return Text("  ").join(parts)


class SearchPanel(Widget):
    DEFAULT_CSS = """
    SearchPanel { height: 3fr; max-height: 22; }
    """

    search: Search | None = None
    _placeholder = ""

    def show(self, search: Search | None, placeholder: str) -> None:
        self.search, self._placeholder = search, placeholder
        self.set_class(search is not None and search.played is None, "running")
        if search is None:
            self.border_title = Content("Search")
        else:
            doing = f"played {search.write([search.played])[0]}" if search.played else "is thinking"
            name = search.name if len(search.name) <= 16 else search.name.partition(":")[0][:16]
            self.border_title = Content(printable(f"{name} {doing}"))
        self.refresh()

    def render(self) -> Text:
        if (search := self.search) is None:
            return Text(self._placeholder, MUTED)
        width, height = self.size
        stats = search.stats
        verdict = [_verdict(search, width), *_lot(search)]
        work = [
            figures(
                (short(stats.simulations), "sims"),
                (f"{short(rate(stats))}/s", duration(stats.elapsed_ms)),
            ),
            figures((short(stats.nodes), "nodes"), (short(stats.depth), "deep")),
        ]
        if stats.reused:
            work[1] += Text("  ") + figures((short(stats.reused), "kept"))
        line = self._best_line(search, width, 2 if height > 10 else 1)
        if has_branches(stats) and height > 10:
            line = [Text(printable(each)) for each in plan_lines(stats, 1)[: height // 3 + 1]]
        gap = [Text()] if height > 14 else []
        rows = height - 1 - len(verdict) - len(work) - len(line) - 2 * len(gap)
        table = self._candidates(search, width, max(0, rows))
        lines = [*verdict, *gap, *table, *gap, *line, *work]
        for each in lines:
            each.truncate(width, overflow="ellipsis")
        return Text("\n").join(lines)

    def _best_line(self, search: Search, width: int, rows: int) -> list[Text]:
        moves = printable(search.best_line(MAX_LINE))
        text = Text.assemble(("line ", MUTED), moves)
        lines = list(text.wrap(self.app.console, max(1, width)))[:rows]
        return lines + [Text()] * (rows - len(lines))

    def _candidates(self, search: Search, width: int, rows: int) -> list[Text]:
        shown, favourite = search.leading(rows), search.stats.favourite
        names = [
            printable(search.write([each.move])[0])[:12] + f" {STAR}" * (each.move == favourite)
            for each in shown
        ]
        counts_visits = any(each.visits for each in search.stats.candidates)
        column = max([7, *map(len, names)])
        measure, room = ("reward", 6) if search.stats.reward_bounds else ("win", 5)
        terms = width >= ROOM_FOR_TERMS
        heading = f"{'move':<{column}} visits {measure:>{room}}" + "  prior  explore" * terms
        most = max([1, *(each.visits for each in shown)])
        lines = [Text(heading, MUTED)]
        for name, each in zip(names, shown, strict=True):
            colour = value_colour(each.value) if each.has_value else MUTED
            line = Text.assemble(
                (f"{name:<{column}}", "bold" if each is shown[0] else ""),
                f" {short(each.visits) if counts_visits else NO_FIGURE:>6} ",
                (f"{proof_or_score(search.stats, each):>{room}}", colour),
                (_terms(each) * terms + " ", MUTED),
            )
            lines.append(line + bar(each.visits / most, max(0, width - line.cell_len), colour))
        return lines + [Text()] * (rows - len(shown))


def _verdict(search: Search, width: int) -> Text:
    """It names the seat that all the panel's percentages are for."""
    stats, seat = search.stats, printable(search.seat)
    if not stats.has_value:
        return Text(f"No estimate for {seat}.", MUTED)
    own = (
        f"({own_score}) " if (own_score := engine_score(stats)) else "(exact) " * bool(stats.exact)
    )
    text = Text.assemble((value_text(stats, stats.value), "bold"), f" for {seat} ", (own, MUTED))
    return text + bar(stats.value, max(0, width - text.cell_len), value_colour(stats.value))


def _lot(search: Search) -> list[Text]:
    if not search.stats.by_lot:
        return []
    return [Text("Drawn by lot" + f"; {STAR} ranks best." * bool(search.stats.favourite), AMBER)]


def _terms(candidate: Candidate) -> str:
    prior = NO_FIGURE if candidate.prior is None else f"{candidate.prior:.0%}"
    bonus = NO_FIGURE if candidate.exploration is None else f"{candidate.exploration:.3f}"[:7]
    return f" {prior:>6} {bonus:>8}"
