"""Ratings, their history, and the results that they are worked out from."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from playout_server.store.database import Database, Finished

MARK = """SELECT (SELECT count(*) FROM acts WHERE action = 'annul'), coalesce(max(place), 0)
    FROM skills"""
MOST_POINTS = 200


class Skill(NamedTuple):
    """A rating in one game."""

    game: str
    subject: str
    name: str
    kind: str
    """`human`, `bot`, `house`, or `puzzle` for the start of a solo game."""
    mu: float
    sigma: float
    games: int
    place: int
    """That of the last result that it takes in."""


class Mark(NamedTuple):
    """How far the ratings have been worked out."""

    annulments: int
    place: int
    """Of the newest result that any skill takes in."""


class RatingPoint(NamedTuple):
    subject: str
    game: str
    games: int
    created: float
    """Of the match that led to it."""
    mu: float


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def rated_results(self, after: int, limit: int) -> list[Finished]:
        """Oldest first."""
        query = "SELECT place, snapshot FROM results WHERE rated AND place > $1 ORDER BY place"
        return await self._database.results(query, after, limit=limit)

    async def mark(self) -> Mark:
        return Mark(*(await self._database.rows(MARK))[0])

    async def forget_all(self) -> None:
        """They are then worked out again from the results."""
        async with self._database.transaction() as changes:
            await changes.rows("DELETE FROM skills")
            await changes.rows("DELETE FROM rating_points")

    async def rename(self, player: str, name: str) -> None:
        await self._database.change("UPDATE skills SET name = $2 WHERE subject = $1", player, name)

    async def skills(self, subjects: Collection[str]) -> list[Skill]:
        """In every game."""
        marks = ",".join(f"${number + 1}" for number in range(len(subjects))) or "NULL"
        query = f"SELECT * FROM skills WHERE subject IN ({marks})"
        return [Skill(*row) for row in await self._database.rows(query, *subjects)]

    async def best_skills(self, game: str, offset: int, limit: int) -> list[Skill]:
        """Of players, by `mu - 2 * sigma`."""
        query = """SELECT * FROM skills WHERE game = $1 AND kind != 'puzzle'
            AND NOT EXISTS (SELECT 1 FROM players WHERE id = subject AND status != 'active')
            ORDER BY mu - 2 * sigma DESC, subject LIMIT $2 OFFSET $3"""
        return [Skill(*row) for row in await self._database.rows(query, game, limit, offset)]

    async def history(self, skill: Skill) -> list[tuple[float, float]]:
        """Times and ratings, evenly thinned out, up to the present one."""
        query = """SELECT created, mu FROM rating_points
            WHERE subject = $1 AND game = $2 AND ($3 - games) % $4 = 0 ORDER BY games"""
        step = (skill.games - 1) // MOST_POINTS + 1
        rows = await self._database.rows(query, skill.subject, skill.game, skill.games, step)
        return [(created, round(mu, 1)) for created, mu in rows]

    async def save_skills(
        self, skills: Sequence[Skill], points: Sequence[RatingPoint] = (), since: Mark | None = None
    ) -> bool:
        """False, with nothing saved, if the ratings are no longer at the mark `since`."""
        save = """INSERT INTO skills VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
            ON CONFLICT (game, subject) DO UPDATE
            SET name = $3, kind = $4, mu = $5, sigma = $6, games = $7, place = $8"""
        note = """INSERT INTO rating_points VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (subject, game, games) DO UPDATE SET created = $4, mu = $5"""
        async with self._database.transaction() as changes:
            if since and Mark(*(await changes.rows(MARK))[0]) != since:
                return False
            await changes.run_many(save, skills)
            await changes.run_many(note, points)
        return True
