"""A real server inside the test's event loop, and a client of nothing but websockets and json.

async with serving(tmp_path, grace_seconds=0.2) as site:
    alice = await site.connect("alice")
    match = await alice.ask("create", game="ten", seats={"a": "me", "b": "open"})
"""

import asyncio
import contextlib
import dataclasses
import itertools
import json

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from playout.client.address import socket_url
from playout.folders import DataFolder
from playout_server import Limits, Server, Settings
from support.dice import Dice

PATIENCE = 60
STATS = {"simulations": 10, "value": 0.75, "pv": ["1"], "candidates": [{"move": "1", "visits": 9}]}


class RawClient:
    """Frames that have arrived and were not asked for yet wait in `inbox`."""

    def __init__(self, socket):
        self.socket = socket
        self.inbox = []
        self._ids = itertools.count(1)

    @classmethod
    async def open(cls, url, **options):
        options = {"proxy": None, "max_size": None, "max_queue": None, **options}
        return cls(await connect(socket_url(url), **options))

    async def hello(self, name, kind="human", **fields):
        self.welcome = await self.ask("hello", protocol=1, name=name, kind=kind, **fields)
        return self.welcome

    @property
    def token(self):
        return self.welcome["token"]

    async def send(self, kind, /, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def expect(self, kind=None, /, **fields):
        """Takes the first frame of this type with these fields, waiting for it if need be."""
        wanted = {**fields, "type": kind} if kind else fields
        async with asyncio.timeout(PATIENCE):
            index = 0
            while True:
                if index == len(self.inbox):
                    self.inbox.append(json.loads(await self.socket.recv()))
                if all(self.inbox[index].get(key) == value for key, value in wanted.items()):
                    return self.inbox.pop(index)
                index += 1

    async def request(self, kind, /, **fields):
        """The answer, which may be an error."""
        request_id = f"raw-{next(self._ids)}"
        await self.send(kind, id=request_id, **fields)
        return await self.expect(id=request_id)

    async def ask(self, kind, /, **fields):
        answer = await self.request(kind, **fields)
        assert answer["type"] != "error", answer
        return answer

    async def refusal(self, kind, /, **fields):
        """The code of the error that a request gets."""
        answer = await self.request(kind, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    async def drain(self, kind=None):
        """Takes all that the server has sent so far, and returns the frames of one type."""
        await self.ask("ping")
        frames, self.inbox = self.inbox, []
        return [frame for frame in frames if kind in (None, frame["type"])]

    async def close_code(self):
        async with asyncio.timeout(PATIENCE):
            await self.socket.wait_closed()
        return self.socket.close_code

    async def close(self):
        await self.socket.close()


class Site:
    """A server on a data folder, and the clients that a test has connected to it."""

    def __init__(self, settings):
        self.settings = settings
        self.server = None
        self._clients = []

    async def start(self):
        self.server = await Server(self.settings).__aenter__()
        self.url = self.server.url

    async def stop(self):
        server, self.server = self.server, None
        for client in self._clients:
            client.socket.transport.abort()
        if server:
            await server.__aexit__()

    async def restart(self):
        await self.stop()
        await self.start()

    async def open(self, **options):
        self._clients.append(client := await RawClient.open(self.url, **options))
        return client

    async def connect(self, name, kind="human", **fields):
        client = await self.open()
        await client.hello(name, kind, **fields)
        return client

    async def greet(self, name="Guest", kind="human", **fields):
        """A client whose `welcome` may be an error."""
        client = await self.open()
        client.welcome = await client.request("hello", protocol=1, name=name, kind=kind, **fields)
        return client

    async def reconnect(self, client, kind="human", **fields):
        return await self.connect(client.welcome["name"], kind, token=client.token, **fields)

    @property
    def secret(self):
        return self.settings.data.house_secret.read_text()

    async def house_bot(self, **fields):
        return await self.connect("house", "bot", secret=self.secret, **fields)

    async def operator(self, name="operator", kind="human", **fields):
        return await self.connect(name, kind, operator_secret=self.secret, **fields)

    async def pair(self, game="ten", kinds=("human", "human"), **fields):
        """Two new players in a live match: the first to move, the second, and the match's id."""
        first, second = await self.connect("alice", kinds[0]), await self.connect("bob", kinds[1])
        seats = dict(zip(self.server.state.games.find(game).seats, ("me", "open"), strict=True))
        match = (await first.ask("create", game=game, seats=seats, **fields))["match"]
        await second.ask("join", match=match)
        await first.expect("snapshot", status="live")
        return first, second, match


class HeldDisk:
    """Holds a commit until the test lets it through, or fails it."""

    def __init__(self, store):
        self.reached, self.verdict = asyncio.Event(), asyncio.get_running_loop().create_future()
        real = store.append

        async def append(changes, seen):
            del store.append
            self.reached.set()
            await self.verdict
            return await real(changes, seen)

        store.append = append


@contextlib.asynccontextmanager
async def serving(folder, **options):
    """Options are fields of `Settings` or of `Limits`."""
    names = {field.name for field in dataclasses.fields(Settings)}
    limits = Limits(**{name: options.pop(name) for name in options.keys() - names})
    options = {"port": 0, "games": [Dice], "limits": limits, **options}
    site = Site(Settings(DataFolder(folder), **options))
    await site.start()
    try:
        yield site
    finally:
        await site.stop()


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


async def play(match, players, moves, first_ply=0, **fields):
    """Two players take turns. Returns the last `moved`."""
    for ply, move in enumerate(moves, first_ply):
        moved = await players[ply % 2].ask("move", match=match, ply=ply, move=move, **fields)
    return moved


async def answer_when(client, condition, kind, /, **fields):
    """Asks until the answer meets the condition."""
    async with asyncio.timeout(PATIENCE):
        while not condition(answer := await client.ask(kind, **fields)):
            await asyncio.sleep(0.02)
    return answer


async def play_ten(client, choose=lambda position: "1"):
    """Takes every seat of add-to-ten that it is offered, and plays until its socket closes."""
    seats = {}
    with contextlib.suppress(ConnectionClosed):
        for match in client.welcome["matches"]:
            await client.send("watch", match=match)
        while True:
            frame = client.inbox.pop(0) if client.inbox else json.loads(await client.socket.recv())
            match = frame.get("match")
            if frame["type"] == "offer":
                await client.send("join", match=match, seat=frame["seat"])
            elif frame["type"] == "snapshot":
                held = {seat: who["player"] for seat, who in frame["seats"].items() if who}
                own = {seat for seat in held if held[seat] == client.welcome["player"]}
                seats[match] = own if frame["status"] == "live" else ()
            if frame["type"] in ("snapshot", "moved") and frame["turn"] in seats.get(match, ()):
                ply = frame["ply"] + 1 if "ply" in frame else len(frame["moves"])
                move = choose(frame["position"])
                move = move if move in frame["legal"] else frame["legal"][0]
                await client.send("move", match=match, ply=ply, move=move)
