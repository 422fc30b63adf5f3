"""`playout play` as plain lines, with moves from standard input."""

import asyncio
import contextlib
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial

from playout.client.connection import DisconnectedError
from playout.errors import PlayoutError
from playout_clients.terminal.match.player import Player
from playout_clients.terminal.plain.transcript import Transcript, say
from playout_clients.terminal.words import clock_face

MAX_LINE_BYTES = 4096
LISTED_MOVES = 12
PATIENCE_SECONDS = 10
"""How long a lost server is waited for once the input has ended."""

HELP = "Type a move, or: moves, undo, draw, decline, resign, abort, quit."


def read_line() -> asyncio.Future[str | None]:
    """The next line of standard input that is not blank, or None at its end.

    The thread is a daemon and reads without a buffer, so that it never holds up the exit.
    """
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as source:
            while data := source.readline(MAX_LINE_BYTES):
                if text := data.decode("utf-8-sig", errors="replace").strip():
                    line.set_result(text)
                    return
        line.set_result(None)

    threading.Thread(target=read, daemon=True).start()
    return asyncio.wrap_future(line)


class PlainGame:
    """A line is used when it is the player's turn, so a whole game can be piped in."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._transcript = Transcript(player)
        self._changed = asyncio.Event()

    async def play(self) -> None:
        self._transcript.update()
        say(*self._player.invitation(), f"You play {self._player.my_seat}. {HELP}")
        try:
            async with asyncio.TaskGroup() as tasks:
                listening = tasks.create_task(self._listen())
                await self._take_turns()
                listening.cancel()
        finally:
            await self._player.leave()
        self._transcript.update()

    async def _listen(self) -> None:
        async for _ in self._player.changes():
            self._transcript.update()
            self._changed.set()

    async def _take_turns(self) -> None:
        player = self._player
        while not player.match.outcome:
            line = read_line()
            line.add_done_callback(lambda _: self._changed.set())
            await self._until(partial(self._wanted, line), line)
            if player.to_move:
                self._prompt()
            await self._until(line.done, line)
            if player.match.outcome or (text := line.result()) is None or text.lower() == "quit":
                return
            await self._obey(text)
            self._transcript.update()

    def _wanted(self, line: asyncio.Future[str | None]) -> bool:
        """Whether the time has come for this line. Nobody need wait for an opponent to leave."""
        leaving = line.done() and (line.result() or "quit").lower() in ("quit", "abort")
        return self._player.to_move or (leaving and self._player.match.status == "open")

    async def _until(self, ready: Callable[[], bool], line: asyncio.Future[str | None]) -> None:
        """Waits for something, or for the end of the match."""
        player = self._player
        while not player.match.outcome and (player.lost or not ready()):
            deserted = player.lost and line.done() and line.result() is None
            try:
                async with asyncio.timeout(PATIENCE_SECONDS if deserted else None):
                    while not self._changed.is_set() or (deserted and player.lost):
                        self._changed.clear()
                        await self._changed.wait()
            except TimeoutError:
                raise DisconnectedError("The server is gone, and the input has ended.") from None
            self._changed.clear()

    def _prompt(self) -> None:
        player, legal = self._player, self._player.match.legal
        left = player.timeline.time_left(player.my_seat or "")
        clock = "" if left is None else f", with {clock_face(left)} left"
        say(f"Your move{clock}{': ' + ' '.join(legal) if len(legal) <= LISTED_MOVES else '.'}")

    async def _obey(self, text: str) -> None:
        player, word = self._player, text.lower()
        commands: dict[str, Callable[[], Awaitable[None]]] = {
            "undo": player.take_back,
            "draw": player.draw,
            "decline": partial(player.draw, agree=False),
            "resign": player.resign,
            "abort": player.abort,
        }
        # A game's own move wins over a command of the same name, which then needs a slash.
        word = "" if text in player.match.legal else word.removeprefix("/")
        if word in ("moves", "help", "?"):
            say(" ".join(player.match.legal) if word == "moves" else HELP)
            return
        try:
            await commands.get(word, partial(player.move, text))()
        except PlayoutError as error:
            say(str(error))
