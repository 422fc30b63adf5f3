"""Moves per server CPU-second on PostgreSQL, beside the same on SQLite.

    python benchmarks/site_load.py [--matches 100] [--waves 5] [--rounds 7]

The load is that of server_load.py, with the set-up of each match. On three servers the two
players of a match are on different ones, and the CPU time is that of all three. Only the last site
has listed matches, and so pays for the public MQTT feed. Exits with 1 if one server on PostgreSQL
makes less than half of SQLite's moves.
"""

import argparse
import contextlib
import itertools
import statistics
import sys
import tempfile
from pathlib import Path

import psutil
import uvloop
from outside_servers import Postgres, free_port, mosquitto, running_postgres
from races.race import counted, spread
from server_harness import ServerProcess, cpu_seconds, sign_in
from server_load import PLIES, PlayoutPair, load_parser, measure

LEAST_SHARE = 0.5


class Contender:
    def __init__(
        self, stack: contextlib.ExitStack, servers: int, *flags: str, listed: bool = False
    ) -> None:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._servers = [ServerProcess(folder / str(n), flags=flags) for n in range(servers)]
        for server in self._servers:
            stack.callback(server.kill)
        self._listed = listed
        self.rates: list[float] = []
        self.database_rates: list[float] = []

    async def start(self, matches: int) -> None:
        self._processes = [await server.start() for server in self._servers]
        urls = itertools.cycle(server.url for server in self._servers)
        self._pairs = [
            PlayoutPair([await sign_in(next(urls), n) for n in "ab"], unlisted=not self._listed)
            for _ in range(matches)
        ]

    async def run(self, waves: int, postgres: Postgres) -> None:
        moves, database = PLIES * len(self._pairs) * waves, postgres.processes()
        before = _cpu(self._processes), _cpu(database)
        await measure(self._processes[0], self._pairs, waves)
        self.rates.append(moves / (_cpu(self._processes) - before[0]))
        self.database_rates.append(moves / max(_cpu(database) - before[1], 0.01))


def _cpu(processes: "list[psutil.Popen] | list[psutil.Process]") -> float:
    return sum(cpu_seconds(process) for process in processes if process.is_running())


async def race(stack: contextlib.ExitStack, options: argparse.Namespace) -> float:
    postgres, port = stack.enter_context(running_postgres()), free_port()
    stack.enter_context(mosquitto(Path(stack.enter_context(tempfile.TemporaryDirectory())), port))
    sqlite = Contender(stack, 1)

    def site_of(servers: int, listed: bool = False) -> Contender:
        flags = [f"--database={postgres.new_database()}", f"--mqtt=127.0.0.1:{port}"]
        return Contender(stack, servers, *flags, listed=listed)

    sites = {"one server": site_of(1), "three": site_of(3), "three, listed": site_of(3, True)}
    for contender in (sqlite, *sites.values()):
        await contender.start(options.matches)
    for _ in counted("Playing", options.rounds + 1):
        for contender in (sqlite, *sites.values()):
            await contender.run(options.waves, postgres)
    print(f"SQLite: {spread(sqlite.rates[1:])} moves a CPU-second")
    shares = []
    for title, site in sites.items():
        ratios = [ours / other for ours, other in zip(site.rates, sqlite.rates, strict=True)][1:]
        shares.append(statistics.median(ratios))
        print(f"PostgreSQL, {title}: {spread(site.rates[1:])}, or {spread(ratios)} of that")
        print(f"  and {spread(site.database_rates[1:])} for each CPU-second of PostgreSQL's own")
    return shares[0]


def main() -> int:
    options = load_parser(__doc__).parse_args()
    with contextlib.ExitStack() as stack:
        return int(uvloop.run(race(stack, options)) < LEAST_SHARE)


if __name__ == "__main__":
    sys.exit(main())
