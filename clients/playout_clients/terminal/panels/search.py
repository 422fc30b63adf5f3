"""A bot's search: its candidates, its best line, and how hard it worked."""

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from playout.protocol.stats import Candidate
from playout_clients.terminal.scene import Search
from playout_clients.terminal.theme import LINE, MUTED, value_colour
from playout_clients.terminal.words import clean, duration, rate, short

MAX_LINE = 24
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
            self.border_title = Content(clean(f"{name} {doing}"))
        self.refresh()

    def render(self) -> Text:
        if (search := self.search) is None:
            return Text(self._placeholder, MUTED)
        width, height = self.size
        stats = search.stats
        verdict = Text.assemble((f"{stats.value:.0%}", "bold"), f" for {clean(search.seat)} ")
        verdict += bar(stats.value, max(0, width - verdict.cell_len), value_colour(stats.value))
        if not stats.has_value:
            verdict = Text("It gave no estimate.", MUTED)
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
        gap = [Text()] if height > 14 else []
        rows = height - 2 - len(work) - len(line) - 2 * len(gap)
        table = self._candidates(search, width, max(0, rows))
        lines = [verdict, *gap, *table, *gap, *line, *work]
        for each in lines:
            each.truncate(width, overflow="ellipsis")
        return Text("\n").join(lines)

    def _best_line(self, search: Search, width: int, rows: int) -> list[Text]:
        moves = clean(" ".join(search.write(search.stats.pv[:MAX_LINE])))
        text = Text.assemble(("line ", MUTED), moves)
        lines = list(text.wrap(self.app.console, max(1, width)))[:rows]
        return lines + [Text()] * (rows - len(lines))

    def _candidates(self, search: Search, width: int, rows: int) -> list[Text]:
        shown = search.stats.candidates[:rows]
        names = [clean(search.write([each.move])[0])[:12] for each in shown]
        column = max([7, *map(len, names)])
        terms = width >= ROOM_FOR_TERMS
        heading = f"{'move':<{column}} visits   win" + "  prior  explore" * terms
        most = max([1, *(each.visits for each in shown)])
        lines = [Text(heading, MUTED)]
        for name, each in zip(names, shown, strict=True):
            colour = value_colour(each.value)
            line = Text.assemble(
                (f"{name:<{column}}", "bold" if each is shown[0] else ""),
                f" {short(each.visits):>6} ",
                (f"{each.proven or f'{each.value:.0%}':>5}", colour),
                (_terms(each) * terms + " ", MUTED),
            )
            lines.append(line + bar(each.visits / most, max(0, width - line.cell_len), colour))
        return lines + [Text()] * (rows - len(shown))


def _terms(candidate: Candidate) -> str:
    prior = "–" if candidate.prior is None else f"{candidate.prior:.0%}"
    bonus = "–" if candidate.exploration is None else f"{candidate.exploration:.3f}"[:7]
    return f" {prior:>6} {bonus:>8}"
