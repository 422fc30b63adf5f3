from pathlib import Path
from typing import Annotated

import typer

from playout_clients import options
from playout_clients.options import flag


def command(
    what: Annotated[
        str | None,
        typer.Argument(metavar="ID", help="A match or a tournament. By default, all the history."),
    ] = None,
    file_format: Annotated[
        str | None, flag("format", "jsonl, or a game's own such as pgn. By default, its own.")
    ] = None,
    output: Annotated[Path | None, flag("output", "The file. By default, standard output.")] = None,
    url: options.Url = None,
    data: options.Data = None,
    key: options.Key = None,
) -> None:
    """Write matches in their game's format, or as JSON Lines."""
    from playout.client.address import id_in
    from playout.errors import PlayoutError, quoted
    from playout.files import expand_home
    from playout_clients.files.exporting import export
    from playout_clients.local import lifetime
    from playout_clients.session import open_session

    match_id = what and id_in(what)
    if match_id and len(match_id) > 64:
        raise PlayoutError(f"{quoted(match_id)} is no id of a match or a tournament.")

    async def run() -> None:
        async with open_session(url, data, key) as session:
            connection = await session.connect("exporter")
            await export(connection, match_id, file_format, output and expand_home(output))

    lifetime.run(run())
