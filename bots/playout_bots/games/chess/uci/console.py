"""One of our bots as a UCI engine. Searches run in a thread, so every line is heard at once."""

import logging
import re
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from importlib.metadata import version

from playout.errors import PlayoutError, quoted
from playout.games.chess import Chess
from playout.levels import TOP_LEVEL
from playout.protocol.stats import Stats
from playout.spec import SEARCHING_KINDS, Spec
from playout_bots.games.chess.uci.commands import Go, Line
from playout_bots.games.chess.uci.options import Options, Player
from playout_bots.games.chess.uci.thinker import BotThinker, Thinker, Variation
from playout_bots.players.bot import Bot
from playout_bots.players.kinds import make_bot, search_bot_class

log = logging.getLogger("playout.bot")

NO_MOVE = "(none)"
QUIT_SECONDS = 2
COMMAND = re.compile(
    r"(?<!\S)(uci|debug|isready|setoption|register|ucinewgame|position|go|stop|ponderhit|bench|quit)(?!\S)"
)


class Console:
    def __init__(self, spec: Spec, write: Callable[[str], None]) -> None:
        """`write` is given whole lines, one at a time."""
        self._spec = spec
        self._write = write
        self._writing = threading.Lock()
        self._options = Options(spec)
        self._line = Line.at(Chess.setup())
        self._position_refused = False
        self._thinker: Thinker | None = None
        self._made_for: Player | None = None
        self._new_game = False
        self._thread = ThreadPoolExecutor(1)
        self._searches: dict[Future[None], Go] = {}

    def run(self, lines: Iterable[str]) -> None:
        """At the end of input, a search that has a limit is finished first."""
        for line in lines:
            # The protocol has unknown words before a command passed over.
            if not (command := COMMAND.search(line)):
                if line.strip():
                    self._remark(f"There is no command {quoted(line.strip())}.")
                continue
            if command[1] == "quit":
                self._halt()
                break
            try:
                self._obey(command[1], line[command.end() :].strip())
            except PlayoutError as error:
                self._remark(f"Refusing {command[1]}: {error}")
        else:
            self._halt(only_endless=True)
            wait(self._searches)
        if not wait(self._searches, QUIT_SECONDS).not_done and self._thinker:
            self._thinker.close()

    def _obey(self, command: str, rest: str) -> None:
        words = rest.split()
        self._searches = {search: go for search, go in self._searches.items() if not search.done()}
        match command:
            case "uci":
                self._introduce()
            case "isready":
                self._get_ready()
                self._say("readyok")
            case "setoption":
                self._options.set(rest)
            case "ucinewgame":
                self._new_game = True
            case "position":
                self._position_refused = True
                self._line = self._line.read(words)
                self._position_refused = False
            case "go":
                self._go(words)
            case "stop":
                self._halt()
            case "ponderhit":
                self._hit()
            case "bench":
                self._bench()

    def _introduce(self) -> None:
        bot = "" if str(self._spec) == "mcts" else f" {self._spec}"
        self._say(f"id name Playout {version('playout')}{bot}")
        self._say("id author the Playout project")
        for line in (*self._options.declarations(), "uciok"):
            self._say(line)

    def _bench(self) -> None:
        from playout_bots.games.chess.uci.bench import bench

        self._halt(only_endless=True)
        wait(self._searches)
        for line in bench(self._options.player().spec):
            self._say(line)

    def _hit(self) -> None:
        for go in self._searches.values():
            go.hit()

    def _halt(self, *, only_endless: bool = False) -> None:
        for go in self._searches.values():
            if not only_endless or (go.endless and not go.release.is_set()):
                go.halt()

    def _get_ready(self) -> None:
        """Compiles, unless a search is running: that must stay free to be stopped."""
        if not all(go.answered for go in self._searches.values()):
            return
        try:
            self._prepared()
        except PlayoutError as error:
            self._remark(str(error))

    def _prepared(self) -> Thinker:
        wanted = self._options.player()
        if self._thinker and wanted != self._made_for:
            self._thinker.close()
            self._thinker = None
        new_game, self._new_game = self._new_game, False
        if self._thinker is None:
            self._thinker, self._made_for = _thinker_for(wanted), wanted
        elif new_game:
            self._thinker.forget()
        return self._thinker

    def _go(self, words: list[str]) -> None:
        options = self._options
        go = Go.read(words, self._line, options["MultiPV"], options["Move Overhead"])
        go.is_analysis, go.opponents = options["UCI_AnalyseMode"], options.opponents()
        if go.ignored:
            self._remark(f"Ignoring {quoted(' '.join(go.ignored))} in go.")
        self._halt(only_endless=True)
        self._get_ready()
        self._searches[self._thread.submit(self._answer, go, self._position_refused)] = go

    def _answer(self, go: Go, position_refused: bool) -> None:
        """Every `go` gets its `bestmove`, whatever goes wrong, but never an older position's."""
        best = [NO_MOVE]
        try:
            best = best if position_refused else self._think(go)
        except PlayoutError as error:
            self._remark(str(error))
        except Exception:
            log.exception("The search failed in the position %s", go.line.position)
        if go.endless:
            go.release.wait()
        go.answered = True
        self._say(" ponder ".join([f"bestmove {best[0]}", *best[1:2]]))

    def _think(self, go: Go) -> list[str]:
        position = go.line.playable()
        if position.outcome() is None:
            return self._prepared().think(go, position, partial(self._show, position))
        self._say(f"info depth 0 score {'mate' if position.board.is_checkmate() else 'cp'} 0")
        return (go.only or position.legal())[:1] or [NO_MOVE]

    def _show(self, position: Chess, stats: Stats, variations: list[Variation]) -> None:
        depth = max(1, len(variations[0].moves))
        rate = round(stats.simulations * 1000 / max(stats.elapsed_ms, 1))
        effort = f"nodes {stats.simulations} nps {rate} time {round(stats.elapsed_ms)}"
        for rank, variation in enumerate(variations, start=1):
            line = " ".join(["pv", *variation.moves]) if variation.moves else ""
            place = f"depth {depth} seldepth {max(depth, stats.depth)} multipv {rank}"
            odds = variation.odds(position) if self._options["UCI_ShowWDL"] else ""
            self._say(f"info {place} {variation.score()} {odds} {effort} {line}")

    def _remark(self, text: str) -> None:
        self._say(f"info string {text}")

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(" ".join(line.split()))


def _thinker_for(player: Player) -> Thinker:
    spec, level = player
    if spec.kind not in SEARCHING_KINDS:
        return BotThinker(partial(make_bot, spec))
    if level < TOP_LEVEL:
        return BotThinker(partial(_bot_at_level, spec, level))
    from playout_bots.games.chess.uci.search_thinker import SearchThinker

    return SearchThinker(spec.kind, spec.search_settings())


def _bot_at_level(spec: Spec, level: float) -> Bot:
    bot = search_bot_class()(spec.kind, spec.search_settings())
    bot.level = level
    return bot
