"""Games from elsewhere."""

import asyncio
import time
from dataclasses import dataclass, field

from playout.protocol.uploads import Imported, Upload
from playout_server.live.archive import Archive
from playout_server.live.games import GameRegistry
from playout_server.live.matches import LiveMatches, change_of
from playout_server.live.players import Caller
from playout_server.live.quota import StorageQuota
from playout_server.live.workers import Workers
from playout_server.referee.replaying import replay


@dataclass
class ImportService:
    matches: LiveMatches
    archive: Archive
    games: GameRegistry
    workers: Workers
    quota: StorageQuota
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def upload(self, caller: Caller, request: Upload) -> Imported:
        game, moves = self.games.find(request.game), len(request.moves)
        earlier, transition = await self.workers.run(moves, replay, game, request, caller.player.id)
        change = change_of(transition, time.time(), earlier)
        async with self._one_at_a_time:
            if new := not await self.archive.is_finished(change.match):
                self.quota.require_room(caller)
                await self.matches.create(transition, None, change).wait()
        return Imported(match=change.match, new=new)
