from pathlib import Path
from typing import Annotated

import typer

from playout_clients import options


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="PGN files.")],
    as_json: options.Json = False,
    url: options.Url = None,
    data: options.Data = None,
    key: options.Key = None,
) -> None:
    """Read chess games into the history, to replay them."""
    from playout_clients.files.importing import import_games, read_files
    from playout_clients.local import lifetime

    if lifetime.run(import_games(read_files(files), url, data, key, as_json=as_json)):
        raise typer.Exit(1)
