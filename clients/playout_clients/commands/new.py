from typing import Annotated, Literal

import typer

NAME_HELP = "Such as gomoku or my-bot. The file is named after it, in the current folder."


def command(
    kind: Annotated[Literal["game", "bot"], typer.Argument(metavar="game|bot")],
    name: Annotated[str, typer.Argument(metavar="NAME", help=NAME_HELP)],
) -> None:
    """Write a working game or bot to start from."""
    from playout_clients.starters.writing import write_starter

    print(write_starter(kind, name))
