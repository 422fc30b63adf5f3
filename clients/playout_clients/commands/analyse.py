from typing import Annotated

from playout_clients import options
from playout_clients.options import flag


def command(
    game: options.GameId,
    position: options.Position = None,
    moves: Annotated[str, flag("moves", "Moves to play first, with spaces between.")] = "",
    bot: options.BotSpec = "mcts",
    option: options.GameOptions = None,
    duel: options.Duel = False,
    as_json: options.Json = False,
) -> None:
    """Search one position, and show what the bot makes of it."""
    from playout_clients.analysis import analyse
    from playout_clients.parsing import read_start

    analyse(read_start(game, position, option, duel=duel), moves.split(), bot, as_json=as_json)
