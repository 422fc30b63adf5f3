"""An unfinished match, with what the server knows of it besides its log."""

import asyncio

from playout_server.live.players import Caller
from playout_server.referee.match import Match
from playout_server.token_bucket import TokenBucket
from playout_server.visibility import sees_thinking


class LiveMatch:
    def __init__(self, match: Match) -> None:
        self.id = match.id
        self.stored = match
        """What is on disk, and all that anyone is told. Its `seq` is 0 until the first commit."""
        self.head = match
        """What commands are judged against: `stored`, and the changes on their way to the disk."""
        self.followers: set[Caller] = set()
        self.absences: dict[str, float] = {}
        """Seat → when its holder left."""
        self.unannounced: set[str] = set()
        """The absent seats that followers have not been told of."""
        self.awaited: set[str] = set()
        """The seats whose holders have not been back and ready since the server restarted."""
        self.delay = 0.0
        """How long the server itself took to announce the present turn."""
        self.thinking: TokenBucket | None = None
        self.alarm: asyncio.TimerHandle | None = None
        self.alarm_time = float("inf")

    def follow(self, caller: Caller) -> None:
        if caller.active and self.stored.outcome is None:
            self.followers.add(caller)
            caller.following.add(self.id)

    def unfollow(self, caller: Caller) -> None:
        self.followers.discard(caller)
        caller.following.discard(self.id)

    def show_thinking(self, frame: bytes, but: Caller | None = None) -> None:
        for viewer in self.followers:
            if viewer is not but and sees_thinking(viewer.player.occupant):
                viewer.connection.offer(frame)

    def tell(self, message: bytes, but: Caller | None = None) -> None:
        for caller in self.followers:
            if caller is not but:
                caller.connection.send(message)
