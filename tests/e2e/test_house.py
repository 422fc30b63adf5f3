"""`playout up` and its house bots, met by clients of nothing but websockets and json."""

import asyncio
import os
import re
import signal

import pytest

from playout.games import find_game, game_ids
from support.commands import (
    alive,
    descendants,
    fetch,
    hosting,
    playout,
    refusal,
    running,
    wait_for,
)
from support.server import RawClient


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    with hosting("up", "--data", tmp_path_factory.mktemp("data"), "--threads", 2) as process:
        yield process


@pytest.fixture
async def connect():
    clients = []

    async def connect(url, name, **fields):
        clients.append(client := await RawClient.open(url))
        await client.hello(name, **fields)
        return client

    yield connect
    for client in clients:
        await client.close()


async def play_first_moves(client, state, seat):
    """Always makes the first legal move. Returns the outcome."""
    match, ply = state["match"], len(state["moves"])
    while state["turn"]:
        if state["turn"] == seat:
            state = await client.ask("move", match=match, ply=ply, move=state["legal"][0])
        else:
            state = await client.expect("moved", match=match, ply=ply)
        ply += 1
    return (await client.expect("ended", match=match))["outcome"]


async def start(client, **fields):
    match = (await client.ask("create", **fields))["match"]
    return await client.expect("snapshot", match=match, status="live")


async def test_a_person_plays_a_house_bot_and_a_spectator_gets_its_statistics(up, connect):
    player, spectator = await connect(up.url, "player"), await connect(up.url, "spectator")
    state = await start(
        player, game="ten", seats={"a": "me", "b": "mcts:sims=1000"}, position="1 a"
    )
    await spectator.ask("watch", match=state["match"])
    assert (await play_first_moves(player, state, "a"))["scores"] == {"a": 0, "b": 1}
    moves = [frame for frame in await spectator.drain("moved") if frame["seat"] == "b"]
    assert [frame["position"] for frame in moves] == ["4 a", "7 a", "10 a"]
    for frame in moves:
        assert frame["stats"]["simulations"] > 0
        assert frame["stats"]["candidates"][0]["move"] == frame["stats"]["pv"][0] == frame["move"]


async def test_a_search_streams_while_it_runs_and_stops_when_the_match_ends(up, connect):
    player = await connect(up.url, "player")
    seats = {"white": "classic:movetime=60000,threads=2", "black": "me"}
    match = (await start(player, game="chess", seats=seats))["match"]
    counts = [(await player.expect("thinking"))["stats"]["simulations"] for _ in range(3)]
    assert counts[0] < counts[2]
    await player.ask("resign", match=match)
    # Both threads were taken, so this match can only be played once that search has stopped.
    state = await start(player, game="ten", seats={"a": "mcts:sims=1000", "b": "me"})
    assert (await play_first_moves(player, state, "b"))["scores"]["a"] == 1


async def test_many_matches_of_every_game_at_once(up, connect):
    creator = await connect(up.url, "creator")
    setups = [
        {"game": "ten", "seats": {"a": "mcts:sims=1000", "b": "classic:sims=50"}},
        {"game": "escape", "seats": {"runner": "classic:sims=20"}},
        {"game": "escape", "seats": {"runner": "mcts:sims=20", "pursuer": "mcts:sims=20"}},
        {"game": "chess", "seats": {"white": "mcts:sims=200", "black": "random"}},
    ]
    matches = [(await creator.ask("create", **setup))["match"] for setup in setups * 4]
    for match in matches:
        outcome = (await creator.expect("ended", match=match))["outcome"]
        assert outcome["scores"]
        assert outcome["reason"] not in ("crash", "illegal move", "abandoned")


async def test_a_bot_follows_a_take_back(up, connect):
    player = await connect(up.url, "player")
    match = (await start(player, game="chess", seats={"white": "me", "black": "mcts:sims=300"}))[
        "match"
    ]
    for move in ("e4", "d4"):
        await player.ask("move", match=match, ply=0, move=move)
        await player.expect("moved", ply=1)
        assert (await player.ask("takeback", match=match))["moves"] == []
    await player.ask("resign", match=match)


