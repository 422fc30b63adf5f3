"""Reviews of finished matches. A house bot judges a few moves at a time; the whole is stored."""

import asyncio
import time
from dataclasses import dataclass, field

from playout.errors import PlayoutError
from playout.protocol.frames import encode
from playout.protocol.parts import MAX_OPENING_MOVES
from playout.protocol.replies import Ok, Snapshot
from playout.protocol.reviews import (
    MAX_ASSESSED,
    Assess,
    Assessed,
    Review,
    Reviewed,
    ReviewedMove,
    Reviewing,
)
from playout.review import accuracy_of
from playout_server.live.archive import Archive
from playout_server.live.jobs import Jobs
from playout_server.live.matches import LiveMatches
from playout_server.live.players import Caller
from playout_server.messaging import Deferred, Outgoing, Reply
from playout_server.permissions import authorize_new_review, may_exceed_quota
from playout_server.settings import Limits
from playout_server.store.reviews import ReviewStore

HOUR = 3600
TRIES = 3
"""At each few moves, since the house bots may be compiling, or busy with live ones."""


@dataclass
class RunningReview:
    match: Snapshot
    player: str
    task: asyncio.Task[None] = field(init=False)
    moves: list[ReviewedMove] = field(default_factory=list)
    done: int = 0
    waiting: list[tuple[Caller, Deferred]] = field(default_factory=list)

    def news(self, moves: list[ReviewedMove]) -> Reviewing:
        total = len(self.match.moves)
        return Reviewing(match=self.match.match, moves=moves, done=self.done, total=total)


@dataclass
class ReviewService:
    matches: LiveMatches
    archive: Archive
    jobs: Jobs
    store: ReviewStore
    limits: Limits
    _running: dict[str, RunningReview] = field(default_factory=dict, init=False)

    async def review(self, caller: Caller, request: Review) -> Reply:
        if request.match in self.matches.by_id:
            raise PlayoutError("A match is reviewed once it has ended.", "not_finished")
        match = await self.archive.last_snapshot(request.match)
        had = await self.store.count(caller.player.id, time.time() - HOUR)
        if match.match not in self._running and (stored := await self.store.find(match.match)):
            return stored.encode()
        if match.match not in self._running:
            if not request.start:
                return Ok()
            self._require_room(caller, match, had)
            self._running[match.match] = begun = RunningReview(match, caller.player.id)
            begun.task = asyncio.create_task(self._run(begun))
        running = self._running[match.match]
        running.waiting.append((caller, reply := Deferred()))
        caller.connection.send(running.news(running.moves))
        return reply

    def _require_room(self, caller: Caller, match: Snapshot, had: int) -> None:
        authorize_new_review(caller.role)
        if len(match.moves) > MAX_OPENING_MOVES:
            message = f"A review takes at most {MAX_OPENING_MOVES:,} moves."
            raise PlayoutError(message, "not_allowed")
        limits = self.limits
        running = sum(each.player == caller.player.id for each in self._running.values())
        if running >= limits.reviews:
            message = f"A player may have {limits.reviews:,} reviews under way; wait for one."
            raise PlayoutError(message, "too_many_reviews")
        if had + running >= limits.reviews_per_hour and not may_exceed_quota(caller.role):
            message = (
                f"A player may have {limits.reviews_per_hour:,} reviews an hour; wait a while."
            )
            raise PlayoutError(message, "too_many_reviews")

    async def _run(self, running: RunningReview) -> None:
        """It goes on though nobody waits any longer, so that it is there when they come back."""
        match = running.match
        result: Outgoing | PlayoutError
        try:
            while running.done < len(match.moves):
                await self._advance(running)
            moves = running.moves
            result = encode(Reviewed(match=match.match, moves=moves, accuracy=accuracy_of(moves)))
            await self.store.save(match.match, running.player, time.time(), result)
        except PlayoutError as error:
            result = error
        del self._running[match.match]
        for _, reply in running.waiting:
            reply.resolve(result)

    async def _advance(self, running: RunningReview) -> None:
        match = running.match
        until = min(running.done + MAX_ASSESSED, len(match.moves))
        job = Assess(
            game=match.game,
            position=match.start,
            options=match.options,
            seats=list(match.seats),
            moves=match.moves[:until],
            last=until - running.done,
        )
        judged = await self._assess(running.player, job)
        moves = [move for move in judged if running.done <= move.ply < until]
        running.moves += moves
        running.done = until
        for caller in {caller for caller, _ in running.waiting}:
            caller.connection.send(running.news(moves))

    async def _assess(self, player: str, job: Assess, tries: int = TRIES) -> list[ReviewedMove]:
        try:
            answer = await self.jobs.submit(("reviews", player), job).wait()
        except PlayoutError as error:
            if error.code != "job_timeout" or tries == 1:
                raise
            return await self._assess(player, job, tries - 1)
        if not isinstance(answer, Assessed):
            raise PlayoutError("The house bot did not judge the moves.", "internal_error")
        return answer.moves
