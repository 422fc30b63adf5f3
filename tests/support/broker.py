"""A real Mosquitto on loopback, and a reader of nothing but aiomqtt and json."""

import asyncio
import contextlib
import getpass
import json
import socket
import subprocess
from typing import NamedTuple

import aiomqtt
from outside_servers import free_port

from support.programs import require
from support.server import until


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def make_certificate(folder, name, host="IP:127.0.0.1"):
    """A self-signed certificate, which is its own authority, and its key."""
    certificate, key = folder / f"{name}.pem", folder / f"{name}.key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    details = ["-subj", f"/CN={name}", "-addext", f"subjectAltName={host}"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run(
        [require("openssl"), *request.split(), *details, *files], check=True, capture_output=True
    )
    return certificate, key


class Mosquitto:
    """Not started until a test says so. It keeps its port across restarts."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.settings = {"allow_anonymous": "true", "max_queued_messages": 0}
        self.process = None
        folder.mkdir()

    def require_login(self, user, password):
        users = self.folder / "users"
        subprocess.run([require("mosquitto_passwd"), "-c", "-b", users, user, password], check=True)
        self.settings |= {"allow_anonymous": "false", "password_file": users}

    async def start(self):
        settings = {
            "user": getpass.getuser(),
            "listener": f"{self.port} 127.0.0.1",
            **self.settings,
        }
        path = self.folder / "mosquitto.conf"
        path.write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
        self._launch(path)
        await until(lambda: is_listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None, (self.folder / "log").read_text()
        return self

    def _launch(self, path):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen([require("mosquitto"), "-c", path], stderr=log)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait()


class Heard(NamedTuple):
    match: str
    channel: str
    frame: dict | None
    qos: int
    retained: bool


class Tap(list):
    """All that a subscriber has heard."""

    def frames(self, match, channel):
        return [each.frame for each in self if (each.match, each.channel) == (match, channel)]

    def seqs(self, match):
        return [frame["seq"] for frame in self.frames(match, "events")]

    async def cleared(self, match):
        await until(lambda: None in self.frames(match, "snapshot"))

    async def flush(self):
        """Returns once all that the broker has sent so far has arrived."""
        await self.client.unsubscribe("playout/nothing")
        await until(lambda: not len(self.client.messages))
        await asyncio.sleep(0.05)


@contextlib.asynccontextmanager
async def tap(port, **options):
    heard = Tap()

    async def listen():
        with contextlib.suppress(aiomqtt.MqttError):
            async for message in heard.client.messages:
                match, channel = message.topic.value.removeprefix("playout/matches/").split("/")
                frame = json.loads(message.payload or "null")
                heard.append(Heard(match, channel, frame, message.qos, message.retain))

    async with aiomqtt.Client("127.0.0.1", port, timeout=60, **options) as heard.client:
        await heard.client.subscribe("playout/matches/#", qos=2)
        listening = asyncio.create_task(listen())
        try:
            yield heard
        finally:
            listening.cancel()


async def retained(port, **options):
    """What a newcomer is given at once: match → snapshot."""
    async with tap(port, **options) as heard:
        await heard.flush()
    return {each.match: each.frame for each in heard if each.retained}


async def play(first, second, match, moves, ply=0, **fields):
    """Two clients take turns."""
    for number, move in enumerate(moves, ply):
        await (first, second)[number % 2].ask("move", match=match, ply=number, move=move, **fields)
