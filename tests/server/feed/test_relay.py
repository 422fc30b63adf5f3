import asyncio
import dataclasses
import json
import signal
import socket
from time import time
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from playout import PlayoutError
from playout.folders import DataFolder
from playout.mqtt.topics import Publication, ServerStatus
from playout_server.store.sqlite.backup import back_up, restore
from support.broker import play, retained, tap
from support.commands import fetch, hosting, wait_for
from support.server import serving, until

STATS = {"simulations": 4321, "nodes": 7, "depth": 2, "elapsed_ms": 3, "value": 0.5}


async def test_a_spectator_gets_the_servers_own_frames(bridged, start_relay):
    relay = await start_relay()
    first, second, match = await bridged.pair(kinds=("bot", "bot"))
    direct, relayed = await bridged.connect("carol"), await relay.spectator()
    assert relayed.welcome["read_only"]
    for client in (direct, relayed):
        await client.ask("watch", match=match, since=0)
    await first.send("thinking", match=match, ply=0, stats=STATS)
    await play(first, second, match, "22222", stats=STATS)
    assert await relayed.expect("ended") == await direct.expect("ended")
    assert relayed.inbox == direct.inbox
    assert [frame["type"] for frame in relayed.inbox[:4]] == ["snapshot"] * 2 + [
        "thinking",
        "moved",
    ]
    for client in (direct, relayed):
        client.last = {**await client.ask("watch", match=match), "id": None}
    assert relayed.last == direct.last


async def test_since_reaches_back_as_far_as_the_relay_has_heard(bridged, start_relay):
    first, second, match = await bridged.pair(clock={"initial": 600})
    await play(first, second, match, "11")
    await until(lambda: not bridged.server.bridge.outbox.behind)
    relay = await start_relay()
    spectator = await relay.spectator()
    joined = (await spectator.ask("watch", match=match))["seq"]
    await play(first, second, match, "11", ply=2)
    moved = await spectator.expect("moved", seq=6)
    await spectator.drain()
    for since, expected in [(0, range(joined, 7)), (5, [6]), (6, [])]:
        assert (await spectator.ask("watch", match=match, since=since))["last"] == 6
        assert [frame["seq"] for frame in await spectator.drain()] == list(expected)
    assert await spectator.refusal("watch", match=match, since=7) == "bad_since"
    await asyncio.sleep(0.02)
    clocks = (await spectator.ask("watch", match=match))["clocks"]
    assert clocks["a"] < moved["clocks"]["a"]
    assert clocks["b"] == moved["clocks"]["b"]


async def test_lobby_and_unwatch(bridged, start_relay):
    spectator = await (await start_relay()).spectator()
    assert (await spectator.ask("lobby", follow=True))["live"] == []
    assert "ten" in [each["game"] for each in (await spectator.ask("games"))["games"]]
    first, second, match = await bridged.pair()
    while not (lobby := await spectator.expect("lobby"))["live"]:
        pass
    assert lobby["live"] == (await first.ask("lobby"))["live"]
    await spectator.ask("watch", match=match)
    await spectator.ask("unwatch", match=match)
    await play(first, second, match, "22222")
    while not (lobby := await spectator.expect("lobby"))["finished"]:
        pass
    assert lobby["finished"] == (await first.ask("lobby"))["finished"]
    assert await spectator.drain("moved") == []


async def test_all_but_watching_is_refused(bridged, start_relay, monkeypatch):
    monkeypatch.setattr("playout.mqtt.subscriber.ARRIVAL_SECONDS", 0.1)
    relay = await start_relay()
    first, _, match = await bridged.pair()
    _, _, unlisted = await bridged.pair(unlisted=True)
    client = await relay.spectator(greet=False)
    assert await client.refusal("ping") == "hello_first"
    assert (await client.hello("alice", token=first.token))["token"] == first.token
    for kind, fields in {
        "move": {"match": match, "ply": 0, "move": "1"},
        "create": {"game": "ten", "seats": {"a": "me", "b": "open"}},
        "resign": {"match": match},
        "join": {"match": match},
        "history": {},
    }.items():
        assert await client.refusal(kind, **fields) == "read_only"
    assert await client.refusal("watch", match=unlisted) == "unknown_match"
    assert await client.refusal("watch", match="#") == "unknown_match"
    assert await client.refusal("watch") == "bad_message"
    assert await client.refusal("dance") == "unknown_type"
    await client.socket.send("{")
    await client.expect("error", code="bad_json")
    assert (await first.ask("watch", match=match))["moves"] == []