async def test_a_bot_plays_on_a_short_clock_with_no_budget_of_its_own(up, connect):
    player = await connect(up.url, "player")
    clock = {"initial": 5, "increment": 0.1}
    state = await start(player, game="ten", seats={"a": "mcts", "b": "me"}, clock=clock)
    assert (await play_first_moves(player, state, "b"))["reason"] == "reached ten"


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
async def test_a_dead_or_frozen_house_bot_is_replaced_and_finishes_its_matches(up, connect, how):
    player = await connect(up.url, "player")
    seats = {"a": "me", "b": "mcts:sims=1000"}
    states = [await start(player, game="ten", seats=seats, position="1 a") for _ in range(10)]
    [bot] = descendants(up)
    bot.send_signal(how)
    for state in states:
        outcome = await play_first_moves(player, state, "a")
        assert (outcome["scores"]["b"], outcome["reason"]) == (1, "reached ten")
    assert not alive([bot])


async def test_a_cold_house_serves_the_first_game_before_it_has_compiled_the_rest(
    tmp_path, connect
):
    with running("up", "--port", 0, env=os.environ | {"PLAYOUT_CACHE": str(tmp_path)}) as up:
        url = re.search(r"http://\S+", up.stdout.readline())[0]
        player = await connect(url, "player")
        await player.ask("create", game="ten", seats={"a": "mcts", "b": "me"})
        await player.expect("moved")
        assert fetch(f"{url}healthz")[0] == 503
        children = wait_for(lambda: descendants(up)[1:] and descendants(up))
        up.kill()
        wait_for(lambda: not alive(children))
    assert len(list(tmp_path.glob("kernels/drive-*.code"))) < 4


async def test_a_low_level_answers_in_every_game_before_anything_is_compiled(tmp_path, connect):
    (kernels := tmp_path / "kernels").mkdir()
    with running("up", "--port", 0, env=os.environ | {"PLAYOUT_CACHE": str(tmp_path)}) as up:
        url = re.search(r"http://\S+", up.stdout.readline())[0]
        player, frozen = await connect(url, "player"), []
        try:
            for game in game_ids():
                seats = dict(zip(find_game(game).seats, ["mcts:level=1", "me"], strict=True))
                match = (await player.ask("create", game=game, seats=seats))["match"]
                assert (await player.expect("moved", match=match))["stats"]["simulations"]
                for process in descendants(up):
                    if "playout_bots.process.compilers" in process.cmdline():
                        process.suspend()  # So that a slow machine sees the same.
                        frozen.append(process)
            assert frozen and not list(kernels.glob("drive-*.code"))
        finally:
            for process in frozen:
                process.kill()


def test_compiling_ahead_names_its_games_and_refuses_an_unknown_one():
    assert playout("compile", "ten").stdout == "Ready: ten.\n"
    assert "nope" in refusal("compile", "nope")


def test_a_busy_port_or_folder_says_so(up):
    port = up.url.rstrip("/").rpartition(":")[2]
    assert f"{port} is already in use" in refusal("--port", port)
    assert "already" in refusal("serve", "--port", 0, "--data", up.args[3])


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
async def test_stopping_in_the_middle_of_a_search_leaves_nothing_running(how, connect):
    with hosting("up") as up:
        player = await connect(up.url, "player")
        await start(player, game="chess", seats={"white": "classic:movetime=60000", "black": "me"})
        await player.expect("thinking")
        children = descendants(up)
        os.killpg(up.pid, how)
        assert await asyncio.to_thread(up.wait) == (-how if how == signal.SIGKILL else 0)
        if how == signal.SIGKILL:
            wait_for(lambda: not alive(children))
        assert children
        assert not alive(children)
