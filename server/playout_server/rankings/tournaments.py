"""Tournaments: checked against their matches, stored, and passed on to followers."""

import time

from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.protocol import standings
from playout.protocol.frames import encode
from playout.protocol.parts import Occupant
from playout.protocol.standings import Standings, Tournament
from playout_server.live.background import Background
from playout_server.live.notices import Notices, RecordsRevised, StandingsChanged
from playout_server.live.players import Caller, OnlinePlayers, Player
from playout_server.names import plain
from playout_server.rankings.standings import StandingsCounter
from playout_server.store.tournaments import Published, TournamentStore

PAGE = 50
FOLLOWED = 64
"""So many running tournaments are kept in memory. Any other is counted anew when it changes."""


class Tournaments:
    def __init__(
        self,
        store: TournamentStore,
        online: OnlinePlayers,
        notices: Notices,
        background: Background,
    ) -> None:
        self._store = store
        self._online = online
        self._notices = notices
        self._background = background
        self._counters: dict[tuple[str, str], StandingsCounter] = {}
        """By organiser and id, the one that changed last at the end."""
        self.followers: set[Caller] = set()
        online.on_change.append(self._tell_of_organiser)
        notices.listen(StandingsChanged, lambda news: background.start(self._pass_on(news)))
        notices.listen(RecordsRevised, lambda _: self._counters.clear())

    async def publish(self, organiser: Occupant, claim: Tournament, game: type[Game]) -> None:
        key, claim = (organiser.player, claim.tournament), _in_plain_text(claim)
        if (counter := self._counters.get(key)) is None or not counter.fits(claim):
            if any(found.hosted for found in await self._store.latest(claim.tournament, None, 1)):
                raise _not_yours(claim.tournament)
            counter = StandingsCounter(claim, game)
        checked = await counter.check(claim, self._store)
        await self.save(organiser.player, checked.model_copy(update={"organiser": organiser.name}))
        self._counters.pop(key, None)
        if checked.status == "running":
            self._counters[key] = counter
        if len(self._counters) > FOLLOWED:
            del self._counters[next(iter(self._counters))]

    async def save(self, organiser: str, tournament: Tournament, updated: float = 0) -> Standings:
        news = Standings(**vars(tournament) | {"updated": updated or time.time()})
        frame = encode(news)
        if not await self._store.save(news.tournament, organiser, news.updated, frame):
            raise _not_yours(news.tournament)
        self._announce(frame)
        await self._notices.tell_others(StandingsChanged(tournament=news.tournament))
        return news

    async def recount(self, published: Published, game: type[Game]) -> None:
        """One that a command ran, after a result of it was struck."""
        old = Tournament.model_validate_json(published.frame)
        asked = old if old.claimed else old.model_copy(update={"standings": []})
        counted = await StandingsCounter(old, game).check(asked, self._store)
        await self.save(published.organiser, counted, published.updated)

    async def require_organiser(self, tournament: str, player: str) -> None:
        found = await self._store.latest(tournament, None, 1)
        if [(each.organiser, each.hosted) for each in found] != [(player, False)]:
            raise _not_yours(tournament)

    async def page(self, only: str | None, before: float | None) -> standings.Tournaments:
        found = await self._store.latest(only, before, PAGE + 1)
        shown = [self._as_it_stands(published) for published in found[:PAGE]]
        for tournament in shown:
            if tournament.hosted and not only:
                tournament.hosted.cross = None
        following = found[PAGE - 1].updated if len(found) > PAGE else None
        return standings.Tournaments(tournaments=shown, next=following)

    def _as_it_stands(self, published: Published) -> Tournament:
        tournament = Tournament.model_validate_json(published.frame)
        tournament.organiser = published.organiser_name
        is_tended = published.hosted or published.organiser in self._online.by_id
        if tournament.status == "running" and not is_tended:
            tournament.status = "stopped"
        return tournament

    def _tell_of_organiser(self, player: Player) -> None:
        if player.id not in self._online.by_id:
            for key in [key for key in self._counters if key[0] == player.id]:
                del self._counters[key]
                self._background.start(self._notices.post(StandingsChanged(tournament=key[1])))

    async def _pass_on(self, change: StandingsChanged) -> None:
        if self.followers:
            for tournament in (await self.page(change.tournament, None)).tournaments:
                self._announce(encode(Standings(**vars(tournament))))

    def _announce(self, frame: bytes) -> None:
        for caller in list(self.followers):
            caller.connection.send(frame)


def _in_plain_text(tournament: Tournament) -> Tournament:
    fields = tournament.model_dump(include=Tournament.model_fields.keys() - {"hosted"})
    for row in fields["standings"]:
        row["name"] = plain(row["name"])
    entrants = [plain(entrant) for entrant in tournament.entrants]
    return Tournament(**fields | {"title": plain(tournament.title), "entrants": entrants})


def _not_yours(tournament: str) -> PlayoutError:
    return PlayoutError(f"You have published no tournament {quoted(tournament)}.", "not_allowed")
