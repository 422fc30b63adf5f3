"""A bot process's insides, in the test's own loop, against a real server."""

import asyncio
import contextlib
import functools
import threading

import pytest

from playout import PlayoutError, find_game
from playout.client.connection import Connection
from playout.protocol.requests import Hello
from playout.spec import Spec
from playout_bots import analyse, lab
from playout_bots.process.bot_factory import BotFactory
from playout_bots.process.host import Host
from playout_bots.process.tree_memory import TreeMemory
from playout_server.store.errors import StorageError
from support.bots import ready_bots
from support.server import serving, until

SELF_PLAY = {"game": "ten", "seats": {"a": "random", "b": "random"}}
ENDLESS = "classic:sims=10000000,threads=8"


@functools.cache
def compile_searches():
    """With no time limit, unlike the waits for a server's frames."""
    for game, kind in ("ten", "mcts"), ("chess", "classic"):
        analyse(find_game(game).setup(), f"{kind}:sims=1")


@contextlib.asynccontextmanager
async def bot_process(site, spec=None, seats=None):
    """A house bot if it has no spec. It has one thread."""
    secret = None if spec else site.secret
    hello = Hello(protocol=1, name="bot", kind="bot", capacity=seats, secret=secret)
    await asyncio.to_thread(compile_searches)
    async with Connection(site.url, hello) as connection:
        factory = BotFactory(spec and Spec.parse(spec), 1, TreeMemory(256))
        playing = asyncio.create_task(Host(connection, factory).run([], lambda: None))
        try:
            yield factory
        finally:
            playing.cancel()
            await asyncio.wait([playing])


async def thinking(site, factory, spec):
    """A new player, whose bot has begun the first search of the process."""
    player = await site.connect("first")
    await player.ask("create", game="chess", seats={"white": spec, "black": "me"})
    await until(lambda: factory.memory.used)
    return player


async def test_two_hundred_people_are_all_played_against(tmp_path):
    async with serving(tmp_path) as site, bot_process(site) as factory:
        people = [await site.connect(f"person {number}") for number in range(200)]
        for person in people:
            await person.send("create", game="ten", seats={"a": "mcts:level=2", "b": "me"})
        for person in people:
            assert (await person.expect("moved"))["seat"] == "a"
        assert 0 < factory.memory.used <= 256
        factory.memory.free_idle(0)
        assert factory.memory.used == 0
        match = (await people[0].expect("snapshot"))["match"]
        await people[0].ask("move", match=match, ply=1, move="1")
        assert (await people[0].expect("moved", ply=2))["stats"]["simulations"] > 0


async def test_an_endless_search_stalls_no_game_and_no_hint(tmp_path):
    async with serving(tmp_path) as site, bot_process(site) as factory:
        hog = await thinking(site, factory, ENDLESS)
        child = await site.connect("child")
        created = await child.ask("create", game="ten", seats={"a": "mcts:level=1", "b": "me"})
        await child.expect("moved")
        assert (await child.ask("hint", match=created["match"]))["move"] in ("1", "2")
        assert not await hog.drain("moved")


async def test_a_search_that_is_paused_for_a_game_on_a_clock_makes_all_its_simulations(tmp_path):
    async with serving(tmp_path) as site, bot_process(site) as factory:
        first = await thinking(site, factory, "classic:sims=12000")
        hurried = await site.connect("hurried")
        seats = {"white": "classic", "black": "me"}
        await hurried.ask("create", game="chess", seats=seats, clock={"initial": 10})
        await hurried.expect("moved")
        assert (await first.expect("moved"))["stats"]["simulations"] == 12000


async def test_the_time_limit_of_the_house_bounds_simulations_too(tmp_path):
    async with serving(tmp_path, house_movetime=100) as site, bot_process(site):
        player = await site.connect("player")
        await player.ask("create", game="chess", seats={"white": ENDLESS, "black": "me"})
        assert 0 < (await player.expect("moved"))["stats"]["simulations"] < 10_000_000


async def test_the_traces_of_clients_that_left_are_stopped(tmp_path, monkeypatch):
    begun, stopped = [], threading.Semaphore(0)

    def endless_trace(request, *, stop):
        begun.append(request)
        if stop.wait(60):
            stopped.release()
        raise PlayoutError("Stopped.")

    monkeypatch.setattr(lab, "trace", endless_trace)
    async with serving(tmp_path) as site, bot_process(site):
        clients = [await site.connect(f"client {number}") for number in range(3)]
        await ready_bots(clients[0])
        for client in clients:
            await client.send("trace", game="ten")
        await until(lambda: len(begun) == 3)
        for client in clients:
            await client.close()
            assert await asyncio.to_thread(stopped.acquire, timeout=60)


@pytest.mark.parametrize("seats", [1, 2, 4])
async def test_a_full_house_bot_plays_every_match_that_waited_for_it(tmp_path, seats):
    async with serving(tmp_path) as site, bot_process(site, seats=seats):
        runner = await site.connect("runner")
        for _ in range(8):
            await runner.send("create", **SELF_PLAY)
        reasons = {(await runner.expect("ended"))["outcome"]["reason"] for _ in range(8)}
        assert reasons <= {"reached ten", "overshot"}


async def test_a_seat_that_could_not_be_stored_is_asked_for_again(tmp_path, monkeypatch):
    async with serving(tmp_path) as site, bot_process(site, "random", 1):
        store, refused = site.server.state.store.log, []
        append = store.append

        async def fail_at_the_first_join(changes, seen):
            if changes[0].first_seq == 2 and not refused:
                refused.append(changes)
                raise StorageError("The disk is full.")
            return await append(changes, seen)

        monkeypatch.setattr(store, "append", fail_at_the_first_join)
        alice = await site.connect("alice")
        await alice.ask("create", game="ten", seats={"a": "@bot", "b": "me"})
        assert (await alice.expect("moved"))["seat"] == "a"
        assert refused
