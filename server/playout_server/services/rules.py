"""Questions to the rules, outside any match. A relay answers these too."""

from dataclasses import dataclass

from playout.game import Game
from playout.protocol.parts import Result
from playout.protocol.replies import Inspected
from playout.protocol.requests import Inspect, ListGames
from playout_server.live.games import GameRegistry, blaming_the_game
from playout_server.live.workers import Workers
from playout_server.referee.match import walk


@dataclass
class RulesService:
    games: GameRegistry
    workers: Workers

    def list_games(self, caller: object, request: ListGames) -> bytes:
        return self.games.listing

    async def inspect(self, caller: object, request: Inspect) -> Inspected:
        game = self.games.find(request.game)
        return await self.workers.run(len(request.moves), _examine, game, request)


@blaming_the_game()
def _examine(game: type[Game], request: Inspect) -> Inspected:
    first = game.setup(request.position, request.options, request.seats)
    position, plies = walk(first, request.moves)
    result = Result.of(position)
    return Inspected(
        position=str(position),
        view=position.view(),
        turn=None if result else position.turn(),
        legal=[] if result else list(position.legal()),
        notation=[ply.notation for ply in plies],
        moves=[ply.move for ply in plies],
        movers=[ply.seat for ply in plies],
        outcome=result,
    )
