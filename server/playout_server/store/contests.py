"""Tournaments that the server runs: their plans, their entrants and the tables that are drawn."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from playout.errors import PlayoutError
from playout.protocol.contests import ContestPlan
from playout.tournament.pairing import Table
from playout_server.store.database import Database


class Contest(NamedTuple):
    id: str
    organiser: str
    plan: ContestPlan
    status: str
    """`open` to entrants, `running` or `finished`."""


class Entrant(NamedTuple):
    who: str
    """A player's id, or a house bot's spec."""
    withdrawn: bool
    """Or banned, or deleted."""
    name: str | None
    """None for a house bot, as is `kind`."""
    kind: str | None

    @property
    def seated_as(self) -> str:
        return f"@{self.name}" if self.name else self.who


class ContestStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, contest: Contest, updated: float, frame: bytes) -> None:
        id_, organiser, plan, status = contest
        row = (id_, organiser, updated, frame.decode(), plan.model_dump_json(), status)
        await self._database.change("INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5, $6)", *row)

    async def find(self, contest: str) -> Contest | None:
        query = "SELECT organiser, plan, status FROM tournaments WHERE id = $1 AND plan IS NOT NULL"
        for organiser, plan, status in await self._database.rows(query, contest):
            return Contest(contest, organiser, ContestPlan.model_validate_json(plan), status)
        return None

    async def running(self) -> list[str]:
        query = "SELECT id FROM tournaments WHERE status = 'running'"
        return [contest for (contest,) in await self._database.rows(query)]

    async def involving(self, player: str) -> list[str]:
        query = """SELECT tournament FROM entrants WHERE who = $1
            UNION SELECT id FROM tournaments WHERE organiser = $1 AND plan IS NOT NULL"""
        return [contest for (contest,) in await self._database.rows(query, player)]

    async def set_status(self, contest: str, status: str) -> None:
        """One that has finished stays so."""
        update = "UPDATE tournaments SET status = $2 WHERE id = $1 AND status != 'finished'"
        await self._database.change(update, contest, status)

    async def entrants(self, contest: str) -> list[Entrant]:
        """In the order of their entry, by which tables know them."""
        query = """SELECT who, withdrawn OR coalesce(status != 'active', FALSE), name, kind
            FROM entrants LEFT JOIN players ON id = who WHERE tournament = $1 ORDER BY number"""
        return [Entrant(*row) for row in await self._database.rows(query, contest)]

    async def enter(self, contest: str, who: str, most: int) -> None:
        add = """INSERT INTO entrants VALUES ($1, $2, $3, FALSE)
            ON CONFLICT (tournament, who) DO UPDATE SET withdrawn = FALSE"""
        async with self._database.transaction() as changes:
            there = await changes.rows("SELECT who FROM entrants WHERE tournament = $1", contest)
            if len(there) >= most and who not in (each for (each,) in there):
                raise PlayoutError(f"A tournament has at most {most} entrants.", "not_allowed")
            await changes.rows(add, contest, len(there), who)

    async def withdraw(self, contest: str, who: str) -> None:
        update = "UPDATE entrants SET withdrawn = TRUE WHERE tournament = $1 AND who = $2"
        await self._database.change(update, contest, who)

    async def tables(self, contest: str, first: int) -> list[Table]:
        query = """SELECT round, entrants FROM pairings WHERE tournament = $1 AND number >= $2
            ORDER BY number"""
        rows = await self._database.rows(query, contest, first)
        return [Table(number, tuple(json.loads(entrants))) for number, entrants in rows]

    async def add_tables(self, contest: str, first: int, tables: Sequence[Table]) -> None:
        """Nothing is added if another server has drawn table number `first` already."""
        drawn = "SELECT 1 FROM pairings WHERE tournament = $1 AND number = $2"
        rows = [(contest, n, t.round, json.dumps(t.entrants)) for n, t in enumerate(tables, first)]
        async with self._database.transaction() as changes:
            if not await changes.rows(drawn, contest, first):
                await changes.run_many("INSERT INTO pairings VALUES ($1, $2, $3, $4)", rows)
