from typing import Annotated

import typer

from playout_clients import options
from playout_clients.options import flag

BOTS_HELP = "A bot. Further ones meet the same chance draws, and are compared with it."


def command(
    game: options.GameId,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=BOTS_HELP)],
    games: Annotated[int, flag("games", "Games for each bot.", min=2)] = 100,
    position: options.Position = None,
    option: options.GameOptions = None,
    seed: Annotated[int, flag("seed", "Picks the chance draws.", min=0)] = 1,
    concurrency: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Show what a bot earns in a game with one seat."""
    from playout_clients.analysis.planning import show_rewards
    from playout_clients.analysis.workers import workers_for
    from playout_clients.parsing import read_start

    start = read_start(game, position, option, duel=False)
    show_rewards(start, bots, games, seed, concurrency or workers_for(start, bots), as_json)
