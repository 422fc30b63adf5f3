"""Arguments and flags that several commands take. Every flag has a `PLAYOUT_*` twin."""

from pathlib import Path
from typing import Annotated, Any

import typer


def flag(name: str, help_text: str, **details: Any) -> Any:
    """`--some-name`, which `PLAYOUT_SOME_NAME` sets too."""
    variable = f"PLAYOUT_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=help_text, **details)


GameId = Annotated[str, typer.Argument(metavar="GAME", help="ten, chess or escape.")]
Url = Annotated[
    str | None, flag("url", "A server's address. Without it, the one on the data folder is used.")
]
Data = Annotated[Path | None, flag("data", "The data folder. By default, the user's own.")]
Key = Annotated[str | None, flag("key", "The key of a server that requires one.")]
Json = Annotated[bool, flag("json", "Print only JSON.")]
Position = Annotated[str | None, flag("position", "The starting position, or the name of one.")]
GameOptions = Annotated[
    list[str] | None, flag("option", "One of the game's own options.", metavar="NAME=VALUE")
]
Clock = Annotated[
    str | None, flag("clock", "Seconds each, plus increment, such as 300+2.", metavar="TIME")
]
BotSpec = Annotated[str, flag("bot", "The bot, such as mcts:movetime=250.", metavar="SPEC")]
