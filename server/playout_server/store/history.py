"""Finding finished matches, and adding up a player's."""

from typing import NamedTuple

from playout.protocol.requests import ListHistory
from playout_server.store.database import Conditions, Database, Finished, containing

MOST_OPPONENTS = 100
SPARE = 50
"""Results past a page that are looked up too, in case some are damaged."""


class Page(NamedTuple):
    results: list[Finished]
    next: int | None


class Score(NamedTuple):
    key: str
    """A game, or an opponent's subject."""
    name: str | None
    wins: int
    draws: int
    losses: int


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, wish: ListHistory, viewer: str = "", subject: str | None = None) -> Page:
        """Newest first. Unlisted matches are there only with `mine`, or for their own `subject`."""
        wanted = _conditions(wish, viewer, subject)
        query = f"""SELECT place, snapshot FROM results WHERE place IN (
            SELECT DISTINCT place FROM sides WHERE {wanted}
            ORDER BY place DESC LIMIT {wish.limit + SPARE}
        ) ORDER BY place DESC"""
        found = await self._database.results(query, *wanted.arguments, limit=wish.limit + 1)
        shown = found[: wish.limit]
        return Page(shown, shown[-1].place if len(found) > len(shown) else None)

    async def subject_of(self, player: str) -> str:
        """One of the operator's own bots plays as a house spec, and is known by that."""
        query = """SELECT subject FROM played JOIN sides USING (place, player)
            WHERE player = $1 ORDER BY place DESC LIMIT 1"""
        return await self._database.value(query, player) or player

    async def by_game(self, subject: str, *, unlisted: bool) -> list[Score]:
        query = """SELECT game, game, count(*) FILTER (WHERE result = 'won'),
            count(*) FILTER (WHERE result = 'drawn'), count(*) FILTER (WHERE result = 'lost')
            FROM sides WHERE subject = $1 AND score IS NOT NULL AND ($2 OR NOT unlisted)
            GROUP BY game ORDER BY count(*) DESC, game"""
        return [Score(*row) for row in await self._database.rows(query, subject, unlisted)]

    async def by_opponent(self, subject: str, *, unlisted: bool) -> list[Score]:
        query = f"""SELECT other.subject, (SELECT name FROM players WHERE id = other.subject),
            count(*) FILTER (WHERE own.score > other.score),
            count(*) FILTER (WHERE own.score = other.score),
            count(*) FILTER (WHERE own.score < other.score)
            FROM sides AS own JOIN sides AS other USING (place)
            WHERE own.subject = $1 AND other.subject NOT IN ($1, '')
            AND own.score IS NOT NULL AND ($2 OR NOT own.unlisted)
            GROUP BY other.subject ORDER BY count(*) DESC, other.subject LIMIT {MOST_OPPONENTS}"""
        return [Score(*row) for row in await self._database.rows(query, subject, unlisted)]


def _conditions(wish: ListHistory, viewer: str, subject: str | None) -> Conditions:
    wanted, name = Conditions(), (wish.player or "").strip().casefold()
    if wish.mine:
        wanted.add("place IN (SELECT place FROM played WHERE player = {})", viewer)
    elif subject != viewer:
        wanted.add("NOT unlisted")
    if wish.mine and wish.result and not (name or subject):
        wanted.add("player = {}", viewer)
    if not wish.called_off:
        wanted.add("result IS NOT NULL")
    wanted.add(
        "place IN (SELECT place FROM results WHERE tournament = {})", wish.tournament or None
    )
    wanted.add("place < {}", wish.before)
    wanted.add("game = {}", wish.game or None)
    wanted.add("subject = {}", subject)
    wanted.add("seat = {}", wish.seat)
    wanted.add("result = {}", wish.result)
    wanted.add("created >= {}", wish.since)
    wanted.add("created < {}", wish.until)
    wanted.add("rated = {}", wish.rated)
    wanted.add("in_tournament = {}", wish.in_tournament)
    wanted.add("folded_name LIKE {} ESCAPE '!'", containing(name) if name else None)
    return wanted
