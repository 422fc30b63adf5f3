"""The site as a whole: its rules, its matches, its load and its disk."""

import os
import shutil
import time
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from functools import partial

from playout.cores import usable_cores
from playout.errors import PlayoutError
from playout.protocol import admin
from playout.protocol.replies import Ok
from playout_server.live.archive import Archive
from playout_server.live.games import GameRegistry
from playout_server.live.lobby import Lobby
from playout_server.live.notices import Notices, RecordsRevised
from playout_server.live.players import Caller, OnlinePlayers
from playout_server.live.rulings import Rulings
from playout_server.live.site_rules import Rulebook
from playout_server.messaging import InParts
from playout_server.referee.rulings import call_off
from playout_server.services.admin.codes import DAY
from playout_server.services.admin.records import Records
from playout_server.settings import Settings
from playout_server.store import Store

PRUNED_AT_ONCE = 25


@dataclass
class SiteAdminService:
    store: Store
    rulebook: Rulebook
    games: GameRegistry
    online: OnlinePlayers
    lobby: Lobby
    rulings: Rulings
    archive: Archive
    records: Records
    notices: Notices
    settings: Settings
    count_servers: Callable[[], int]

    async def configure(self, caller: Caller, request: admin.Configure) -> admin.Configured:
        for game in request.rules.games or ():
            self.games.find(game)
        await self.store.acts.add(caller.player.id, "configure", None, str(request.rules))
        await self.rulebook.change(request.rules)
        return admin.Configured(rules=request.rules)

    async def manage_match(self, caller: Caller, request: admin.ManageMatch) -> Ok:
        ruling = partial(call_off, why="The operator called it off.")
        if await self.rulings.impose(request.match, ruling):
            await self.store.acts.add(caller.player.id, "abort", None, request.match)
            return Ok()
        match = await self.archive.last_snapshot(request.match)
        if request.action == "abort":
            raise PlayoutError("The match is over; annul it to strike its result.", "match_over")
        await self.records.annul(caller.player.id, match.match, match.game, match.tournament)
        return Ok()

    async def overview(self, caller: Caller, request: admin.ShowOverview) -> admin.Overview:
        is_local = self.settings.database is None
        return admin.Overview(
            servers=self.count_servers(),
            people=len(self.online.by_id) - len(self.online.bots),
            bots=self.lobby.bots(),
            matches=len(self.rulings.matches.by_id),
            load=round(os.getloadavg()[0] / usable_cores(), 2)
            if hasattr(os, "getloadavg")
            else None,
            database_bytes=await self.store.database.size(),
            free_bytes=shutil.disk_usage(self.settings.data.path).free if is_local else None,
        )

    async def acts(self, caller: Caller, request: admin.ListActs) -> admin.Acts:
        return admin.Acts(acts=await self.store.acts.page(request.before))

    async def prune(self, caller: Caller, request: admin.Prune) -> InParts:
        return InParts(self._prune(caller, request))

    async def _prune(
        self, caller: Caller, request: admin.Prune
    ) -> AsyncGenerator[admin.Pruned, None]:
        pruning, whole = self.store.pruning, request.what == "bot-matches"
        old = await pruning.old_matches(time.time() - request.days * DAY, among_bots=whole)
        drop = pruning.drop_matches if whole else pruning.drop_trees
        if not request.trial:
            rule = f"{request.what} older than {request.days:g} days"
            await self.store.acts.add(caller.player.id, "prune", None, rule)
        news = admin.Pruned(matches=0, size=0, done=0, total=len(old), more=True)
        while some := old[news.done : news.done + PRUNED_AT_ONCE]:
            matches, size = await drop(some, trial=request.trial)
            news.matches, news.size, news.done = (
                news.matches + matches,
                news.size + size,
                news.done + len(some),
            )
            yield news
        if not request.trial:
            await self.store.log.read_usage()
            await self.notices.post(RecordsRevised())
            await self.store.database.reclaim(whole=True)
        yield news.model_copy(update={"more": None})
