from pathlib import Path
from typing import Annotated

import typer

from playout_clients.options import Data, Database, flag


def command(
    target: Annotated[
        Path, typer.Argument(help="A folder, to be used as --data later, or a .sqlite3 file.")
    ],
    data: Data = None,
    database: Database = None,
    force: Annotated[bool, flag("force", "Replace an earlier backup.")] = False,
) -> None:
    """Copy all players and matches, also while the server runs."""
    from playout.folders import DataFolder
    from playout_clients.local import lifetime
    from playout_clients.progress import staged_progress
    from playout_server.store.errors import postgres_required
    from playout_server.store.sqlite.backup import back_up

    with staged_progress() as show:
        if database:
            with postgres_required():
                from playout_server.store.postgres import copying
            copy = lifetime.run(copying.back_up(database, target, force, show))
        else:
            copy = back_up(DataFolder.at(data), target, force, show)
    print(f"Backed up to {copy}")
