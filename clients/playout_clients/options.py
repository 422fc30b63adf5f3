"""Arguments and flags that several commands take. Every flag has a `PLAYOUT_*` twin."""

from importlib.metadata import entry_points
from pathlib import Path
from typing import Annotated, Any

import typer


def flag(name: str, help_text: str, **details: Any) -> Any:
    """`--some-name`, which `PLAYOUT_SOME_NAME` sets too."""
    variable = f"PLAYOUT_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=help_text, **details)


INSTALLED_GAMES = sorted(entry_points(group="playout.games").names)
GAME_HELP = f"{', '.join(INSTALLED_GAMES)}, path/to/file.py:Name, or openspiel:NAME."
GameId = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
Url = Annotated[
    str | None, flag("url", "A server's address. Without it, the one on the data folder is used.")
]
Data = Annotated[Path | None, flag("data", "The data folder. By default, the user's own.")]
Key = Annotated[str | None, flag("key", "The key of a server that requires one.")]
Code = Annotated[str | None, flag("code", "An invitation or a sign-in code, needed only once.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
Json = Annotated[bool, flag("json", "Print only JSON.")]
Position = Annotated[
    str | None, flag("position", "The starting position: its text, its name, or a file.")
]
GameOptions = Annotated[
    list[str] | None, flag("option", "One of the game's own options.", metavar="NAME=VALUE")
]
Clock = Annotated[
    str | None, flag("clock", "Time each, plus increment, such as 300+2 or 5:00+2.", metavar="TIME")
]
MoveTime = Annotated[
    float | None, flag("move-time", "The most seconds for one move.", metavar="SECONDS")
]
BotMemory = Annotated[
    int | None, flag("bot-memory", "Megabytes for a confined Python bot. By default, 1024.")
]
PrepareTime = Annotated[
    float | None, flag("prepare-time", "Seconds for it to get ready. By default, 40.")
]
Csv = Annotated[Path | None, flag("csv", "Write the standings to this file too.")]
Reports = Annotated[Path | None, flag("reports", "A folder for each entrant's report.")]
Duel = Annotated[bool, flag("duel", "Fill the game's optional seats too.")]
BotSpec = Annotated[str, flag("bot", "The bot, such as mcts:movetime=250.", metavar="SPEC")]

Host = Annotated[str, flag("host", "The address to listen on; 0.0.0.0 for all.")]
Port = Annotated[int, flag("port", "The port to listen on; 0 for any.", min=0, max=65535)]
Mqtt = Annotated[
    str | None,
    flag("mqtt", "An MQTT broker, as mqtt[s]://[user:password@]host[:port].", metavar="URL"),
]
Database = Annotated[
    str | None,
    flag("database", "PostgreSQL, as postgresql://user@host/name.", metavar="URL"),
]
HostedGames = Annotated[
    list[str] | None, flag("game", "Host this game too. May be repeated.", metavar="FILE.py:NAME")
]
Policies = Annotated[
    list[str] | None,
    flag(
        "policy",
        "Offer this policy by its name, in specs and the lab. May be repeated.",
        metavar="FILE.py",
    ),
]
ServerKey = Annotated[str | None, flag("key", "Require this key of every client.")]
Origins = Annotated[
    list[str] | None, flag("origin", "A name of this server, or a site whose pages may connect.")
]
TrustedProxies = Annotated[
    list[str] | None, flag("trusted-proxy", "An address or network whose X-Forwarded-For is true.")
]
Limits = Annotated[list[str] | None, flag("limit", "Change a limit.", metavar="NAME=VALUE")]

Games = Annotated[int | None, flag("games", "Games for each pairing. By default, 2.", min=1)]
Concurrency = Annotated[int | None, flag("concurrency", "Games to play at once.", min=1)]
Workers = Annotated[
    int | None,
    flag("concurrency", "Games to play at once. By default, as many as fit.", min=1, max=256),
]
Fresh = Annotated[bool, flag("fresh", "Start again, rather than resume an interrupted run.")]
Openings = Annotated[
    str | None,
    flag("openings", "A book file, `none`, or by default `generated`.", metavar="SOURCE"),
]
Sprt = Annotated[
    str | None,
    flag("sprt", "Stop once one of two Elo gains is shown, as in 0,10.", metavar="ELO,ELO"),
]
Adjudicate = Annotated[bool, flag("adjudicate", "End games whose result both bots agree on.")]
Rated = Annotated[bool, flag("rated", "Count the games for the server's ratings.")]
Seed = Annotated[
    int | None, flag("seed", "Makes the run repeatable: openings, dice and bots.", min=0)
]
Title = Annotated[str | None, flag("title", "The run's name in the browser and in exports.")]
