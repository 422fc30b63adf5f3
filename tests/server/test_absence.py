"""Nobody pays for the server's troubles, and a casual game waits."""

import asyncio
import signal
import threading
import time

import pytest

from playout_server.referee import following
from playout_server.store.errors import StorageError
from support.commands import hosting
from support.server import HeldDisk, RawClient, play, until

VERSUS = {"game": "ten", "seats": {"a": "me", "b": "mcts"}}


async def wait_on_server(site, seconds):
    clock = site.server.state.clock
    then = clock.now() + seconds
    await until(lambda: clock.now() > then)


async def against_house(site, bot, name="alice", **terms):
    person = await site.connect(name)
    match = (await person.ask("create", **VERSUS, **terms))["match"]
    await bot.expect("offer", match=match)
    await bot.ask("join", match=match)
    return person, match


@pytest.mark.parametrize("clock", [None, {"initial": 600}])
async def test_a_casual_game_waits_for_a_person_who_has_left(start, clock):
    site = await start(grace_seconds=0.01)
    alice, bob, match = await site.pair(clock=clock)
    await alice.close()
    assert (await bob.expect("presence", present=False))["grace_ms"] is None
    await wait_on_server(site, 0.1)
    await (await site.reconnect(alice)).ask("move", match=match, ply=0, move="1")


async def test_a_waiting_game_takes_no_seat_and_outlasts_its_bot(start):
    site = await start(bot_grace_seconds=0.3, handover_seconds=600)
    bot = await site.house_bot(capacity=1)
    alice, match = await against_house(site, bot)
    await alice.close()
    bob, _ = await against_house(site, bot, "bob")
    await bot.close()
    await bob.expect("ended")
    await wait_on_server(site, 0.1)
    assert (await bob.ask("watch", match=match))["status"] == "live"
    alice = await site.reconnect(alice)
    assert (await alice.expect("ended"))["outcome"]["reason"] == "abandoned"


async def test_a_house_bot_that_stops_with_its_server_raises_no_alarm(start):
    site = await start(handover_seconds=600)
    bot = await site.house_bot()
    alice, match = await against_house(site, bot)
    await bot.close()
    await until(lambda: not site.server.state.house.bots)
    assert await alice.drain("presence") == []
    await site.restart()
    alice = await site.reconnect(alice)
    await alice.ask("watch", match=match)
    assert [frame for frame in await alice.drain("presence") if not frame["present"]] == []


async def test_a_house_bot_that_stays_away_is_reported(start):
    site = await start(handover_seconds=0.05)
    bot = await site.house_bot()
    alice, _ = await against_house(site, bot)
    await bot.close()
    assert (await alice.expect("presence", seat="b", present=False))["grace_ms"] > 0


async def test_a_held_clock_stands_until_the_move_is_sent_again(site):
    alice, bob, match = await site.pair(clock={"initial": 600})
    disk = HeldDisk(site.server.state.store.log)
    disk.verdict.set_exception(StorageError("No room."))
    assert await alice.refusal("move", match=match, ply=0, move="1") == "storage_failed"
    held = await bob.expect("clock", running=False, reason="storage")
    for player in (bob, alice):
        await site.reconnect(player)
    await bob.ask("draw", match=match)
    await wait_on_server(site, 0.02)
    assert (await bob.ask("watch", match=match))["clocks"] == held["clocks"]
    await alice.ask("move", match=match, ply=0, move="1")
    await bob.expect("clock", running=True)


async def test_a_turn_that_began_anew_says_why(site):
    alice, _, match = await site.pair(clock={"initial": 600})
    await site.restart()
    alice = await site.reconnect(alice)
    await alice.drain()
    synced = await alice.ask("watch", match=match, since=2)
    [notice] = await alice.drain("clock")
    assert (notice["running"], notice["reason"]) == (True, "restart")
    assert notice["clocks"]["b"] == synced["clocks"]["b"] == 600_000


async def test_a_stall_of_the_event_loop_is_charged_to_nobody(site):
    alice, bob, match = await site.pair(clock={"initial": 600})
    clock = site.server.state.clock
    before = clock.now()
    time.sleep(0.6)  # noqa: ASYNC251
    assert clock.now() - before < 0.3
    assert (await bob.expect("clock", reason="stall"))["running"]
    await alice.ask("move", match=match, ply=0, move="1")


async def test_nor_is_the_time_for_which_the_process_was_stopped():
    with hosting("serve") as process:
        alice = await RawClient.open(process.url)
        await alice.hello("alice")
        seats, clock = {"a": "me", "b": "me"}, {"initial": 2}
        match = (await alice.ask("create", game="ten", seats=seats, clock=clock))["match"]
        process.send_signal(signal.SIGSTOP)
        await alice.send("move", id=1, match=match, ply=0, move="1")
        await asyncio.sleep(2.5)
        process.send_signal(signal.SIGCONT)
        assert (await alice.expect(id=1))["type"] == "moved"
        await alice.close()


async def test_a_takeback_returns_both_increments_and_counts_once(site):
    clock = {"initial": 300, "increment": 3}
    alice, bot, match = await site.pair(kinds=("human", "bot"), clock=clock)
    for _ in range(3):
        await play(match, [alice, bot], "11")
        clocks = (await alice.ask("takeback", match=match))["clocks"]
        assert all(240_000 < left <= 300_000 for left in clocks.values())
    seen = (await play(match, [alice, bot], "1111"))["seq"]
    await alice.ask("takeback", match=match, seq=seen)
    assert await alice.refusal("takeback", match=match, seq=seen) == "stale_move"


async def test_the_server_serves_before_its_matches_are_replayed(site, monkeypatch):
    alice, _, match = await site.pair(moves=["1", "1"])
    finish, replayed = threading.Event(), following.replayed
    monkeypatch.setattr(following, "replayed", lambda *given: finish.wait(60) and replayed(*given))
    await site.restart()
    alice = await site.reconnect(alice)
    assert alice.welcome["matches"] == [match]
    assert (await alice.ask("watch", match=match))["position"] == "2 a"
    assert (await alice.ask("lobby"))["live"][0]["plies"] == 2
    await alice.send("move", id=1, match=match, ply=2, move="2")
    finish.set()
    assert (await alice.expect(id=1))["position"] == "4 b"


async def test_a_match_that_its_rules_now_refuse_is_set_aside(site, monkeypatch):
    alice, _, match = await site.pair()
    with monkeypatch.context() as changed:
        changed.setattr(following, "replayed", lambda *_: 1 / 0)
        await site.restart()
        alice = await site.reconnect(alice)
        assert await alice.refusal("move", match=match, ply=0, move="1") == "unknown_match"
        assert (await alice.ask("lobby"))["live"] == []
    await site.restart()
    await (await site.reconnect(alice)).ask("move", match=match, ply=0, move="1")
