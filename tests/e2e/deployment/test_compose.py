import asyncio
import json
import re
import shlex
import stat
import subprocess

import aiomqtt
import pytest

from support.broker import retained, tap
from support.commands import fetch, refusal, running, wait_for
from support.compose import ROOT
from support.server import RawClient, until

KEY = "-open: $esame 'n' \"#é\""
TOPIC = "playout/matches/forged/snapshot"


async def connect(url, **fields):
    client = await RawClient.open(url)
    await client.hello("alice", **fields)
    return client


def server_login(stack):
    password = (stack.volume("mqtt-password") / "mqtt-password").read_text()
    return {"username": "server", "password": password}


async def test_the_stack_plays_a_match_that_is_watched_over_mqtt(compose):
    stack = compose()
    assert not any(map(stack.is_healthy, stack.services))
    # In the worst order, since Docker restarts containers in any.
    *bots, relay, server, broker = stack.up("bots", "bots", "relay", "server", "broker")
    wait_for(lambda: b'playout_bots{kind="house"} 2' in fetch(f"{stack.url('server')}metrics")[1])
    async with tap(stack.port("broker")) as heard:
        player, spectator = await connect(stack.url("server")), await connect(stack.url("relay"))
        match = (await player.ask("create", game="ten", seats={"a": "mcts:sims=5000", "b": "me"}))[
            "match"
        ]
        await until(lambda: heard.frames(match, "snapshot"))
        await spectator.ask("watch", match=match, since=0)
        with running("watch", match, "--mqtt", stack.url("broker")) as terminal:
            printed = await asyncio.to_thread(terminal.stdout.readline)
            for ply in (1, 3, 5):
                await player.expect("moved", ply=ply - 1)
                await player.ask("move", match=match, ply=ply, move="1")
            await heard.cleared(match)
            printed += await asyncio.to_thread(terminal.stdout.read)
            assert terminal.wait() == 0
        ended = await spectator.expect("ended")
        assert ended["outcome"]["scores"] == {"a": 1, "b": 0}
        assert heard.seqs(match) == list(range(1, ended["seq"] + 1))
        assert heard.frames(match, "events")[-1] == ended
        assert heard.frames(match, "events")[-2]["stats"]["simulations"] > 0
        assert "simulations" in printed
        assert ended["outcome"]["reason"] in printed

        # Each new seat goes to the least busy replica.
        for _ in range(4):
            await player.ask("create", game="ten", seats={"a": "me", "b": "random"})
        while len((lobby := await player.ask("lobby"))["live"]) < 4:
            await asyncio.sleep(0.05)
        assert [bot["playing"] for bot in lobby["bots"]] == [2, 2]

    for process in (*bots, relay, server, broker):
        process.terminate()
        assert await asyncio.to_thread(process.wait, 30) == 0
    logs = "".join(map(stack.log, ("bots", "relay", "server", "broker")))
    assert f"Match {match} of ten ended" in logs
    assert "Traceback" not in logs
    for secret in (server_login(stack)["password"], (stack.volume("house") / "secret").read_text()):
        assert secret not in logs
    assert [path.name for path in stack.volume("house").iterdir()] == ["secret"]


async def test_a_key_is_needed_to_watch_by_any_way(compose):
    stack = compose(PLAYOUT_KEY=KEY)
    stack.up("broker", "server", "relay")
    player = await connect(stack.url("server"), key=KEY)
    match = (await player.ask("create", game="ten", seats={"a": "me", "b": "open"}))["match"]
    async with tap(stack.port("broker"), username="spectator", password=KEY) as heard:
        await until(lambda: heard.frames(match, "snapshot"))
    for login in (
        {},
        {"username": "spectator", "password": "-open"},
        {"username": "server", "password": KEY},
    ):
        with pytest.raises(aiomqtt.MqttCodeError, match="Not authorized"):
            await retained(stack.port("broker"), **login)
    assert "--key" in refusal("watch", "--mqtt", stack.url("broker"))
    with running("watch", match, "--mqtt", stack.url("broker"), f"--key={KEY}") as terminal:
        assert match in await asyncio.to_thread(terminal.stdout.readline)
    with pytest.raises(AssertionError, match="bad_key"):
        await connect(stack.url("relay"))
    await (await connect(stack.url("relay"), key=KEY)).ask("watch", match=match)


