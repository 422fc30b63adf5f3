"""Changes to a match that no player has asked for: the operator's, and a tournament's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from playout_server.live.clock import ServerClock
from playout_server.live.matches import LiveMatches
from playout_server.live.recovery import Recovery
from playout_server.referee.match import Match
from playout_server.referee.transition import Transition
from playout_server.store.errors import ConflictError
from playout_server.store.group_commit import GroupCommitter


@dataclass
class Rulings:
    matches: LiveMatches
    recovery: Recovery
    writes: GroupCommitter
    clock: ServerClock

    async def impose(self, match: str, ruling: Callable[[Match, float], Transition]) -> bool:
        """Returns once it is stored. False if the match has ended first."""
        while live := self.matches.by_id.get(match):
            await self.recovery.replayed(live)
            if live.head.outcome or not live.stored.seq:
                await self.writes.settled()
            elif match in self.matches.by_id:
                with suppress(ConflictError):
                    await self.matches.commit(live, ruling(live.head, self.clock.now())).wait()
                    return True
        return False
