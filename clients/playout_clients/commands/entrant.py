from typing import Annotated

import typer

from playout_clients import options


def command(
    game: options.GameId,
    bot: Annotated[str, typer.Argument(metavar="FILE.py", help="A Python bot.")],
    option: options.GameOptions = None,
    bot_memory: options.BotMemory = None,
) -> None:
    """Run a Python bot as an `exec` program, as in a container."""
    from playout.tournament.plan import Plan
    from playout_bots.programs.entrant import Orders, main
    from playout_clients.parsing import read_pairs

    megabytes = bot_memory or Plan.model_fields["bot_memory"].default
    main(Orders(bot, {}, game, read_pairs(option), megabytes))