async def test_the_servers_limits_hold(bridged, start_relay):
    relay = await start_relay(watches=1, message_bytes=500, connections=2)
    matches = [(await bridged.pair())[2] for _ in range(2)]
    client, hasty = await relay.spectator(), await relay.spectator()
    await (await relay.spectator(greet=False)).expect("error", code="too_many_connections")
    await client.ask("watch", match=matches[0])
    assert await client.refusal("watch", match=matches[1]) == "too_many_watches"
    await hasty.send("ping", extra="x" * 500)
    await hasty.expect("error", code="too_large")
    with pytest.raises(InvalidStatus):
        await relay.spectator(origin="https://elsewhere.example")
    hasty = await (await start_relay(messages_per_second=5)).spectator()
    for _ in range(30):
        await hasty.send("ping")
    await hasty.expect("error", code="rate_limited")


async def test_a_key_guards_the_relay_and_opens_the_broker(broker, start_relay):
    broker.require_login("spectator", "sesame")
    await broker.start()
    relay = await start_relay(key="sesame")
    await relay.spectator()
    for key in (None, "barley"):
        client = await relay.spectator(greet=False)
        assert (
            await client.refusal("hello", protocol=1, name="x", kind="human", key=key) == "bad_key"
        )
        await client.socket.wait_closed()


@pytest.mark.parametrize("key", [None, "barley"])
async def test_a_relay_is_no_way_round_the_servers_key(broker, start, start_relay, key):
    await broker.start()
    early = await start_relay(key=key)
    spectator = await early.spectator()
    site = await start(mqtt=broker.url, key="sesame")
    alice = await site.connect("alice", key="sesame")
    match = (await alice.ask("create", game="ten", seats={"a": "me", "b": "me"}))["match"]
    await (await (await start_relay(key="sesame")).spectator()).ask("watch", match=match)
    await until(lambda: "--key" in str(early.subscriber.failure))
    assert (await spectator.ask("lobby"))["live"] == []
    with pytest.raises(AssertionError, match="bad_key"):
        await early.spectator()
    for _ in ("while the server runs", "and after it has gone"):
        with pytest.raises(PlayoutError, match="key; give that as --key"):
            await start_relay(key=key)
        await site.stop()


async def test_a_key_that_was_taken_off_keeps_no_relay_out(broker, start, start_relay):
    await broker.start()
    site = await start(mqtt=broker.url, key="sesame")
    await until(lambda: site.server.bridge.connected)
    await site.stop()
    relay = await start_relay()
    site.settings = dataclasses.replace(site.settings, key=None)
    await site.start()
    _, _, match = await site.pair()
    await (await relay.spectator()).ask("watch", match=match)


async def test_relays_agree_with_a_server_that_was_restored(broker, bridged, start_relay, tmp_path):
    async def live(relay):
        lobby = await (await relay.spectator()).ask("lobby")
        return {each["match"]: each["plies"] for each in lobby["live"]}

    def mirrored(relay):
        return {
            match: len(each.state.moves) for match, each in relay.subscriber.mirror.matches.items()
        }

    running = await start_relay()
    async with serving(tmp_path / "neighbour", mqtt=broker.url) as neighbour:
        _, _, foreign = await neighbour.pair()
        games = [await bridged.pair() for _ in range(2)]
        back_up(bridged.settings.data, tmp_path / "copy.db")
        _, _, undone = await bridged.pair()
        await play(*games[0], "11")
        await play(*games[1], "22222")
        shortened, reopened = games[0][2], games[1][2]
        await until(lambda: mirrored(running) == {foreign: 0, undone: 0, shortened: 2, reopened: 5})
        await bridged.stop()
        restore(tmp_path / "copy.db", moved := DataFolder(tmp_path / "moved"))
        bridged.settings = dataclasses.replace(bridged.settings, data=moved)
        await bridged.start()
        truth = {foreign: 0, shortened: 0, reopened: 0}
        await until(lambda: mirrored(running) == truth)
        assert await live(running) == await live(await start_relay()) == truth


async def test_spectators_stay_through_an_outage(broker, bridged, start_relay):
    relay = await start_relay()
    first, second, match = await bridged.pair()
    spectator = await relay.spectator()
    await spectator.ask("watch", match=match)
    assert await asyncio.to_thread(fetch, f"{relay.url}healthz") == (200, b"ok\n")
    broker.kill()
    await play(first, second, match, "22")
    await spectator.expect("upstream", connected=False)
    await (await relay.spectator()).expect("upstream", connected=False)
    assert (await asyncio.to_thread(fetch, f"{relay.url}healthz"))[0] == 503
    await broker.start()
    await spectator.expect("upstream", connected=True)
    await spectator.expect(seq=4)
    await play(first, second, match, "222", ply=2)
    assert (await spectator.expect("ended"))["outcome"]["scores"] == {"a": 1, "b": 0}


