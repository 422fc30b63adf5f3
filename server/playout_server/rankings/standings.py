"""A tournament's standings by the matches that this server holds."""

import asyncio

from playout.game import Game
from playout.protocol.replies import Snapshot
from playout.protocol.standings import Standing, Tournament
from playout.spec import HOUSE_KINDS
from playout.tournament.elo import Sprt
from playout.tournament.plan import LARGEST_SPRT_BOUND, shortened
from playout.tournament.results import ResultCollector
from playout.tournament.schedule import Schedule, pairings
from playout.tournament.scoreboard import Scoreboard
from playout_server.store.database import Finished
from playout_server.store.tournaments import TournamentStore

PAGE = 200


class StandingsCounter:
    """Reads each finished match once, however often the tournament is published."""

    def __init__(self, tournament: Tournament, game: type[Game]) -> None:
        self._terms = _terms(tournament)
        entrants = _entrants(tournament)
        meetings = pairings(len(entrants), tournament.format)
        games_each = tournament.total // len(meetings) if meetings else 0
        schedule = Schedule(meetings, games_each, solo=tournament.solo)
        names = [shortened(entrant.removeprefix("@")) for entrant in entrants]
        self._game = game
        self._board = Scoreboard(names, schedule, _sprt(tournament))
        self._collector = ResultCollector(entrants, schedule, game)
        self._place = 0
        self._counting = asyncio.Lock()

    def fits(self, tournament: Tournament) -> bool:
        return _terms(tournament) == self._terms

    async def check(self, tournament: Tournament, store: TournamentStore) -> Tournament:
        """The tournament with the server's figures, unless its organiser claims others."""
        async with self._counting:
            while page := await store.results(tournament.tournament, self._place, PAGE):
                self._place = page[-1].place
                await asyncio.to_thread(self._count, page)
            counted = await asyncio.to_thread(self._board.ranking)
            figures = {"played": self._board.played, "sprt": self._board.sprt_state()}
        if tournament.standings and _essence(tournament.standings) != _essence(counted):
            return tournament.model_copy(update={"claimed": True, "counted": counted})
        confirmed = {"claimed": False, "counted": None, "standings": counted}
        return tournament.model_copy(update=figures | confirmed)

    def _count(self, page: list[Finished]) -> None:
        for finished in page:
            match = Snapshot.model_validate_json(finished.snapshot)
            if match.game == self._game.id:
                for fixture, result in self._collector.add(match):
                    self._board.add(fixture, result)


def _entrants(tournament: Tournament) -> list[str]:
    names = sorted(row.name for row in tournament.standings)
    return tournament.entrants or [
        name if name.partition(":")[0] in HOUSE_KINDS else f"@{name}" for name in names
    ]


def _sprt(tournament: Tournament) -> Sprt | None:
    test = tournament.sprt
    if test is None or len(tournament.entrants) != 2:
        return None
    is_sound = -LARGEST_SPRT_BOUND <= test.elo0 < test.elo1 <= LARGEST_SPRT_BOUND
    return Sprt(test.elo0, test.elo1) if is_sound else None


def _terms(tournament: Tournament) -> object:
    """All that the counting depends on."""
    settings = tournament.model_dump(include={"game", "format", "total", "solo"})
    return settings, _entrants(tournament), _sprt(tournament)


def _essence(standings: list[Standing]) -> list[tuple[object, ...]]:
    return [(row.name, row.wins, row.draws, row.losses, round(row.elo)) for row in standings]
