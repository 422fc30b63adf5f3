"""Builds the parts that a running server holds in memory, and starts and stops them."""

import random

from playout.protocol.replies import LISTED
from playout.protocol.requests import ListHistory
from playout_server.feed.public_feed import PublicFeed
from playout_server.live.archive import Archive, summaries
from playout_server.live.attendance import Attendance
from playout_server.live.clock import ServerClock
from playout_server.live.games import GameRegistry
from playout_server.live.house import HouseBots
from playout_server.live.invitations import Invitations
from playout_server.live.jobs import Jobs
from playout_server.live.lobby import Lobby, OwnMatches
from playout_server.live.matches import LiveMatches
from playout_server.live.players import OnlinePlayers
from playout_server.live.quota import StorageQuota
from playout_server.live.recovery import Recovery
from playout_server.live.timers import MatchTimers
from playout_server.live.workers import Workers
from playout_server.rankings.ratings import Ratings
from playout_server.rankings.tournaments import Tournaments
from playout_server.settings import Settings
from playout_server.store import Store
from playout_server.store.group_commit import GroupCommitter


class ServerState:
    def __init__(self, settings: Settings, store: Store) -> None:
        limits = settings.limits
        self.settings = settings
        self.store = store
        self.stopping = False
        self.dice = random.SystemRandom()
        self.clock = clock = ServerClock()
        self.workers = Workers()
        self.games = GameRegistry(settings.games)
        self.archive = Archive(store.log)
        self.quota = StorageQuota(store.log, limits.stored_bytes_per_player)
        self.writes = GroupCommitter(store.log)
        self.online = online = OnlinePlayers()
        self.matches = matches = LiveMatches(self.writes, online, clock)
        self.feed = PublicFeed(matches, store.log, clock)
        self.attendance = attendance = Attendance(matches, online, clock, limits)
        self.timers = MatchTimers(matches, attendance, online, clock, limits)
        self.house = HouseBots(matches, attendance, online, clock, settings)
        self.jobs = Jobs(self.house, online, limits)
        self.invitations = Invitations(matches, online)
        self.lobby = Lobby(matches, online, list(self.games.games))
        self.own_matches = OwnMatches(matches)
        self.recovery = Recovery(matches, attendance, self.archive, self.games, self.workers, clock)
        self.ratings = Ratings(store.ratings)
        self.tournaments = Tournaments(store.tournaments, online)

    async def recover(self) -> None:
        recent = await self.store.history.page(ListHistory(limit=LISTED["finished"]))
        self.lobby.remember(match for _, match in summaries(recent.results))
        await self.recovery.load(await self.store.log.unfinished())

    async def stop(self) -> None:
        """Takes no more changes, and sees those under way to the disk."""
        self.stopping = True
        for part in (self.attendance, self.timers, self.jobs, self.house, self.workers, self.clock):
            part.stop()
        await self.writes.settled()
        await self.recovery.stop()
