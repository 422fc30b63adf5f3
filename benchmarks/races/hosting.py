"""A real `playout up`, and a match on it."""

import asyncio
import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from typing import Any

import psutil
from server_harness import Frame, expect, send, sign_in

from playout.client.address import socket_url

PLAYOUT = [sys.executable, "-m", "playout_clients"]


@contextlib.contextmanager
def playout_up(**environment: str) -> Iterator[tuple[psutil.Popen, str]]:
    """The process, and its address as soon as it prints one."""
    with tempfile.TemporaryDirectory() as data:
        command = [*PLAYOUT, "up", "--port=0", "--no-browser", f"--data={data}"]
        output: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with psutil.Popen(command, env=os.environ | environment, text=True, **output) as process:
            try:
                if not (address := re.search(r"http://\S+", process.stdout.readline())):
                    raise RuntimeError("`playout up` did not start.")
                yield process, address[0]
            finally:
                process.terminate()


def answers(url: str) -> bool:
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as answer:
            return bool(answer.read())
    except urllib.error.HTTPError:
        return False


def wait_until_ready(url: str) -> None:
    while not answers(f"{url}healthz"):
        time.sleep(0.05)


async def first_move(url: str, game: str, seats: dict[str, str], spectators: int = 0) -> Frame:
    """The first `moved` of a new match, which every spectator has then heard. `me` resigns."""
    names = ["player", *["spectator"] * spectators]
    player, *others = sockets = [await sign_in(socket_url(url), name) for name in names]
    await send(player, "create", game=game, seats=seats)
    match = (await expect(player, "snapshot"))["match"]
    for other in others:
        await send(other, "watch", match=match)
    await asyncio.gather(*(expect(other, "thinking") for other in others))
    moved, *_ = await asyncio.gather(*(expect(socket, "moved") for socket in sockets))
    await send(player, "resign", match=match)
    await expect(player, "ended")
    await asyncio.gather(*(socket.close() for socket in sockets))
    return moved
