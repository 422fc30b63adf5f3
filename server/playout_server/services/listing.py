"""Lists of unfinished matches: the lobby, and the caller's own."""

from dataclasses import dataclass

from playout.protocol.requests import ListLobby, ListMine
from playout_server.live.lobby import Lobby, OwnMatches
from playout_server.live.players import Caller
from playout_server.messaging import InTurn, Reply


@dataclass
class ListService:
    lobby: Lobby
    own_matches: OwnMatches

    def list_lobby(self, caller: Caller, request: ListLobby) -> Reply:
        return InTurn(lambda: self.lobby.request(caller.connection, request.follow))

    def list_mine(self, caller: Caller, request: ListMine) -> Reply:
        return InTurn(lambda: self.own_matches.request(caller, request.follow))
