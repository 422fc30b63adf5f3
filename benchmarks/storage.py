"""The disk that a half-move of chess takes, with its full statistics and its tree.

    python benchmarks/storage.py [--games 10] [--movetime 100]

`mcts` plays itself on a fresh data folder, which is then migrated to PostgreSQL. A figure is all
that the database has grown by, with indexes and unfilled pages. Exits with 1 on a missed target.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from outside_servers import running_postgres
from races.hosting import PLAYOUT

from playout.folders import DataFolder
from playout_server.store import postgres, sqlite

MOST_BYTES = 1500
TABLES = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"


async def make_empty(data: DataFolder, url: str) -> None:
    async with sqlite.open_store(data.database), postgres.open_store(url):
        pass


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--movetime", type=int, default=100, help="milliseconds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running_postgres() as database:

        def playout(*arguments: str) -> bytes:
            return subprocess.check_output([*PLAYOUT, *arguments, f"--data={folder}"])

        def sizes() -> dict[str, int]:
            in_file = sum(path.stat().st_size for path in data.path.glob(f"{data.database.name}*"))
            return {"SQLite": in_file, "PostgreSQL": int(database.sql(TABLES, url))}

        data, url = DataFolder(Path(folder)), database.new_database()
        asyncio.run(make_empty(data, url))
        empty, bot = sizes(), f"mcts:movetime={options.movetime}"
        playout("match", "chess", bot, f"{bot},seed=1", f"--games={options.games}", "--adjudicate")
        games = map(json.loads, playout("export", "--format=jsonl").splitlines())
        searches = [move["stats"] for game in games for move in game["moves"] if move["stats"]]
        playout("migrate", f"--database={url}")
        each = {name: (size - empty[name]) / len(searches) for name, size in sizes().items()}
    as_json = sum(len(json.dumps(stats, separators=(",", ":"))) for stats in searches)
    trees = sum("tree" in stats for stats in searches)
    print(f"{len(searches):,} half-moves, {trees:,} with a tree")
    print(f"Their statistics alone, as JSON: {as_json / len(searches):,.0f} bytes each")
    for name, size in each.items():
        print(f"{name}: {size:,.0f} bytes each")
    return int(max(each.values()) > MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main())
