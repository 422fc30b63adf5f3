"""How much of the server's disk one player may fill."""

from dataclasses import dataclass

from playout.errors import PlayoutError
from playout_server.live.players import Caller
from playout_server.permissions import may_exceed_quota
from playout_server.store.event_log import EventLog


@dataclass
class StorageQuota:
    """A match counts against its creator once it has ended, so none is ever cut off."""

    log: EventLog
    limit: int

    def is_full(self, player: str) -> bool:
        return self.log.stored_bytes(player) >= self.limit

    def require_room(self, caller: Caller) -> None:
        if self.is_full(caller.player.id) and not may_exceed_quota(caller.role):
            message = (
                f"Your matches take up the {self.limit:,} bytes that this server keeps for one "
                "player. Its operator can raise the limit stored_bytes_per_player."
            )
            raise PlayoutError(message, "over_quota")
