from pathlib import Path
from typing import Annotated

import typer

from playout_clients.options import Code, Data, Key, Policies, Url, flag


def command(
    spec: Annotated[
        str, typer.Argument(help="A bot, such as mcts:movetime=250, or `house` for a house bot.")
    ],
    url: Url = None,
    data: Data = None,
    key: Key = None,
    code: Code = None,
    name: Annotated[str | None, flag("name", "Its name on the server. By default, SPEC.")] = None,
    game: Annotated[
        list[str] | None, flag("game", "Play only this game: an id or FILE.py:NAME. Repeatable.")
    ] = None,
    policy: Policies = None,
    threads: Annotated[
        int | None, flag("threads", "Threads for all searches. By default, one a core.", min=1)
    ] = None,
    memory: Annotated[
        int | None, flag("memory", "Megabytes for all trees. By default, 2048.", min=1)
    ] = None,
    seats: Annotated[
        int | None,
        flag("seats", "Seats to hold at once. By default 128, and any for `house`.", min=1),
    ] = None,
    prepare_time: Annotated[
        float | None,
        flag("prepare-time", "Seconds for your bot to load or prepare. By default, 40.", min=0.1),
    ] = None,
    secret_file: Annotated[
        Path | None,
        flag("secret-file", "For `house` on another folder's server: its house/secret."),
    ] = None,
    also: Annotated[list[str] | None, typer.Option(hidden=True)] = None,
    searches: Annotated[int | None, typer.Option(hidden=True)] = None,
    entry: Annotated[str | None, typer.Option(hidden=True)] = None,
    supervised: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Run one bot process, which takes the seats that it is offered."""
    from playout.folders import DataFolder
    from playout.policies import offer_policies
    from playout_bots.players.file_bot import PREPARE_SECONDS
    from playout_clients.local.playing import BotOrders, play
    from playout_clients.local.supervision import Entry

    offer_policies(policy or ())
    orders = BotOrders(
        spec=spec,
        url=url,
        data=DataFolder.at(data),
        key=key,
        code=code,
        games=game or [],
        also=also or [],
        secret_file=secret_file,
        threads=threads,
        searches=searches,
        memory=memory,
        seats=seats,
        prepare_time=prepare_time or PREPARE_SECONDS,
        entry=Entry.model_validate_json(entry) if entry else Entry(name=name),
    )
    play(orders, supervised=supervised)
