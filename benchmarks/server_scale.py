"""The server under many connections, many spectators and a long history.

    python benchmarks/server_scale.py [connections] [spectators] [history]

Each part starts a fresh server, on loopback. Exits with 1 on a missed target.
"""

import argparse
import asyncio
import json
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import psutil
import uvloop
from rich.console import Console
from rich.progress import track
from server_harness import Frame, ServerProcess, cpu_seconds, expect, send, sign_in
from websockets.asyncio.client import ClientConnection

CONNECTIONS, MOST_BYTES_EACH = 10_000, 40_000
SPECTATORS, MOVES, THOUGHTS_PER_MOVE = 1000, 100, 3
MATCHES, FLAT = 100_000, 1.05
AT_ONCE = 100
ALONE: Frame = {"game": "ten", "seats": {"a": "me", "b": "me"}}
STATS = {
    "simulations": 100_000,
    "pv": ["e2e4"] * 10,
    "candidates": [{"move": "e2e4", "visits": 5000, "value": 0.5123, "prior": 0.0512}] * 20,
}
console = Console(stderr=True)


async def audience(url: str, match: str, size: int) -> list[ClientConnection]:
    async def spectator() -> ClientConnection:
        socket = await sign_in(url, "spectator")
        await send(socket, "watch", match=match)
        await expect(socket, "snapshot")
        return socket

    sockets = []
    for _ in track(range(size // AT_ONCE), "Connecting", console=console):
        sockets += await asyncio.gather(*(spectator() for _ in range(AT_ONCE)))
    return sockets


async def connections(url: str, server: psutil.Process) -> bool:
    """Each is a player of its own, and watches a match."""
    host = await sign_in(url, "host")
    await send(host, "create", **ALONE)
    match = (await expect(host, "snapshot"))["match"]
    before = server.memory_info().rss
    sockets = await audience(url, match, CONNECTIONS)
    await send(host, "move", match=match, ply=0, move="1")
    for socket in sockets:
        await expect(socket, "moved")
    each = (server.memory_info().rss - before) / CONNECTIONS
    print(f"{CONNECTIONS:,} connections: {each / 1000:.1f} KB of resident memory each")
    return bool(each <= MOST_BYTES_EACH)


async def spectators(url: str, server: psutil.Process) -> bool:
    """Ten frames a second, of which every fourth is a move. One process plays all spectators."""
    host = await sign_in(url, "host")
    await send(host, "create", game="chess", seats={"white": "me", "black": "me"})
    frame = await expect(host, "snapshot")
    match, sent, acknowledged, seen = frame["match"], [0.0], [], []

    async def listen(socket: ClientConnection) -> None:
        for ply in range(MOVES):
            while not (await socket.recv(decode=False)).startswith(b'{"type":"moved"'):
                pass
            seen.append(time.perf_counter() - sent[ply])

    listening = asyncio.gather(*map(listen, await audience(url, match, SPECTATORS)))
    sent.clear()
    began, cpu = time.perf_counter(), cpu_seconds(server)
    for ply in track(range(MOVES), "Streaming", console=console):
        for _ in range(THOUGHTS_PER_MOVE):
            await send(host, "thinking", match=match, ply=ply, stats=STATS)
            await asyncio.sleep(0.1)
        sent.append(time.perf_counter())
        move = frame["legal"][ply * 7 % len(frame["legal"])]
        await send(host, "move", match=match, ply=ply, move=move, stats=STATS)
        frame = await expect(host, "moved")
        acknowledged.append(time.perf_counter() - sent[ply])
        await asyncio.sleep(0.1)
    await listening
    load = (cpu_seconds(server) - cpu) / (time.perf_counter() - began)
    print(f"{SPECTATORS:,} spectators, {len(json.dumps(STATS)):,} bytes of stats: {load:.0%} CPU")
    for title, times in [("its sender", acknowledged), ("a spectator", seen)]:
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        print(
            f"  a move reaches {title}: median {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f}"
        )
    return True


async def history(url: str, server: psutil.Process) -> bool:
    """Matches of two moves, a hundred at a time on each of several connections."""

    async def batch(socket: ClientConnection) -> None:
        for _ in range(AT_ONCE):
            await send(socket, "create", position="7 a", **ALONE)
        for match in [(await expect(socket, "snapshot"))["match"] for _ in range(AT_ONCE)]:
            await send(socket, "move", match=match, ply=0, move="1")
            await send(socket, "move", match=match, ply=1, move="2")
        for _ in range(AT_ONCE):
            await expect(socket, "ended")

    sockets, resident = [await sign_in(url, "host") for _ in range(10)], {}
    step = AT_ONCE * len(sockets)
    for done in track(range(step, MATCHES + 1, step), "Playing", console=console):
        await asyncio.gather(*map(batch, sockets))
        resident[done] = server.memory_info().rss / 1e6
    early, late = resident[MATCHES // 10], resident[MATCHES]
    print(f"{MATCHES // 10:,} finished matches: {early:.1f} MB; {MATCHES:,}: {late:.1f} MB")
    return bool(late <= FLAT * early)


Part = Callable[[str, psutil.Process], Awaitable[bool]]
PARTS: dict[str, Part] = {"connections": connections, "spectators": spectators, "history": history}


async def run(part: Part) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(Path(folder))
        try:
            process = await server.start()
            return await part(server.url, process)
        finally:
            server.kill()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    names = parser.parse_args().parts
    if not PARTS.keys() >= set(names):
        parser.error(f"choose from {', '.join(PARTS)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(2 * CONNECTIONS, most_files), most_files))
    return sum(not uvloop.run(run(PARTS[name])) for name in names) and 1


if __name__ == "__main__":
    sys.exit(main())