@pytest.mark.parametrize("key", ["", KEY])
async def test_only_the_server_may_write(compose, key):
    stack = compose(PLAYOUT_KEY=key)
    stack.up("broker")
    port, reader = stack.port("broker"), {"username": "spectator", "password": key} if key else {}
    async with tap(port, **reader) as heard:
        for login, text in ((reader, "forged"), (server_login(stack), "true")):
            async with aiomqtt.Client("127.0.0.1", port, timeout=60, **login) as client:
                await client.publish(TOPIC, json.dumps(text), qos=1, retain=True)
        await until(lambda: heard)
        await heard.client.publish(TOPIC, b"", qos=1, retain=True)
        await heard.flush()
    assert [each.frame for each in heard] == ["true"]
    assert await retained(port, **reader) == {"forged": "true"}


async def test_the_password_is_made_once_and_a_key_can_be_added(compose):
    stack = compose()
    [broker] = stack.up("broker")
    first = server_login(stack)
    path = stack.volume("mqtt-password") / "mqtt-password"
    assert len(first["password"]) == 64
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    broker.terminate()
    broker.wait()

    stack = compose(PLAYOUT_KEY=KEY)
    stack.up("broker")
    assert server_login(stack) == first
    with pytest.raises(aiomqtt.MqttCodeError, match="Not authorized"):
        await retained(stack.port("broker"))
    stack.kill()

    path.unlink()
    stack.up("broker")
    assert server_login(stack) != first


async def test_a_killed_server_publishes_what_it_owed(compose):
    stack = compose()
    [server] = stack.up("server")
    player = await connect(stack.url("server"))
    match = (await player.ask("create", game="ten", seats={"a": "me", "b": "open"}))["match"]
    await player.ask("abort", match=match)
    server.kill()
    stack.up("broker")
    async with tap(stack.port("broker")) as heard:
        stack.start("server")
        await heard.cleared(match)
    assert heard.seqs(match) == [1, 2]


async def test_settings_reach_the_server(compose):
    stack = compose(
        PLAYOUT_LIMIT="grace_seconds=300 matches=1",
        PLAYOUT_ORIGIN="https://a.example https://b.example",
        PLAYOUT_TRUSTED_PROXY="10.87.65.1 127.0.0.1",
    )
    stack.up("server")
    player = await RawClient.open(stack.url("server"), origin="https://b.example")
    await player.hello("alice")
    match = {"game": "ten", "seats": {"a": "me", "b": "open"}}
    await player.ask("create", **match)
    assert await player.refusal("create", **match) == "too_many_matches"


async def test_the_manuals_backup_and_restore_work(compose):
    def run(marker, **options):
        """The part of the manual's command that runs in the server's container."""
        manual = (ROOT / "docs/how-to/deployment.md").read_text().replace("\\\n", "")
        words = shlex.split(re.search(rf"docker compose .*{marker}.*", manual)[0].partition("<")[0])
        command = stack.command("server", words[words.index("server") + 1 :])
        subprocess.run(**command | {"cwd": data}, check=True, capture_output=True, **options)

    stack = compose()
    data, [server] = stack.volume("data"), stack.up("server")
    player = await connect(stack.url("server"))
    kept = await player.ask("create", game="ten", seats={"a": "me", "b": "me"})
    run("playout backup")
    backup = (data / "backup.sqlite3").read_bytes()
    await player.ask("create", game="ten", seats={"a": "me", "b": "me"})
    server.kill()
    server.wait()
    run("playout restore", input=backup)
    assert stat.S_IMODE((data / "playout.sqlite3").stat().st_mode) == 0o600
    stack.up("server")
    lobby = await (await connect(stack.url("server"))).ask("lobby")
    assert [match["match"] for match in lobby["live"]] == [kept["match"]]
