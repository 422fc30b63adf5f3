"""The position that a run's games count from."""

from typing import NamedTuple

from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.games import game_ids, load_game, needs_loading
from playout.protocol.replies import Games, Inspected
from playout.protocol.requests import Inspect, ListGames
from playout.tournament.plan import Plan
from playout_clients.parsing import read_position, text_or_file
from playout_clients.session import Session


class Start(NamedTuple):
    game: str
    seats: tuple[str, ...]
    position: str
    local: Game | None
    """The position itself, unless only the server has the game."""


def local_start(plan: Plan) -> Start | None:
    """None for a game that this machine lacks, which the server may yet host."""
    if not needs_loading(plan.game) and plan.game not in game_ids():
        return None
    game = load_game(plan.game)
    text = read_position(game, plan.position)
    start = game.setup(text, plan.options, game.seats if plan.duel else None)
    if outcome := start.outcome():
        raise _already_over(outcome.reason)
    return Start(game.id, start.players(), str(start), start)


async def hosted_start(plan: Plan, session: Session) -> Start:
    hosted = {each.game: each for each in (await session.ask(ListGames(), Games)).games}
    if (game := hosted.get(plan.game)) is None:
        message = f"There is no game {quoted(plan.game)}; choose from {', '.join(hosted)}."
        raise PlayoutError(message, "unknown_game")
    seats = [seat for seat in game.seats if plan.duel or seat not in game.optional_seats]
    is_named = plan.position is None or plan.position in game.named_starts
    text = plan.position if is_named else text_or_file(str(plan.position))
    inspect = Inspect(game=game.game, position=text, options=plan.options, seats=seats)
    start = await session.ask(inspect, Inspected)
    if start.outcome:
        raise _already_over(start.outcome.reason)
    return Start(game.game, tuple(seats), start.position, None)


def _already_over(reason: str) -> PlayoutError:
    return PlayoutError(f"The game is already over in that position: {reason}.")
