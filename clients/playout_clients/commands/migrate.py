from typing import Annotated

from playout_clients.options import Data, flag


def command(
    database: Annotated[str, flag("database", "An empty PostgreSQL database.", metavar="URL")],
    data: Data = None,
) -> None:
    """Copy a data folder into PostgreSQL, and verify the copy."""
    from playout.folders import DataFolder
    from playout_clients.local import lifetime
    from playout_clients.progress import staged_progress
    from playout_server.store.errors import postgres_required

    with postgres_required():
        from playout_server.store.postgres.copying import migrate

    lifetime.start_logging()
    with staged_progress() as show:
        rows = lifetime.run(migrate(DataFolder.at(data), database, show))
    print(f"Copied and verified {rows['players']:,} players and {rows['matches']:,} matches.")
