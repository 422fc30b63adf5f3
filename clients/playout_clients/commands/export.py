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
        str | None, flag("format", "pgn or jsonl. By default, pgn for chess.")
    ] = None,
    output: Annotated[Path | None, flag("output", "The file. By default, standard output.")] = None,
    url: options.Url = None,
    data: options.Data = None,
    key: options.Key = None,
) -> None:
    """Write matches as PGN, or as JSON Lines with statistics."""
    from playout.errors import PlayoutError, quoted
    from playout.files import expand_home
    from playout_clients.files.exporting import choose_format, export
    from playout_clients.local import lifetime
    from playout_clients.session import open_session

    chosen = choose_format(file_format, output)
    match_id = what and what.rstrip("/").rpartition("/")[2]
    if match_id and len(match_id) > 64:
        raise PlayoutError(f"{quoted(match_id)} is no id of a match or a tournament.")

    async def run() -> None:
        async with open_session(url, data, key) as session:
            await export(
                await session.connect("exporter"), match_id, chosen, output and expand_home(output)
            )

    lifetime.run(run())
