"""One search of one position, in this process."""

import contextlib
import json
import signal

from rich.console import Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from playout.errors import PlayoutError, printable
from playout.game import CHANCE, Game
from playout.protocol.parts import Result
from playout.protocol.stats import Stats
from playout.units import has_branches, plan_lines, value_name, value_text
from playout_bots.players.bot import Turn
from playout_bots.players.kinds import check_game, check_spec, make_bot
from playout_clients.progress import plain_console
from playout_clients.terminal.scene import Search
from playout_clients.terminal.words import effort

SHOWN_CANDIDATES = 10


def analyse(start: Game, typed_moves: list[str], spec: str, *, as_json: bool) -> None:
    bot_spec = check_spec(spec)
    check_game(bot_spec, start.id)
    position, moves = start, []
    for text in typed_moves:
        before, position = position, position.after(text)
        moves.append(before.read_move(text))
    if result := Result.of(position):
        over = {"move": None, "stats": Stats().model_dump(), "outcome": result.model_dump()}
        print(
            json.dumps(over)
            if as_json
            else f"{position.diagram()}\nThe game is over: {result.reason}."
        )
        return
    if position.turn() == CHANCE:
        raise PlayoutError(f"Chance moves next; add one of {', '.join(position.legal()[:12])}.")
    console = plain_console(stderr=as_json)
    turn = Turn(start, moves, analysing=True)
    with contextlib.closing(make_bot(bot_spec)) as bot:
        bot.prepare(start)
        signal.signal(signal.SIGINT, lambda *_: _interrupt(turn))
        with Live(console=console, transient=True, auto_refresh=False) as live:
            if console.is_terminal:
                turn.on_report = lambda stats: live.update(_report(position, stats), refresh=True)
            move = position.read_move(bot.choose(position, turn))
    stats = turn.stats or Stats()
    if as_json:
        print(json.dumps({"move": move, "stats": stats.model_dump(mode="json")}))
    else:
        console.print(position.diagram(), "", _report(position, stats), sep="\n")
        console.print(f"Best move for {position.turn()}: {position.notation(move)}")


def _interrupt(turn: Turn) -> None:
    """Ctrl-C ends a long search, which then shows what it has found. A second one quits."""
    if turn.stop.is_set():
        raise KeyboardInterrupt
    turn.stop.set()


def _report(position: Game, stats: Stats) -> RenderableType:
    search = Search("", position.turn(), stats, position)
    table = Table("Move", box=None, pad_edge=False)
    for title in ("Visits", value_name(stats).capitalize(), "Prior", "Explore"):
        table.add_column(title, justify="right")
    for each in stats.candidates[:SHOWN_CANDIDATES]:
        table.add_row(
            printable(search.write([each.move])[0]),
            f"{each.visits:,}",
            (not stats.reward_bounds and each.proven)
            or (value_text(stats, each.value, 1) if each.has_value else "–"),
            "" if each.prior is None else f"{each.prior:.1%}",
            "" if each.exploration is None else f"{each.exploration:.3f}",
        )
    line = printable(" ".join(search.write(stats.pv)))
    steps = map(printable, plan_lines(stats)) if has_branches(stats) else [f"Best line: {line}"]
    return Group(table, Text("\n".join(["", *steps, effort(stats)])))
