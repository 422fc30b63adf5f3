"""Starts the broker late, then kills it at random moments while matches are played.

Every match must finish. A reader on the broker counts the events that it missed, which can happen
only if it is over three seconds behind when the broker dies.

    python benchmarks/broker_outages.py [--late 70] [--kills 200]
"""

import argparse
import asyncio
import contextlib
import json
import random
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from outside_servers import mosquitto
from rich.progress import track

from playout.client.connection import Connection
from playout.mqtt.broker import Broker
from playout.mqtt.connection import BrokerConnection, BrokerError, pause_after
from playout.mqtt.topics import ANY, EVENTS, Publication, ServerStatus, match_topic, read_packet
from playout.protocol.replies import Moved, Snapshot
from playout.protocol.requests import Create, Hello, Move

TABLES = 4
MOVE_SECONDS = 0.05
MOVES = "22222"
EVENTS_PER_MATCH = len(MOVES) + 2
PATIENCE_SECONDS = 60

Heard = Counter[tuple[str, int]]


@contextlib.contextmanager
def server(folder: Path, broker: Broker) -> Iterator[str]:
    flags = ["--port=0", f"--data={folder}", f"--mqtt={broker}"]
    command = [sys.executable, "-m", "playout_clients", "serve", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        try:
            yield process.stdout.readline().decode().split()[-1]
        finally:
            process.terminate()


async def play(url: str, played: list[str], done: asyncio.Event) -> None:
    async with Connection(url, Hello(protocol=1, name="load", kind="human")) as player:
        while not done.is_set():
            create = Create(game="ten", seats={"a": "me", "b": "me"})
            match = (await player.request(create, Snapshot)).match
            for ply, move in enumerate(MOVES):
                await asyncio.sleep(MOVE_SECONDS)
                await player.request(Move(match=match, ply=ply, move=move), Moved)
            while getattr(await anext(player), "type", None) != "ended":
                pass
            played.append(match)


async def read(broker: Broker, heard: Heard) -> None:
    def note(event: Publication | ServerStatus) -> None:
        assert isinstance(event, Publication)
        heard[event.match, json.loads(event.payload)["seq"]] += 1

    while True:
        try:
            async with BrokerConnection(broker, read_packet, note) as connection:
                await connection.subscribe(match_topic(ANY, EVENTS), qos=1)
                await connection.wait_for(asyncio.Event())
        except BrokerError as failure:
            await pause_after(failure)


async def hear(heard: Heard, count: int) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(heard) < count and time.monotonic() < deadline:
        await asyncio.sleep(0.01)


async def run(folder: Path, late: float, kills: int) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        broker = Broker(*probe.getsockname())
    played: list[str] = []
    heard, done, dice = Heard(), asyncio.Event(), random.Random(1)
    reader = asyncio.create_task(read(broker, heard))
    with server(folder, broker) as url:
        players = asyncio.gather(*(play(url, played, done) for _ in range(TABLES)))
        await asyncio.sleep(late)
        print(f"{len(played):,} matches were played in the {late:g} s before the broker started.")
        for _ in track(range(kills), "Killing the broker"):
            with mosquitto(folder, broker.port):
                await hear(heard, len(heard) + 1)
                await asyncio.sleep(dice.uniform(0, 1))
        with mosquitto(folder, broker.port):
            done.set()
            await players
            await hear(heard, EVENTS_PER_MATCH * len(played))
    reader.cancel()
    owed = {(match, seq + 1) for match in played for seq in range(EVENTS_PER_MATCH)}
    missed, repeated = len(owed - heard.keys()), heard.total() - len(heard)
    print(f"{kills} kills, {len(played):,} matches finished, {len(owed):,} events.")
    print(f"The reader missed {missed:,} of them, and got {repeated:,} repeats.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--late", type=float, default=70, help="seconds before the broker starts")
    parser.add_argument("--kills", type=int, default=200)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder), flags.late, flags.kills))


if __name__ == "__main__":
    main()
