"""`playout backup`"""

from pathlib import Path
from typing import Annotated

import typer

from playout_clients.options import Data, flag


def command(
    target: Annotated[
        Path, typer.Argument(help="A folder, to be used as --data later, or a .sqlite3 file.")
    ],
    data: Data = None,
    force: Annotated[bool, flag("force", "Replace an earlier backup.")] = False,
) -> None:
    """Copy all players and matches, also while the server runs."""
    from rich.console import Console
    from rich.progress import Progress

    from playout.folders import DataFolder
    from playout_server.store.backup import back_up

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Copying", total=None)

        def show(done: int, total: int) -> None:
            progress.update(task, completed=done, total=total)

        copy = back_up(DataFolder.at(data), target, force, show)
    print(f"Backed up to {copy}")
