"""Kills the server with SIGKILL at random moments under load, and audits what it kept.

    python benchmarks/server_kills.py [--kills 200] [--pairs 20] [--seed 0]

Pairs of bots play add-to-ten and chess as fast as they can. Every move carries a number of its
own, so one that was lost cannot hide behind the same move played again. A bot that never heard
of its last move sends it again after the restart. At the end every match is played out, and its
log is compared with every event that any bot ever received. Exits with 1 on a fault.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track
from server_harness import Frame, ServerProcess, dial, expect, refusal, send, sign_in
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

SETUPS: list[Frame] = [
    {"game": "ten"},
    {"game": "ten", "clock": {"initial": 600, "increment": 1}},
    {"game": "chess", "position": "4k3/8/8/8/8/8/8/R3K2R w KQ - 60 1"},
]
SEATS = {"ten": ("a", "b"), "chess": ("white", "black")}
EVENTS = ("snapshot", "moved", "ended")
LONGEST_LIFE = 0.3


class Run:
    setups = SETUPS

    def __init__(self, server: ServerProcess, seed: int) -> None:
        self.server = server
        self.random = random.Random(seed)
        self.serial = itertools.count(1)
        self.up = asyncio.Event()
        self.busy = asyncio.Event()
        self.closing = False
        self.heard: set[tuple[str, int, str]] = set()
        self.sent_again = 0

    def address(self) -> str:
        return self.server.url


def fingerprint(event: Frame) -> tuple[str, int, str]:
    content = [event[key] for key in ("ply", "move", "stats")] if event["type"] == "moved" else ""
    return event["match"], event["seq"], str(content)


class Bot:
    """With a `guest`, it starts the next match whenever it has none."""

    def __init__(self, run: Run, name: str, guest: str | None = None) -> None:
        self.run, self.name, self.guest = run, name, guest
        self.token: str | None = None
        self.seats: dict[str, str | None] = {}
        self.unconfirmed: dict[str, Frame] = {}
        self.creating = False
        self.url = ""

    async def live(self) -> None:
        while True:
            await self.run.up.wait()
            self.url = self.run.address()
            with contextlib.suppress(OSError, WebSocketException):
                async with await dial(self.url) as socket:
                    hello = {"protocol": 1, "name": self.name, "kind": "bot", "token": self.token}
                    await send(socket, "hello", **hello)
                    await self.resume(socket, await expect(socket, "welcome"))
                    async for text in socket:
                        await self.react(socket, json.loads(text))
            await asyncio.sleep(0.01)

    async def resume(self, socket: ClientConnection, welcome: Frame) -> None:
        if self.token not in (None, welcome["token"]):
            raise RuntimeError("The server forgot a player.")
        self.token, self.name = welcome["token"], welcome["name"]
        self.seats, self.creating = dict.fromkeys(welcome["matches"]), False
        for move in self.unconfirmed.values():
            self.run.sent_again += 1
            await send(socket, "move", **move)
        for match in self.seats:
            await send(socket, "watch", match=match)
        await self.create(socket)

    async def create(self, socket: ClientConnection) -> None:
        if self.guest and not (self.seats or self.creating or self.run.closing):
            self.creating, setup = True, self.run.random.choice(self.run.setups)
            seats = dict(zip(SEATS[setup["game"]], ("me", f"@{self.guest}"), strict=True))
            await send(socket, "create", seats=seats, **setup)

    async def react(self, socket: ClientConnection, frame: Frame) -> None:
        kind, match = frame["type"], frame.get("match", "")
        if kind in EVENTS:
            self.run.heard.add(fingerprint(frame))
        if kind == "offer":
            await send(socket, "join", match=match)
        elif kind == "error" and frame["code"] in ("unavailable", "unknown_player"):
            await asyncio.sleep(0.01)
            self.creating = False
        elif kind == "error":
            raise refusal(frame)
        elif frame.get("outcome"):
            self.seats.pop(match, None)
        elif kind == "snapshot":
            self.creating = False
            held = {who["name"]: seat for seat, who in frame["seats"].items() if who}
            self.seats[match] = held.get(self.name)
            if frame["status"] == "live":
                await self.move(socket, frame, len(frame["moves"]))
        elif kind == "moved":
            self.run.busy.set()
            if frame["ply"] == self.unconfirmed.get(match, {}).get("ply"):
                del self.unconfirmed[match]
            await self.move(socket, frame, frame["ply"] + 1)
        await self.create(socket)

    async def move(self, socket: ClientConnection, frame: Frame, ply: int) -> None:
        match = frame["match"]
        if (
            frame["turn"]
            and frame["turn"] == self.seats.get(match)
            and match not in self.unconfirmed
        ):
            move, stats = self.run.random.choice(frame["legal"]), {"nodes": next(self.run.serial)}
            self.unconfirmed[match] = {"match": match, "ply": ply, "move": move, "stats": stats}
            await send(socket, "move", **self.unconfirmed[match])


AnyBot = TypeVar("AnyBot", bound=Bot)


async def audit(run: Run) -> dict[str, int]:
    socket = await sign_in(run.server.url, "auditor")
    stored, faults = set(), Counter[str]()
    matches = {match for match, _, _ in run.heard}
    for match in matches:
        await send(socket, "watch", match=match, since=0)
        log = []
        while (frame := json.loads(await socket.recv()))["type"] not in ("synced", "error"):
            log += [frame] if frame["type"] in EVENTS else []
        stored |= {fingerprint(event) for event in log}
        # The snapshot that answers a `watch` has the `seq` of the event before it.
        stored |= {(match, event["seq"], "") for event in log}
        moves = [event for event in log if event["type"] == "moved"]
        faults["doubled"] += len(moves) - len({move["stats"]["nodes"] for move in moves})
        faults["doubled"] += [move["ply"] for move in moves] != list(range(len(moves)))
        played_out = moves and moves[-1]["turn"] is None and log[-1]["type"] == "ended"
        faults["unfinished"] += not played_out
    await socket.close()
    return {
        "matches": len(matches),
        "moves_acknowledged": sum(bool(content) for _, _, content in run.heard),
        "moves_sent_again": run.sent_again,
        "lost": len(run.heard - stored),
        **faults,
    }


def in_pairs(kind: type[AnyBot], run: Run, pairs: int) -> list[AnyBot]:
    guests = [kind(run, f"guest{number}") for number in range(pairs)]
    return guests + [kind(run, f"host{n}", guest.name) for n, guest in enumerate(guests)]


async def storm(run: Run, kills: int, pairs: int) -> dict[str, int]:
    bots = in_pairs(Bot, run, pairs)
    await run.server.start()
    run.up.set()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(bot.live()) for bot in bots]
        # A name whose `welcome` was lost would stay taken, and its guest be known by another.
        while not all(bot.token for bot in bots):
            await asyncio.sleep(0.01)
        for _ in track(range(kills), "Killing", console=Console(stderr=True)):
            await run.busy.wait()
            await asyncio.sleep(run.random.uniform(0, LONGEST_LIFE))
            run.up.clear()
            run.server.kill()
            await run.server.start()
            run.busy.clear()
            run.up.set()
        await run.busy.wait()
        await play_out(run, bots)
        for task in tasks:
            task.cancel()
    return {"kills": kills, **await audit(run)}


async def play_out(run: Run, bots: Sequence[Bot]) -> None:
    run.closing = True
    async with await sign_in(run.server.url, "usher") as socket:
        for _ in range(1200):
            creating = any(bot.creating for bot in bots)
            await send(socket, "lobby")
            lobby = await expect(socket, "lobby")
            if not (creating or lobby["open"] or lobby["live"]):
                return
            await asyncio.sleep(0.1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--pairs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(Path(folder))
        try:
            report = asyncio.run(storm(Run(server, options.seed), options.kills, options.pairs))
        finally:
            server.kill()
    print(json.dumps(report))
    return int(any(report[fault] for fault in ("lost", "doubled", "unfinished")))


if __name__ == "__main__":
    sys.exit(main())
