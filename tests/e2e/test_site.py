"""Real servers on PostgreSQL, each with its house bots, of which one is killed."""

import asyncio

from support.broker import Mosquitto
from support.commands import descendants, hosting
from support.server import RawClient, answer_when


async def connect(server, name, **fields):
    await (client := await RawClient.open(server.url)).hello(name, **fields)
    return client


async def test_when_a_server_dies_its_clocks_wait_and_its_bots_seats_are_taken_over(
    tmp_path, postgres
):
    broker = await Mosquitto(tmp_path / "broker").start()
    flags = [
        "--database",
        postgres.new_database(),
        "--mqtt",
        broker.url,
        "--limit",
        "handover_seconds=0.5",
    ]
    try:
        with hosting("up", *flags) as first:
            alice, seats = await connect(first, "alice"), {"a": "me", "b": "random"}
            timed = {"game": "ten", "seats": seats, "clock": {"initial": 30}}
            match = (await alice.ask("create", **timed))["match"]
            await alice.expect("snapshot", status="live")
            with hosting("up", *flags) as second:
                viewer = await connect(second, "viewer")
                await answer_when(
                    viewer, lambda lobby: [b["ready"] for b in lobby["bots"]] == [True] * 2, "lobby"
                )
                await viewer.ask("watch", match=match)
                for process in (*descendants(first), first):
                    process.kill()
                held = await viewer.expect("clock", running=False)
                assert held["clocks"] == {"a": 30_000, "b": 30_000}
                alice = await connect(second, "alice", token=alice.token)
                await alice.ask("move", match=match, ply=0, move="1")
                await asyncio.gather(*(each.expect("moved", ply=1) for each in (alice, viewer)))
    finally:
        broker.kill()
