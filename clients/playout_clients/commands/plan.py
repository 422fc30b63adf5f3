from typing import Annotated

from playout_clients import options
from playout_clients.options import flag


def command(
    game: options.GameId,
    position: options.Position = None,
    moves: Annotated[str, flag("moves", "Moves to play first, with spaces between.")] = "",
    bot: options.BotSpec = "mcts",
    option: options.GameOptions = None,
    as_json: options.Json = False,
) -> None:
    """Plan a game with one seat, and say what the plan earns."""
    from playout_clients.analysis.planning import show_plan
    from playout_clients.parsing import read_start

    show_plan(read_start(game, position, option, duel=False).after(*moves.split()), bot, as_json)
