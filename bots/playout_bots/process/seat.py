"""One bot playing one seat of one match."""

import asyncio
import logging
from collections.abc import Hashable
from functools import partial
from time import monotonic

from playout.client.connection import PASSING_REFUSALS, Connection, DisconnectedError
from playout.errors import IllegalMoveError, PlayoutError
from playout.game import Game
from playout.protocol.replies import Moved, Snapshot
from playout.protocol.requests import Fault, Move, Resign, Think, Watch
from playout.protocol.stats import Stats
from playout_bots.players.bot import STOP_SHARE, Turn
from playout_bots.process.async_bot import AsyncBot
from playout_bots.process.followed_match import FollowedMatch
from playout_bots.process.scheduler import Claim, Scheduler
from playout_bots.programs.program import ProgramError

log = logging.getLogger("playout.bot")

REPORT_GAP = 0.07
"""The least seconds between two `thinking` frames."""

RETRY_PAUSE = 1.0


class ForfeitError(Exception):
    def __init__(self, reason: Fault, cause: object) -> None:
        super().__init__(str(cause))
        self.reason = cause.reason if isinstance(cause, ProgramError) else reason
        self.detail = str(cause)[:200] if isinstance(cause, ProgramError) else None
        """For the public. Other causes may name this machine's files."""


class Seat:
    def __init__(
        self,
        name: str,
        followed: FollowedMatch,
        bot: AsyncBot,
        connection: Connection,
        scheduler: Scheduler,
    ) -> None:
        self._name = name
        self._followed = followed
        self._bot = bot
        self._connection = connection
        self._scheduler = scheduler
        self._changed = asyncio.Event()
        self._turn: Turn | None = None
        self._choice: str | None = None
        self._reported_at = 0.0
        self._report: asyncio.Task[bool] | None = None
        self._deadline: asyncio.Timeout | None = None
        followed.listeners.append(self._notice_change)

    async def play(self) -> None:
        """Moves whenever it is this seat's turn, until the match is over, even in mid-thought."""
        try:
            async with asyncio.timeout(None) as self._deadline:
                while not self._followed.finished:
                    self._changed.clear()
                    if (match := self._followed.match) and match.status == "live":
                        await self._act(match)
                    await self._changed.wait()
        except TimeoutError:
            if not self._followed.finished:
                raise
        finally:
            self._deadline = None

    async def _act(self, match: Snapshot) -> None:
        try:
            if self._bot.failure:
                raise ForfeitError("crash", self._bot.failure)
            if match.turn == self._name:
                await self._take_turn(match)
        except ForfeitError as forfeit:
            level = logging.INFO if forfeit.detail else logging.ERROR
            log.log(
                level, "Forfeiting match %s: %s", match.match, forfeit, exc_info=forfeit.__cause__
            )
            await self._connection.send(
                Resign(match=match.match, reason=forfeit.reason, detail=forfeit.detail)
            )

    def _notice_change(self) -> None:
        self._changed.set()
        if self._turn is not None and not self._is_current(self._turn):
            self._turn.stop.set()
            self._turn = None
        if self._followed.finished and self._deadline is not None:
            self._deadline.reschedule(0)
            self._deadline = None

    def _is_current(self, turn: Turn) -> bool:
        match = self._followed.match
        return match is not None and self._followed.awaits(self._name) and match.moves == turn.moves

    async def _take_turn(self, match: Snapshot) -> None:
        # A move that was chosen while the connection was down is sent again, not searched again.
        turn = self._turn
        if turn is None or self._choice is None:
            increment = match.clock.increment if match.clock else 0
            turn = self._turn = Turn(self._followed.start, match.moves, increment=increment)
            turn.move_time = match.move_time
            turn.opponents = [
                who for seat, who in match.seats.items() if who and seat != self._name
            ]
            if (number := (match.tags or {}).get("Round", "")).isdecimal():
                turn.round = int(number)
            self._choice = None
            self._choice = await self._choose(match, turn)
        if turn is self._turn and self._followed.match is not None:
            await self._send_move(self._followed.match, self._choice, turn.stats)

    async def _choose(self, match: Snapshot, turn: Turn) -> str:
        position = self._followed.position_after(match.moves)
        try:
            await self._bot.prepare(self._followed.start)
            choice = await self._think(match, position, turn)
        except PlayoutError as error:
            illegal = isinstance(error, IllegalMoveError)
            raise ForfeitError("illegal move" if illegal else "crash", error) from None
        except (Exception, SystemExit) as error:
            raise ForfeitError("crash", f"It failed in the position\n{position}") from error
        try:
            return position.read_move(str(choice))
        except PlayoutError as error:
            raise ForfeitError("illegal move", error) from None

    async def _think(self, match: Snapshot, position: Game, turn: Turn) -> str:
        followed = self._followed
        time_left = followed.time_left(self._name) or turn.move_time
        async with self._scheduler.claim(_flow(match), self._bot.threads, time_left) as claim:
            turn.time_left, turn.clocks = followed.time_left(self._name), followed.clocks()
            turn.on_report = partial(self._throttle, asyncio.get_running_loop(), turn)
            turn.pause = partial(self._pause, claim, turn)
            self._reported_at = began = monotonic()
            if turn.move_time:
                asyncio.get_running_loop().call_later(STOP_SHARE * turn.move_time, turn.stop.set)
            choice = await self._bot.choose(position, turn)
        turn.stats = turn.stats or Stats(elapsed_ms=(monotonic() - began) * 1000)
        return choice

    def _pause(self, claim: Claim, turn: Turn) -> None:
        """Runs in the search's thread."""
        self._scheduler.pause(claim)
        limit = self._connection.welcome.house_movetime
        if limit is not None and claim.searched * 1000 >= limit:
            turn.stop.set()

    def _throttle(self, loop: asyncio.AbstractEventLoop, turn: Turn, stats: Stats) -> None:
        """Runs in the search's thread."""
        if (now := monotonic()) - self._reported_at >= REPORT_GAP:
            self._reported_at = now
            loop.call_soon_threadsafe(self._send_report, turn, stats)

    def _send_report(self, turn: Turn, stats: Stats) -> None:
        match = self._followed.match
        if match and turn is self._turn and (self._report is None or self._report.done()):
            frame = Think(match=match.match, ply=len(turn.moves), seq=match.seq, stats=stats)
            self._report = asyncio.create_task(self._connection.send(frame))

    async def _send_move(self, match: Snapshot, choice: str, stats: Stats | None) -> None:
        move = Move(
            match=match.match, ply=len(match.moves), seq=match.seq, move=choice, stats=stats
        )
        try:
            await self._connection.request(move, Moved)
        except DisconnectedError:
            pass  # The snapshot that follows a reconnection brings us back here.
        except PlayoutError as refusal:
            if refusal.code in ("illegal_move", "malformed_move"):
                raise ForfeitError("illegal move", refusal) from None
            if refusal.code in PASSING_REFUSALS or not self._changed.is_set():
                log.warning("A move in match %s was refused: %s", match.match, refusal)
                await asyncio.sleep(RETRY_PAUSE)
                await self._connection.send(Watch(match=match.match))


def _flow(match: Snapshot) -> Hashable:
    """A player's matches share one part of the threads, but its own games have one apart."""
    has_person = any(holder and holder.kind == "human" for holder in match.seats.values())
    return match.creator, has_person, match.clock is not None
