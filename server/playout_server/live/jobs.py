"""Passes traces, hints and the like to a house bot, and answers back. The server never searches."""

import asyncio
import itertools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Protocol

from playout.errors import PlayoutError
from playout.protocol.base import Message
from playout.protocol.frames import Cancel, Failed, Job, JobAnswer
from playout.protocol.hints import Advise, Advised
from playout.protocol.reviews import Analyse, Analysed
from playout_server.live.house import HouseBots
from playout_server.live.players import Caller, OnlinePlayers, Player
from playout_server.messaging import Deferred, shutting_down
from playout_server.settings import Limits

MOST_JOBS = 1000

Convert = Callable[[Message], Message]
"""Makes the caller's answer from the bot's, or raises a refusal."""


class FarBots(Protocol):
    """The way to the house bots of other servers."""

    server: str

    @property
    def reachable(self) -> bool: ...

    def ask(self, bot: str, message: Message) -> None: ...

    def answer(self, server: str, bot: str, answer: Message) -> None: ...


@dataclass
class PendingJob:
    asker: Hashable
    """A caller, or whatever else is to have one job worked on at a time."""
    job: Job | Advise
    convert: Convert | None
    timer: asyncio.TimerHandle
    bot: Player | None = None
    reply: Deferred = field(default_factory=Deferred)


class Jobs:
    def __init__(self, house: HouseBots, online: OnlinePlayers, limits: Limits) -> None:
        self._house = house
        self._limits = limits
        self._pending: dict[str, PendingJob] = {}
        self._numbers = itertools.count(1)
        self.far_bots: FarBots | None = None
        online.on_change.append(self._note_player)

    def submit(
        self, asker: Hashable, job: Job | Advise, convert: Convert | None = None
    ) -> Deferred:
        self._house.require(job.game)
        for key in self._keys_of(asker):
            # An open-ended search must not hold up what its asker wants next.
            if isinstance(self._pending[key].job, Analyse):
                self._cancel(key, PlayoutError("A newer request ended it.", "replaced_job"))
        if len(self._keys_of(asker)) >= self._limits.jobs or len(self._pending) >= MOST_JOBS:
            message = "Too many requests are waiting for the house bots; wait for their answers."
            raise PlayoutError(message, "too_many_jobs")
        key = f"job-{next(self._numbers)}" + (f"@{self.far_bots.server}" if self.far_bots else "")
        timer = asyncio.get_running_loop().call_later(self._limits.job_seconds, self._time_out, key)
        pending = self._pending[key] = PendingJob(asker, job, convert, timer)
        self.dispatch()
        return pending.reply

    def complete(self, caller: Caller, answer: JobAnswer | Advised | Failed) -> None:
        server = str(answer.id).partition("@")[2]
        if self.far_bots and server.isalnum() and server != self.far_bots.server:
            self.far_bots.answer(server, caller.player.id, answer)
        else:
            self.take_answer(caller.player.id, answer)

    def take_answer(self, bot: str, answer: Message) -> None:
        key = str(answer.id)
        pending = self._pending.get(key)
        if pending is None or pending.bot is None or pending.bot.id != bot:
            return
        if isinstance(answer, Analysed) and answer.more:
            pending.reply.resolve(answer.model_copy(update={"id": None}))
            return
        try:
            if isinstance(answer, Failed):
                raise PlayoutError(answer.message, answer.code)
            reply = pending.convert(answer) if pending.convert else answer
        except PlayoutError as refusal:
            self._finish(key, refusal)
        else:
            self._finish(key, reply.model_copy(update={"id": None}))
        self.dispatch()

    def forget(self, caller: Caller) -> None:
        """Nobody waits for the jobs of a caller who has left."""
        for key in self._keys_of(caller):
            self._cancel(key, PlayoutError("The connection has closed.", "job_timeout"))

    def stop(self) -> None:
        for key in list(self._pending):
            self._cancel(key, shutting_down())

    def _keys_of(self, asker: Hashable) -> list[str]:
        return [key for key, pending in self._pending.items() if pending.asker == asker]

    def dispatch(self) -> None:
        """Hands out one job of each asker at a time, so that one with many holds nobody up."""
        served = {pending.asker for pending in self._pending.values() if pending.bot}
        for key, pending in self._pending.items():
            has_left = isinstance(pending.asker, Caller) and not pending.asker.connection.open
            if pending.asker not in served and not has_left:
                served.add(pending.asker)
                bots = filter(self._can_reach, self._house.bots)
                able = [bot for bot in bots if bot.plays(pending.job.game)]
                pending.bot = min(able, key=self._burden, default=None)
                if pending.bot:
                    self._send(pending.bot, pending.job.model_copy(update={"id": key}))

    def _can_reach(self, bot: Player) -> bool:
        return bool(bot.callers or (self.far_bots and self.far_bots.reachable))

    def _send(self, bot: Player, message: Message) -> None:
        if self.far_bots and not bot.callers:
            self.far_bots.ask(bot.id, message)
        else:
            bot.send(message)

    def _burden(self, bot: Player) -> tuple[bool, int, bool]:
        jobs = sum(pending.bot is bot for pending in self._pending.values())
        return not bot.ready, jobs, not bot.callers

    def _note_player(self, player: Player) -> None:
        """The jobs of a bot that left are not tried elsewhere: one may be what brought it down."""
        if not player.occupant.house:
            return
        for key, pending in list(self._pending.items()):
            if pending.bot and pending.bot not in self._house.bots:
                message = "The house bot left before it answered."
                self._finish(key, PlayoutError(message, "no_house_bot"))
        self.dispatch()

    def _time_out(self, key: str) -> None:
        self._cancel(key, PlayoutError("No house bot answered in time.", "job_timeout"))
        self.dispatch()

    def _cancel(self, key: str, error: PlayoutError) -> None:
        if bot := self._pending[key].bot:
            self._send(bot, Cancel(id=key))
        self._finish(key, error)

    def _finish(self, key: str, result: Message | PlayoutError) -> None:
        pending = self._pending.pop(key)
        pending.timer.cancel()
        pending.reply.resolve(result)
