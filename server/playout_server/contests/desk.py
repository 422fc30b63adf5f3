"""What any server can do for a tournament: show its standings, and end it."""

from dataclasses import dataclass
from functools import partial

from playout.tournament.ledger import Board
from playout_server.contests.record import ContestRecord
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.notices import ContestChanged, Notices
from playout_server.live.rulings import Rulings
from playout_server.rankings.tournaments import Tournaments
from playout_server.referee.rulings import call_off
from playout_server.store import Store


@dataclass
class ContestDesk:
    store: Store
    matches: LiveMatches
    rulings: Rulings
    tournaments: Tournaments
    notices: Notices

    def in_play(self, record: ContestRecord) -> dict[Board, LiveMatch]:
        own = self.matches.of(record.organiser).values()
        return {Board.of(m.head.terms.tags): m for m in own if m.head.terms.tournament == record.id}

    async def publish(self, record: ContestRecord) -> None:
        await self.tournaments.save(record.organiser, await record.tournament())

    async def changed(self, tournament: str) -> None:
        """One that is running is left to its director."""
        record = await ContestRecord.find(self.store, tournament)
        if record.status != "running":
            await self.close_books(record)
        await self.notices.post(ContestChanged(tournament=tournament))

    async def stop(self, tournament: str) -> None:
        await self.store.contests.set_status(tournament, "finished")
        await self.changed(tournament)

    async def close_books(self, record: ContestRecord) -> None:
        for live in self.in_play(record).values():
            await self.rulings.impose(live.id, partial(call_off, why="The tournament was stopped."))
        await record.refresh()
        await self.publish(record)
