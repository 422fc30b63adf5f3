"""What the server's benchmarks share: a real `playout serve`, and clients of raw sockets."""

import asyncio
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from playout.client.address import socket_url
from playout.client.connection import PASSING_REFUSALS
from playout.folders import DataFolder

Frame = dict[str, Any]


class ServerProcess:
    def __init__(
        self, folder: Path, environment: dict[str, str] | None = None, flags: Sequence[str] = ()
    ) -> None:
        folder.mkdir(exist_ok=True)
        self._flags = flags
        self._environment = environment
        self.data = DataFolder(folder)
        self.url = ""
        self.process: psutil.Popen | None = None

    async def start(self) -> psutil.Popen:
        self.data.address.unlink(missing_ok=True)
        command = [sys.executable, "-P", "-m", "playout_clients", "serve", "--port", "0"]
        log = self.data.path / "log.txt"
        with log.open("a") as output:
            process = self.process = psutil.Popen(
                [*command, "--data", str(self.data.path), *self._flags],
                stdout=output,
                stderr=subprocess.STDOUT,
                env=self._environment,
            )
        while not self.data.address.exists():
            if process.poll() is not None:
                raise RuntimeError(f"The server did not start: {log.read_text()[-2000:]}")
            await asyncio.sleep(0.02)
        self.url = socket_url(self.data.address.read_text())
        return process

    def kill(self) -> None:
        if self.process and self.process.poll() is None:
            self.process.kill()
            self.process.wait()


def cpu_seconds(process: psutil.Process) -> float:
    """User and system time of all its threads."""
    return float(sum(process.cpu_times()[:2]))


async def dial(url: str) -> ClientConnection:
    return await connect(url, proxy=None, compression=None, ping_interval=None, open_timeout=60)


async def send(socket: ClientConnection, kind: str, /, **fields: object) -> None:
    await socket.send(json.dumps({"type": kind, **fields}))


async def expect(socket: ClientConnection, kind: str) -> Frame:
    """Skips frames up to the next one of this type."""
    while True:
        frame: Frame = json.loads(await socket.recv())
        if frame["type"] == kind:
            return frame
        if frame["type"] == "error":
            raise refusal(frame)


def refusal(error: Frame) -> Exception:
    """One that may pass is an `OSError`, as a lost connection is."""
    kind = ConnectionError if error["code"] in PASSING_REFUSALS else RuntimeError
    return kind(f"The server refused: {error}")


async def sign_in(url: str, name: str) -> ClientConnection:
    socket = await dial(url)
    await send(socket, "hello", protocol=1, name=name, kind="human")
    await expect(socket, "welcome")
    return socket
