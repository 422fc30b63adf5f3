"""Changing what is on record: a name wherever it stands, or the result of a match."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic_core import from_json, to_json

from playout.protocol.standings import Tournament
from playout.tournament.ledger import ANNULLED
from playout_server.contests.desk import ContestDesk
from playout_server.live.games import GameRegistry
from playout_server.live.notices import Notices, RecordsRevised
from playout_server.rankings.tournaments import Tournaments
from playout_server.store import Store

Record = dict[str, Any]
"""A match's terms, or one of its events."""


@dataclass
class Records:
    store: Store
    tournaments: Tournaments
    contests: ContestDesk
    games: GameRegistry
    notices: Notices

    async def replace_name(self, player: str, earlier: Collection[str], name: str) -> None:
        for match in await self.store.revisions.matches_naming(player):
            await self.replace_name_in(match, player, name)
        await self.store.ratings.rename(player, name)
        for old in earlier:
            for published in await self.store.tournaments.naming(old):
                if not published.hosted:
                    tournament = Tournament.model_validate_json(published.frame)
                    _rename_entrant(tournament, old, name)
                    await self.tournaments.save(published.organiser, tournament, published.updated)

    async def settle(self, player: str) -> None:
        """Once its account has the new name too."""
        for contest in await self.store.contests.involving(player):
            await self.contests.changed(contest)
        await self.notices.post(RecordsRevised())
        await self.store.database.reclaim(whole=False)

    async def replace_name_in(self, match: str, player: str, name: str) -> None:
        await self.store.revisions.revise(match, partial(_revised, partial(_rename, player, name)))

    async def annul(self, actor: str, match: str, game: str, tournament: str | None) -> None:
        """In this order, no server can save a rating that it worked out from the old result."""
        await self.store.revisions.revise(match, partial(_revised, _annul))
        await self.store.acts.add(actor, "annul", None, match)
        await self.store.ratings.forget_all()
        await self.notices.post(RecordsRevised())
        for published in await self.store.tournaments.latest(tournament or "", None, 1):
            if published.hosted:
                await self.contests.changed(tournament or "")
            elif game in self.games.games:
                await self.tournaments.recount(published, self.games.games[game])


def _revised(change: Callable[[Record], None], stored: bytes) -> bytes:
    change(record := from_json(stored))
    return stored if record == from_json(stored) else to_json(record)


def _rename(player: str, name: str, record: Record) -> None:
    if record.get("creator") == player and record.get("creator_name"):
        record["creator_name"] = name
    for held in record.get("seats", {}).values():
        if held and held["player"] == player and not held.get("house"):
            held["name"] = name
    for seat, invited in record.get("invited", {}).items():
        if invited == player and seat in record.get("reserved", {}):
            record["reserved"][seat] = f"@{name}"


def _annul(record: Record) -> None:
    if record.get("outcome"):
        record |= {"outcome": {"scores": {}, "reason": ANNULLED}, "rated": False}


def _rename_entrant(tournament: Tournament, old: str, name: str) -> None:
    for row in (*tournament.standings, *(tournament.counted or ())):
        row.name = name if row.name == old else row.name
    tournament.entrants = [
        f"@{name}" if each == f"@{old}" else each for each in tournament.entrants
    ]
    tournament.organiser = name if tournament.organiser == old else tournament.organiser
    tournament.title = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: name, tournament.title)[
        :200
    ]
