"""Playing a finished match again, with the seats rotated."""

from dataclasses import dataclass

from playout.errors import PlayoutError
from playout.protocol.replies import Snapshot
from playout.protocol.requests import Create, Join, Rematch
from playout_server.live.archive import Archive
from playout_server.live.clock import ServerClock
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.players import Caller
from playout_server.live.recovery import Recovery
from playout_server.messaging import InTurn, Reply
from playout_server.permissions import authorize_rematch
from playout_server.referee.match import Terms
from playout_server.services.creating import CreateService
from playout_server.services.joining import JoinService


@dataclass
class RematchService:
    matches: LiveMatches
    archive: Archive
    creating: CreateService
    joining: JoinService
    recovery: Recovery
    clock: ServerClock

    async def rematch(self, caller: Caller, request: Rematch) -> Reply:
        old, terms = await self._last_played(request.match)
        authorize_rematch(caller.player.id, old, terms)
        if standing := self.matches.rematches.get(old.match):
            await self.recovery.replayed(standing)
        standing = self.matches.rematches.get(old.match)
        if request.next and (standing is None or standing.id != request.next):
            raise PlayoutError("That rematch is no longer on offer.", "stale_offer")
        if standing is None:
            match = await self.creating.draft(caller, _again(old, terms, request), old.match)
            # The other player may have asked at the same moment.
            if (standing := self.matches.rematches.get(old.match)) is None:
                return self.creating.open(caller, match)
        return self._accept(caller, standing)

    async def _last_played(self, match: str) -> tuple[Snapshot, Terms]:
        """A rematch that never began stands for the match before it, so that offers meet."""
        if match in self.matches.by_id:
            raise PlayoutError("A rematch comes after the match has ended.", "not_allowed")
        old, terms = await self.archive.last_snapshot(match), await self.archive.terms(match)
        if terms.rematch_of and not all(old.seats.values()):
            return await self._last_played(terms.rematch_of)
        return old, terms

    def _accept(self, caller: Caller, live: LiveMatch) -> Reply:
        player, match = caller.player.id, live.head
        if player == match.terms.creator and not match.seats_of(player):
            return InTurn(lambda: live.stored.snapshot(self.clock.now()))
        return self.joining.join(caller, Join(match=live.id), live)


def _again(old: Snapshot, terms: Terms, request: Rematch) -> Create:
    wishes = [_wish_for(old, seat) for seat in old.seats]
    return Create(
        seats=dict(zip(old.seats, wishes[-1:] + wishes[:-1], strict=True)),
        position=terms.start,
        moves=old.moves[: terms.opening],
        unlisted=(terms.unlisted or None) if request.unlisted is None else request.unlisted,
        **terms.model_dump(include={"game", "options", "clock", "move_time", "rated"}),
    )


def _wish_for(old: Snapshot, seat: str) -> str:
    if (held := old.seats[seat]) is None:
        return old.reserved.get(seat, "open")
    return held.name if held.house else f"@{held.name}"
