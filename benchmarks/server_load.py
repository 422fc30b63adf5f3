"""Moves per server CPU-second: Playout with every move on disk, boardgame.io in memory.

    (cd benchmarks/boardgame_io && npm ci)
    python benchmarks/server_load.py [--matches 100] [--waves 5] [--rounds 7]

The same driver plays both, over loopback. In a wave, each of `--matches` pairs of connections
sets up a match of add-to-ten and plays its ten moves, each only once both players have heard of
the last. CPU time covers all threads of the server, and is given for the moves alone and for
whole matches. Exits with 1 on a missed target.
"""

import argparse
import asyncio
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import psutil
import uvloop
from rich.console import Console
from rich.progress import track
from server_harness import ServerProcess, cpu_seconds, dial, expect, send, sign_in
from websockets.asyncio.client import ClientConnection

TARGET = 3
PLIES = 10
PEER = Path(__file__).parent / "boardgame_io"


class Pair(Protocol):
    async def set_up(self) -> None: ...

    async def play(self) -> None: ...


class PlayoutPair:
    def __init__(self, sockets: list[ClientConnection], **terms: object) -> None:
        self.sockets = sockets
        self.terms = terms

    async def set_up(self) -> None:
        first, second = self.sockets
        await send(first, "create", game="ten", seats={"a": "me", "b": "open"}, **self.terms)
        self.match = (await expect(first, "snapshot"))["match"]
        await send(second, "join", match=self.match, seat="b")
        for socket in self.sockets:
            await expect(socket, "snapshot")

    async def play(self) -> None:
        for ply in range(PLIES):
            await send(self.sockets[ply % 2], "move", match=self.match, ply=ply, move="1")
            for socket in self.sockets:
                await expect(socket, "moved")
        for socket in self.sockets:
            await expect(socket, "ended")


class PeerPair:
    """Speaks Socket.IO as boardgame.io's own client does."""

    numbers = itertools.count()

    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets

    @staticmethod
    async def dial(port: int) -> ClientConnection:
        socket = await dial(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
        await socket.recv()
        await socket.send("40/ten,")
        await socket.recv()
        return socket

    @staticmethod
    async def expect(socket: ClientConnection, event: str) -> str:
        while not (text := str(await socket.recv())).startswith(f'42/ten,["{event}"'):
            if text == "2":
                await socket.send("3")
        return text

    async def set_up(self) -> None:
        self.match = f"match{next(self.numbers)}"
        for seat, socket in enumerate(self.sockets):
            await socket.send("42/ten," + json.dumps(["sync", self.match, str(seat), None, 2]))
            await self.expect(socket, "sync")

    async def play(self) -> None:
        for ply in range(PLIES):
            seat = str(ply % 2)
            move = {"type": "MAKE_MOVE", "payload": {"type": "add", "args": [1], "playerID": seat}}
            update = json.dumps(["update", move, ply, self.match, seat])
            await self.sockets[ply % 2].send(f"42/ten,{update}")
            for socket in self.sockets:
                last = await self.expect(socket, "update")
        if '"winner":"1"' not in last:
            raise RuntimeError("boardgame.io did not finish the match.")


async def measure(server: psutil.Process, pairs: Sequence[Pair], waves: int) -> tuple[float, float]:
    """Moves per CPU-second, without and with setting the matches up."""
    playing, began = 0.0, cpu_seconds(server)
    for _ in range(waves):
        await asyncio.gather(*(pair.set_up() for pair in pairs))
        playing -= cpu_seconds(server)
        await asyncio.gather(*(pair.play() for pair in pairs))
        playing += cpu_seconds(server)
    moves = PLIES * len(pairs) * waves
    return moves / playing, moves / (cpu_seconds(server) - began)


async def race(ours: ServerProcess, peer: psutil.Popen, options: argparse.Namespace) -> bool:
    process, port, count = await ours.start(), int(peer.stdout.readline()), options.matches
    our_pairs = [PlayoutPair([await sign_in(ours.url, n) for n in "ab"]) for _ in range(count)]
    peer_pairs = [PeerPair([await PeerPair.dial(port) for _ in "ab"]) for _ in range(count)]
    rounds = []
    # The first round warms both up, V8's compiler above all.
    for _ in track(range(options.rounds + 1), "Playing", console=Console(stderr=True)):
        ours_now = await measure(process, our_pairs, options.waves)
        rounds.append((ours_now, await measure(peer, peer_pairs, options.waves)))
    met = True
    for column, title in enumerate(["moves alone", "whole matches"]):
        rates = [[sides[side][column] for sides in rounds[1:]] for side in (0, 1)]
        # Round by round, since a shared machine's speed drifts.
        ratio = statistics.median(mine / theirs for mine, theirs in zip(*rates, strict=True))
        shown = [f"{statistics.median(r):,.0f} ({min(r):,.0f} to {max(r):,.0f})" for r in rates]
        print(f"{title}: Playout {shown[0]}, boardgame.io {shown[1]}: {ratio:.1f} times")
        met &= ratio >= TARGET
    return met


def load_parser(about: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about.splitlines()[0])
    parser.add_argument("--matches", type=int, default=100, help="matches at once")
    parser.add_argument("--waves", type=int, default=5, help="waves in a round")
    parser.add_argument("--rounds", type=int, default=7)
    return parser


def main() -> int:
    parser = load_parser(__doc__)
    options = parser.parse_args()
    if not (PEER / "node_modules").is_dir():
        parser.error(f"run `npm ci` in {PEER} first")
    environment = {**os.environ, "NODE_ENV": "production"}
    peer = psutil.Popen(["node", "server.cjs"], cwd=PEER, env=environment, stdout=subprocess.PIPE)
    with tempfile.TemporaryDirectory() as folder:
        ours = ServerProcess(Path(folder))
        try:
            return 0 if uvloop.run(race(ours, peer, options)) else 1
        finally:
            ours.kill()
            peer.kill()


if __name__ == "__main__":
    sys.exit(main())
