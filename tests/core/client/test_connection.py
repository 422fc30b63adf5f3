"""The client against scripted servers that misbehave in ways the real one does not."""

import asyncio
import contextlib
import itertools
import json
import time

import pytest
from websockets.asyncio.server import serve

from playout import PlayoutError
from playout.client.connection import FIRST_PAUSE, Connection, DisconnectedError, Lost
from playout.client.tokens import claim_token
from playout.protocol.replies import Ok, Welcome
from playout.protocol.requests import Hello, Ping

HELLO = Hello(protocol=1, name="tester", kind="human")
WELCOME = {"type": "welcome", "player": "p", "name": "tester", "token": "secret", "matches": []}


@contextlib.asynccontextmanager
async def scripted(script):
    """Yields its URL and the hellos that it has had. `script` runs after each welcome."""
    hellos = []

    async def handler(socket):
        hellos.append({**json.loads(await socket.recv()), "at": time.monotonic()})
        await socket.send(json.dumps(WELCOME))
        await script(socket)

    async with serve(handler, "127.0.0.1", 0, ping_interval=None, close_timeout=0.1) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", hellos


async def kinds_of_frames(connection, count):
    return [type(await anext(connection)) for _ in range(count)]


async def test_a_server_that_falls_silent_is_noticed_and_the_token_is_used_again():
    over = asyncio.Event()

    async def fall_silent(socket):
        socket.transport.pause_reading()
        await over.wait()

    async with scripted(fall_silent) as (url, hellos):
        async with Connection(url, HELLO, heartbeat=0.5) as connection:
            assert await kinds_of_frames(connection, 3) == [Welcome, Lost, Welcome]
        over.set()
    assert [hello["token"] for hello in hellos[:2]] == [None, "secret"]


async def test_a_server_that_accepts_and_then_closes_is_tried_ever_more_slowly():
    async def close(socket):
        await socket.close()

    async with scripted(close) as (url, hellos), Connection(url, HELLO) as connection:
        assert await kinds_of_frames(connection, 10) == [Welcome, Lost] * 5
    for doublings, (before, after) in enumerate(itertools.pairwise(hellos)):
        assert after["at"] - before["at"] >= FIRST_PAUSE * 2**doublings * 0.45


async def test_answers_find_their_requests_past_unknown_types_and_fields():
    async def answer_backwards(socket):
        first, second = json.loads(await socket.recv()), json.loads(await socket.recv())
        await socket.send('{"type": "from the future"}')
        await socket.send(
            json.dumps({"type": "error", "id": second["id"], "code": "no", "message": "No."})
        )
        await socket.send(json.dumps({"type": "ok", "id": first["id"], "novelty": 1}))
        await socket.recv()

    async with scripted(answer_backwards) as (url, _), Connection(url, HELLO) as connection:
        requests = [connection.request(Ping(), Ok) for _ in range(2)]
        ok, refusal = await asyncio.gather(*requests, return_exceptions=True)
        assert isinstance(ok, Ok)
        assert refusal.code == "no"
        with pytest.raises(DisconnectedError):
            await connection.request(Ping(), Ok)


async def test_a_replaced_bot_does_not_fight_for_its_place():
    async def replace(socket):
        await socket.close(4000)

    async with scripted(replace) as (url, _), Connection(url, HELLO) as connection:
        with pytest.raises(PlayoutError, match="Another program"):
            await kinds_of_frames(connection, 3)


async def test_no_server_is_one_sentence(unused_tcp_port):
    with pytest.raises(DisconnectedError, match="connection refused"):
        await Connection(f"127.0.0.1:{unused_tcp_port}", HELLO).__aenter__()


def test_tokens_are_private_and_kept_for_each_server_and_running_program(tmp_path):
    with claim_token(tmp_path, "one", "tester") as tokens:
        tokens.write("secret")
        with claim_token(tmp_path, "one", "tester") as at_the_same_time:
            assert at_the_same_time.read() is None
    with (
        claim_token(tmp_path, "one", "tester") as later,
        claim_token(tmp_path, "two", "tester") as other,
    ):
        assert (later.read(), other.read()) == ("secret", None)
    assert [path.stat().st_mode & 0o077 for path in tmp_path.glob("*.token")] == [0]
