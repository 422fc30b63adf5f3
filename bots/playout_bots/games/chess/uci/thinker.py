"""What answers `go`."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Protocol

from playout.games.chess import Chess
from playout.games.chess.scores import centipawns_of, permille_of
from playout.protocol.stats import Candidate, Stats
from playout_bots.games.chess.uci.commands import Go
from playout_bots.players.bot import Bot


class Variation(NamedTuple):
    moves: list[str]
    value: float | None
    mate: int | None = None
    """In moves; negative if it is the mover who is mated."""
    centipawns: int | None = None
    is_certain: bool = False

    def odds(self, position: Chess) -> str:
        """Of a win, a draw and a loss, as in `info`."""
        if self.value is None:
            return ""
        men = position.board.occupied.bit_count()
        is_draw = self.is_certain and self.value == 0.5
        return "wdl {} {} {}".format(*((0, 1000, 0) if is_draw else permille_of(self.value, men)))

    def score(self) -> str:
        """As in `info`. It is empty if the bot gave none."""
        if self.mate is not None:
            return f"score mate {self.mate}"
        if self.centipawns is not None:
            return f"score cp {self.centipawns}"
        return "" if self.value is None else f"score cp {centipawns_of(self.value)}"


Show = Callable[[Stats, list[Variation]], None]


class Thinker(Protocol):
    def think(self, go: Go, position: Chess, show: Show) -> list[str]:
        """The best line, in a game that is not over."""

    def forget(self) -> None:
        """A new game begins."""

    def close(self) -> None: ...


class BotThinker:
    """Any bot. It knows only its clock and when to stop, so other limits do not reach it."""

    def __init__(self, make: Callable[[], Bot]) -> None:
        self._make = make
        self._bot = make()
        self._bot.prepare(Chess.setup())

    def think(self, go: Go, position: Chess, show: Show) -> list[str]:
        def report(stats: Stats) -> None:
            lines = [Variation([each.move], _value(each)) for each in stats.candidates]
            first = lines[0] if lines else Variation([], None)
            value = stats.value if stats.has_value else first.value
            best = Variation(stats.pv or first.moves, value, stats.mate, stats.centipawns)
            show(stats, [best, *lines[1 : go.lines]])

        if go.ponder:
            go.release.wait()
        turn = replace(go.turn(), on_report=report)
        alarm = threading.Timer(min(go.limits.get("movetime", 0), 10**9) / 1000, go.stop.set)
        if "movetime" in go.limits:
            alarm.start()
        try:
            move = self._bot.choose(position, turn)
        finally:
            alarm.cancel()
        ranked = [move, *(each.move for each in (turn.stats or Stats()).candidates), *go.only]
        return [next(each for each in ranked if each in go.only or not go.only)]

    def forget(self) -> None:
        self._bot.close()
        self._bot = self._make()
        self._bot.prepare(Chess.setup())

    def close(self) -> None:
        self._bot.close()


def _value(candidate: Candidate) -> float | None:
    return candidate.value if candidate.has_value else None
