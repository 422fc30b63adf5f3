"""Kills the servers of a site, its broker and its database under load, and audits what is left.

    python benchmarks/site_kills.py [--kills 300] [--outages 10] [--pairs 20] [--seed 0]

Three servers share PostgreSQL and Mosquitto. The bots of server_kills.py play on them, and each
connection goes to a server at random, as a balancer would send it. Spectators follow matches
across their own reconnections, and keep asking for the ratings. Play has resumed once each bot of
the dead server has had another move acknowledged. Exits with 1 on a fault or a missed target.
"""

import argparse
import asyncio
import contextlib
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import uvloop
from outside_servers import Postgres, free_port, mosquitto, running_postgres
from rich.console import Console
from rich.progress import track
from server_harness import Frame, ServerProcess, expect, refusal, send, sign_in
from server_kills import EVENTS, SETUPS, Bot, Run, audit, fingerprint, in_pairs, play_out
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

SERVERS, SPECTATORS = 3, 6
MOST_RESUME_SECONDS = 3
LONGEST_THOUGHT, LONGEST_LIFE, LONGEST_OUTAGE = 0.1, 0.3, 3.0
STUCK_SECONDS = 60
FAULTS = ("lost", "doubled", "unfinished", "gaps", "misrated", "bugs_logged")


class Site(Run):
    setups = [{"game": "ten", "rated": True, "clock": {"initial": 600}}, *SETUPS]

    def __init__(self, folder: Path, database: str, seed: int) -> None:
        self.broker_port = free_port()
        flags = [f"--database={database}", f"--mqtt=mqtt://127.0.0.1:{self.broker_port}"]
        self.servers = [
            ServerProcess(folder / f"server{n}", flags=[*flags, f"--port={free_port()}"])
            for n in range(SERVERS)
        ]
        super().__init__(self.servers[0], seed)
        self.faults = Counter(gaps=0)
        self.watched = 0

    def address(self) -> str:
        return self.random.choice(self.servers).url


class PacedBot(Bot):
    acknowledged = 0.0
    """When it had sent the last move that was acknowledged."""
    sent = 0.0

    async def react(self, socket: ClientConnection, frame: Frame) -> None:
        own = self.unconfirmed.get(frame.get("match", ""), {})
        if frame["type"] == "moved" and frame["ply"] == own.get("ply"):
            self.acknowledged = self.sent
        await super().react(socket, frame)

    async def move(self, socket: ClientConnection, frame: Frame, ply: int) -> None:
        if frame["turn"] == self.seats.get(frame["match"]):
            await asyncio.sleep(self.run.random.uniform(0, LONGEST_THOUGHT))
            self.sent = time.monotonic()
        await super().move(socket, frame, ply)


class Spectator:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._match, self._seen = "", 0

    async def live(self) -> None:
        while True:
            with contextlib.suppress(OSError, WebSocketException):
                async with await sign_in(self._site.address(), "spectator") as socket:
                    while True:
                        await self._watch(socket)
            await asyncio.sleep(0.01)

    async def _watch(self, socket: ClientConnection) -> None:
        while not self._match:
            await send(socket, "leaderboard", game="ten")
            await send(socket, "lobby")
            if live := (await expect(socket, "lobby"))["live"]:
                self._match, self._seen = self._site.random.choice(live)["match"], 0
        await send(socket, "watch", match=self._match, since=self._seen)
        while self._match:
            frame = json.loads(await socket.recv())
            if frame["type"] == "error":
                raise refusal(frame)
            if frame["type"] in EVENTS:
                self._site.faults["gaps"] += frame["seq"] != self._seen + 1
                self._site.watched += 1
                self._site.heard.add(fingerprint(frame))
                self._match, self._seen = self._match * (frame["type"] != "ended"), frame["seq"]


async def resumed(bots: list[PacedBot], since: float) -> float:
    """The seconds until each has had a move acknowledged that it sent after that moment."""
    async with asyncio.timeout(STUCK_SECONDS):
        while any(bot.acknowledged < since for bot in bots):
            await asyncio.sleep(0.01)
    return time.monotonic() - since


async def audit_ratings(site: Site, postgres: Postgres, database: str) -> Frame:
    """Those that came about in the storm, against the same worked out afresh in peace."""
    boards = []
    async with await sign_in(site.server.url, "auditor") as socket:
        for _ in range(2):
            await send(socket, "leaderboard", game="ten")
            boards.append((await expect(socket, "leaderboard"))["ratings"])
            postgres.sql("DELETE FROM skills", database)
    rated = int(postgres.sql("SELECT count(*) FROM results WHERE rated", database))
    miscounted = abs(sum(row["games"] for row in boards[0]) - 2 * rated)
    return {"rated": rated, "misrated": miscounted + (boards[0] != boards[1])}


async def storm(folder: Path, postgres: Postgres, options: argparse.Namespace) -> Frame:
    site = Site(folder, database := postgres.new_database(), options.seed)
    bots, dice = in_pairs(PacedBot, site, options.pairs), site.random
    victims = ["server"] * options.kills + ["broker", "database"] * options.outages
    dice.shuffle(victims)
    pauses: dict[str, list[float]] = {victim: [] for victim in victims}
    async with contextlib.AsyncExitStack() as stack:
        broker = stack.enter_context(contextlib.ExitStack())
        broker.enter_context(mosquitto(folder, site.broker_port))
        for server in site.servers:
            stack.callback(server.kill)
            await server.start()
        site.up.set()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(bot.live()) for bot in bots]
            tasks += [group.create_task(Spectator(site).live()) for _ in range(SPECTATORS)]
            await resumed(bots, time.monotonic())
            for victim in track(victims, "Killing", console=Console(stderr=True)):
                await asyncio.sleep(dice.uniform(0, LONGEST_LIFE))
                if victim == "server":
                    (server := dice.choice(site.servers)).kill()
                    homeless = [bot for bot in bots if bot.url == server.url]
                    pause, _ = await asyncio.gather(
                        resumed(homeless, time.monotonic()), server.start()
                    )
                elif victim == "broker":
                    broker.close()
                    pause = await resumed(bots, time.monotonic())
                    await asyncio.sleep(dice.uniform(0, LONGEST_OUTAGE))
                    broker.enter_context(mosquitto(folder, site.broker_port))
                else:
                    postgres.kill()
                    await asyncio.sleep(dice.uniform(0, LONGEST_OUTAGE))
                    await asyncio.to_thread(postgres.start)
                    pause = await resumed(bots, time.monotonic())
                pauses[victim].append(pause)
            await play_out(site, bots)
            for task in tasks:
                task.cancel()
        report = {**await audit(site), **await audit_ratings(site, postgres, database)}
    logs = "".join((server.data.path / "log.txt").read_text() for server in site.servers)
    if "Traceback" in logs:
        print(logs[logs.index("Traceback") :][:3000], file=sys.stderr)
    for victim, seconds in pauses.items():
        report[victim] = {
            "kills": len(seconds),
            "median_pause": round(statistics.median(seconds), 2),
            "longest_pause": round(max(seconds), 2),
        }
    return {
        **report,
        "events_watched": site.watched,
        "bugs_logged": logs.count("Traceback"),
        **site.faults,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=300, help="of servers")
    parser.add_argument(
        "--outages", type=int, default=10, help="of the broker, and of the database"
    )
    parser.add_argument("--pairs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running_postgres() as postgres:
        report = uvloop.run(storm(Path(folder), postgres, options))
    print(json.dumps(report))
    is_slow = report["server"]["longest_pause"] > MOST_RESUME_SECONDS
    return int(is_slow or any(report[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
