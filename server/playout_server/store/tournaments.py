"""Tournaments, as their organisers publish them, and the results of their matches."""

from typing import NamedTuple

from pydantic_core import to_json

from playout_server.store.database import Conditions, Database, Finished, containing


class Published(NamedTuple):
    organiser: str
    organiser_name: str
    updated: float
    frame: str
    hosted: bool


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, tournament: str, organiser: str, updated: float, frame: bytes) -> bool:
        """False, with nothing changed, if the id is another organiser's."""
        save = """INSERT INTO tournaments (id, organiser, updated, frame) VALUES ($1, $2, $3, $4)
            ON CONFLICT (id) DO UPDATE SET updated = $3, frame = $4
            WHERE tournaments.organiser = $2 RETURNING id"""
        return bool(
            await self._database.change(save, tournament, organiser, updated, frame.decode())
        )

    async def latest(self, only: str | None, before: float | None, limit: int) -> list[Published]:
        """The one that changed last first."""
        wanted = Conditions()
        wanted.add("tournaments.id = {}", only)
        wanted.add("updated < {}", before)
        query = f"""SELECT organiser, players.name, updated, frame, plan IS NOT NULL
            FROM tournaments JOIN players ON players.id = organiser
            WHERE {wanted} ORDER BY updated DESC LIMIT {limit}"""
        return [Published(*row) for row in await self._database.rows(query, *wanted.arguments)]

    async def naming(self, name: str) -> list[Published]:
        """Those whose standings may hold this name."""
        query = """SELECT organiser, '', updated, frame, plan IS NOT NULL FROM tournaments
            WHERE frame LIKE $1 ESCAPE '!'"""
        pattern = containing(to_json(name).decode()[1:-1])
        return [Published(*row) for row in await self._database.rows(query, pattern)]

    async def results(self, tournament: str, after: int, limit: int) -> list[Finished]:
        """Its listed matches, oldest first."""
        query = """SELECT place, snapshot FROM results
            WHERE tournament = $1 AND place > $2 AND NOT unlisted ORDER BY place"""
        return await self._database.results(query, tournament, after, limit=limit)
