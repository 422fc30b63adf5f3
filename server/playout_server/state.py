"""Builds the parts that a running server holds in memory, and starts and stops them."""

import random

from playout.protocol.replies import LISTED
from playout.protocol.requests import ListHistory
from playout_server.contests.desk import ContestDesk
from playout_server.feed.public_feed import PublicFeed
from playout_server.live.archive import Archive, summaries
from playout_server.live.attendance import Attendance
from playout_server.live.background import Background
from playout_server.live.clock import ServerClock
from playout_server.live.games import GameRegistry
from playout_server.live.house import HouseBots
from playout_server.live.invitations import Invitations
from playout_server.live.jobs import Jobs
from playout_server.live.lobby import Lobby, OwnMatches
from playout_server.live.matches import LiveMatches
from playout_server.live.notices import Notices, RecordsRevised
from playout_server.live.players import OnlinePlayers
from playout_server.live.quota import StorageQuota
from playout_server.live.recovery import Recovery
from playout_server.live.rulings import Rulings
from playout_server.live.site_rules import Rulebook
from playout_server.live.timers import MatchTimers
from playout_server.live.workers import Workers
from playout_server.rankings.ratings import Ratings
from playout_server.rankings.tournaments import Tournaments
from playout_server.settings import Settings
from playout_server.store import Store
from playout_server.store.group_commit import GroupCommitter


class ServerState:
    def __init__(self, settings: Settings, store: Store, house_secret: str) -> None:
        limits = settings.limits
        self.settings = settings
        self.store = store
        self.house_secret = house_secret
        self.stopping = False
        self.servers = 1
        """How many the site has."""
        self.background = Background()
        self.notices = Notices()
        self.dice = random.SystemRandom()
        self.clock = clock = ServerClock()
        self.workers = Workers()
        self.games = GameRegistry(settings.games)
        self.archive = Archive(store.log)
        self.quota = StorageQuota(store.log, limits.stored_bytes_per_player)
        self.writes = GroupCommitter(store.log)
        self.online = online = OnlinePlayers()
        self.matches = matches = LiveMatches(self.writes, online, clock)
        self.feed = PublicFeed(matches, store.log, self.writes, clock)
        self.attendance = attendance = Attendance(matches, online, clock, limits)
        self.timers = MatchTimers(matches, attendance, online, clock, limits)
        self.house = HouseBots(matches, attendance, online, clock, settings)
        self.jobs = Jobs(self.house, online, limits)
        self.invitations = Invitations(matches, online)
        self.lobby = Lobby(matches, online, list(self.games.games))
        self.own_matches = OwnMatches(matches)
        self.recovery = Recovery(matches, attendance, self.writes, self.games, self.workers, clock)
        self.ratings = Ratings(store.ratings)
        self.tournaments = Tournaments(store.tournaments, online, self.notices, self.background)
        self.rulebook = Rulebook(store.settings, online, self.notices)
        self.rulings = Rulings(matches, self.recovery, self.writes, clock)
        self.contests = ContestDesk(store, matches, self.rulings, self.tournaments, self.notices)
        self.notices.listen(RecordsRevised, lambda _: self.background.start(self._list_recent()))

    async def recover(self, *, interrupted: bool) -> None:
        """Play was `interrupted` unless another server of the site has been running."""
        await self.rulebook.load()
        await self._list_recent()
        self.writes.cursor = await self.store.log.cursor()
        await self.recovery.load(self.store.log, self.writes.cursor, interrupted=interrupted)

    async def stop(self) -> None:
        """Takes no more changes, and sees those under way to the disk."""
        self.stopping = True
        for part in (self.attendance, self.timers, self.jobs, self.house, self.workers, self.clock):
            part.stop()
        await self.background.stop()
        await self.writes.settled()
        await self.recovery.stop()

    async def _list_recent(self) -> None:
        recent = await self.store.history.page(ListHistory(limit=LISTED["finished"]))
        self.lobby.remember(match for _, match in summaries(recent.results))