async def test_spectators_are_told_when_the_server_goes(broker, start_relay):
    await broker.start()
    spectator = await (await start_relay()).spectator()
    for ending in (signal.SIGKILL, signal.SIGTERM):
        with hosting("serve", "--mqtt", broker.url) as server:
            if ending == signal.SIGKILL:
                wait_for(lambda: b"\nplayout_mqtt_connected 1" in fetch(f"{server.url}metrics")[1])
            else:
                await spectator.expect("upstream", connected=True)
            server.send_signal(ending)
            await spectator.expect("upstream", connected=False)
    await (await (await start_relay()).spectator()).expect("upstream", connected=False)


async def test_a_late_will_does_not_leave_the_server_for_gone(broker, bridged, start_relay):
    relay = await start_relay()
    spectator = await relay.spectator()
    will = ServerStatus(server=bridged.server.state.store.server_id, online=False)
    async with tap(broker.port) as heard:
        await heard.client.publish(*will.packet())
    await spectator.expect("upstream", connected=False)
    await spectator.expect("upstream", connected=True)


async def test_a_relay_started_midway_knows_earlier_positions_and_the_true_clock(
    broker, bridged, start_relay, monkeypatch
):
    monkeypatch.setattr(
        "playout_server.feed.outbox.time", SimpleNamespace(time=lambda: time() - 300)
    )
    first, second, match = await bridged.pair(clock={"initial": 600})
    await play(first, second, match, "12")
    while (await retained(broker.port)).get(match, {}).get("seq") != 4:
        pass
    spectator = await (await start_relay()).spectator()
    clocks = (await spectator.ask("watch", match=match, since=0))["clocks"]
    assert clocks["a"] <= 300_000 < clocks["b"]
    seen = await spectator.expect("snapshot", moves=["1", "2"])
    earlier = await spectator.ask("inspect", game="ten", position=seen["start"], moves=["1"])
    assert earlier["position"] == "1 b"


async def test_a_match_that_ended_unseen_is_given_up(broker, bridged, start_relay, monkeypatch):
    monkeypatch.setattr("playout.mqtt.subscriber.DOUBT_SECONDS", 0.1)
    relay = await start_relay()
    _, _, match = await bridged.pair()
    spectator = await relay.spectator()
    await spectator.ask("watch", match=match)
    await bridged.stop()
    broker.kill()
    await broker.start()
    await spectator.expect("error", code="unknown_match", match=match)
    assert (await spectator.ask("lobby"))["live"] == []


async def test_a_stalled_spectator_loses_thinking_and_then_its_connection(bridged, start_relay):
    relay = await start_relay(backlog_bytes=100_000)
    first, second, match = await bridged.pair(kinds=("bot", "bot"))
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", int(relay.url.rstrip("/").rpartition(":")[2])))
    stalled, keen = await relay.spectator(sock=narrow), await relay.spectator()
    await play(first, second, match, "1")
    for client in (stalled, keen):
        await client.ask("watch", match=match, since=0)
    moved = await keen.expect("moved")
    stalled.socket.transport.pause_reading()
    # A real snapshot that came after the forged events would contradict them.
    take = relay.subscriber.mirror.take
    relay.subscriber.mirror.take = lambda message: None

    async def relay_a_large(**fields):
        frame = json.dumps({**moved, "stats": STATS, "padding": "x" * 20_000, **fields})
        take(Publication(match, "events", frame.encode()))
        await keen.expect(**fields)

    # How much the kernel takes first differs between machines.
    while not any(peer.channel.congested for peer in relay.listener.sockets):
        await relay_a_large(type="thinking", ply=1)
    await relay_a_large(type="thinking", ply=1, seat="missed")
    assert len(relay.listener.sockets) == 2
    for seq in range(4, 24):
        await relay_a_large(seq=seq)
    await until(lambda: len(relay.listener.sockets) == 1)
    stalled.socket.transport.resume_reading()
    with pytest.raises(ConnectionClosed):
        await stalled.expect("ended")
    assert "missed" not in [frame.get("seat") for frame in stalled.inbox]
    assert len(relay.subscriptions.watched) == 1
