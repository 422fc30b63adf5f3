from pathlib import Path
from typing import Annotated

import typer

from playout_clients.options import Data, Database, flag


def command(
    backup: Annotated[Path, typer.Argument(help="A folder or a file that `playout backup` made.")],
    data: Data = None,
    database: Database = None,
    force: Annotated[bool, flag("force", "Replace the players and matches there.")] = False,
) -> None:
    """Check a backup, and bring it back into a folder or database."""
    from playout.folders import DataFolder
    from playout_clients.local import lifetime
    from playout_clients.progress import staged_progress
    from playout_server.store.errors import postgres_required
    from playout_server.store.sqlite.backup import restore

    folder = DataFolder.at(data)
    with staged_progress() as show:
        if database:
            with postgres_required():
                from playout_server.store.postgres import copying
            lifetime.run(copying.restore(backup, database, force, show))
        else:
            restore(backup, folder, force, show)
    print(f"Restored to {'the database' if database else folder.path}")
