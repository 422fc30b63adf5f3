"""Several servers on one database and one broker are one site."""

import asyncio
import signal
from dataclasses import replace

import aiomqtt
import pytest

from support.broker import tap
from support.server import STATS, answer_when, play, play_ten, until

TEN = {"game": "ten", "seats": {"a": "me", "b": "open"}}


async def across(one, two, kind="human", **fields):
    """Two players in a live match, each on a server of its own."""
    alice, bob = await one.connect("alice", kind), await two.connect("bob", kind)
    match = (await alice.ask("create", **TEN, **fields))["match"]
    await bob.ask("join", match=match)
    return alice, bob, match


@pytest.mark.parametrize("mqtt", [{}, {"mqtt": None}], ids=["with a broker", "without"])
async def test_players_and_a_spectator_on_three_servers(join, mqtt):
    one, two, three = [await join(**mqtt) for _ in range(3)]
    alice, bob, match = await across(one, two, rated=True)
    viewer = await three.connect("alice")
    assert viewer.welcome["name"] == "alice-2"
    await viewer.ask("watch", match=match, since=0)
    await play(match, [alice, bob], "22222")
    assert [(await viewer.expect(match=match))["seq"] for _ in range(8)] == list(range(1, 9))
    boards = await asyncio.gather(
        *(each.ask("leaderboard", game="ten") for each in (alice, bob, viewer))
    )
    assert [[row["games"] for row in board["ratings"]] for board in boards] == [[1, 1]] * 3
    assert [each["match"] for each in (await viewer.ask("lobby"))["finished"]] == [match]


async def test_one_of_two_racers_wins_and_other_matches_go_through(one, two):
    here = await one.connect("alice")
    there = await two.reconnect(here)
    alone = {"game": "ten", "seats": {"a": "me", "b": "me"}}
    raced, calm = [
        [(await here.ask("create", **alone))["match"] for _ in range(20)] for _ in range(2)
    ]
    await there.ask("watch", match=calm[-1])
    for match, other in zip(raced, calm, strict=True):
        await here.send("move", id=match, match=match, ply=0, move="1")
        await there.send("move", id=match, match=match, ply=0, move="2")
        await there.send("move", id=other, match=other, ply=0, move="2")
    for match, other in zip(raced, calm, strict=True):
        answers = [await client.expect(id=match) for client in (here, there)]
        assert sorted(each.get("code", "moved") for each in answers) == ["moved", "wrong_ply"]
        assert (await there.expect(id=other))["type"] == "moved"
        stands = [each["move"] for each in answers if "move" in each]
        assert [(await c.ask("watch", match=match))["moves"] for c in (here, there)] == [stands] * 2


async def test_two_who_ask_for_a_rematch_at_once_get_the_same(one, two):
    alice, bob, match = await across(one, two)
    for _ in range(5):
        await answer_when(alice, lambda now: now["status"] == "live", "watch", match=match)
        await alice.ask("resign", match=match)
        await bob.expect("ended", match=match)
        first, second = await asyncio.gather(
            *(each.ask("rematch", match=match) for each in (alice, bob))
        )
        match = first["match"]
        assert match == second["match"]


async def test_a_house_bot_on_another_server_plays_thinks_and_answers_in_secret(one, two, broker):
    bot, alice = await two.house_bot(), await one.connect("alice")
    async with aiomqtt.Client("127.0.0.1", broker.port) as spy:
        await spy.subscribe("#")
        match = (
            await alice.ask("create", game="ten", seats={"a": "mcts", "b": "me"}, unlisted=True)
        )["match"]
        await bot.ask("join", match=(await bot.expect("offer"))["match"])
        await alice.expect("snapshot", status="live")
        await bot.send("thinking", match=match, ply=0, stats=STATS)
        assert (await alice.expect("thinking"))["stats"]["value"] == 0.75
        await bot.ask("move", match=match, ply=0, move="1")
        await alice.send("hint", id=1, match=(await alice.expect("moved"))["match"])
        await bot.send("advised", id=(await bot.expect("advise"))["id"], move="2")
        assert (await alice.expect("hinted", id=1))["move"] == "2"
        overheard = [await anext(spy.messages) for _ in range(len(spy.messages))]
    assert len(overheard) > 4
    assert not any(
        match.encode() in each.payload or b"advise" in each.payload for each in overheard
    )


async def test_presence_is_the_sites(one, two):
    alice, bob, match = await across(one, two, "bot")
    assert {bot["name"] for bot in (await alice.ask("lobby"))["bots"]} == {"alice", "bob"}
    moved = await one.reconnect(bob, "bot")
    assert await bob.close_code() == 4000
    assert await alice.drain("presence") == []
    await moved.close()
    await alice.expect("presence", match=match, seat="b", present=False)
    await until(lambda: len(two.server.state.online.by_id) == 1)


async def test_the_operator_reaches_every_server(one, two):
    operator, (_, bob, match) = await one.operator(), await across(two, two)
    await operator.ask("configure", rules={"hints": False})
    await bob.expect("configured")
    await operator.ask("manage_player", who="bob", action="ban")
    assert await bob.close_code() == 1012
    assert (await operator.ask("watch", match=match))["outcome"]["reason"] == "aborted"
    assert (await operator.ask("overview"))["servers"] == 2


async def test_a_clock_is_enforced_once_and_reads_the_same_everywhere(one, two):
    alice, bob, _ = await across(one, two, clock={"initial": 0.5})
    ended = [await each.expect("ended") for each in (alice, bob)]
    assert ended[0] == ended[1]
    assert (ended[0]["seq"], ended[0]["outcome"]["scores"]) == (3, {"a": 0, "b": 1})


async def test_servers_restart_one_at_a_time_and_clocks_wait(one, two):
    alice, bob, match = await across(one, two, clock={"initial": 60})
    await alice.expect("snapshot", status="live")
    await one.server.__aexit__()
    one.server = None
    assert (await bob.expect("clock"))["clocks"] == {"a": 60_000, "b": 60_000}
    await one.start()
    alice = await one.reconnect(alice)
    await bob.expect("clock", running=True)
    await alice.ask("move", match=match, ply=0, move="1")
    await two.restart()
    bob = await two.reconnect(bob)
    assert bob.welcome["matches"] == [match]
    await bob.ask("move", match=match, ply=1, move="1")
    await alice.expect("moved", ply=1)


async def test_the_feed_and_a_tournament_are_taken_over(one, two, broker):
    operator = await two.operator()
    cup = (await operator.ask("organise", plan={"title": "Cup", "game": "ten", "games": 20}))[
        "tournament"
    ]
    bots = [await two.connect(name, "bot", tournament=cup) for name in ("ann", "ben")]
    await until(lambda: one.server.bridge and one.server.bridge.connected)
    assert two.server.bridge is None
    async with tap(broker.port) as heard:
        playing = asyncio.gather(*map(play_ten, bots))
        await operator.ask("direct", tournament=cup, action="start")
        await answer_when(operator, lambda page: len(page["matches"]) > 2, "history")
        await one.stop()
        page = await answer_when(operator, lambda page: "finished" in str(page), "tournaments")
        games = (await operator.ask("history", limit=100))["matches"]
        assert page["tournaments"][0]["played"] == len(games) == 20
        for game in games:
            await heard.cleared(game["match"])
            last = (await operator.ask("watch", match=game["match"]))["seq"]
            assert set(heard.seqs(game["match"])) == set(range(1, last + 1))
    await two.stop()
    await playing


async def test_without_the_broker_players_are_told_and_play_on(one, two, broker):
    alice, bob, match = await across(one, two)
    broker.kill()
    await alice.expect("outage", away=["broker"])
    await alice.ask("move", match=match, ply=0, move="1")
    await bob.expect("moved")
    await broker.start()
    await alice.expect("outage", away=[])


@pytest.mark.parametrize("fault", ["killed", "frozen"])
async def test_without_the_database_players_are_told_and_nobody_loses_on_time(
    one, two, postgres, fault
):
    alice, bob, match = await across(one, two, clock={"initial": 1.5})
    await alice.expect("snapshot", status="live")
    try:
        postgres.kill() if fault == "killed" else postgres.signal_all(signal.SIGSTOP)
        for player in (alice, bob):
            await player.expect("outage", away=["database"])
        if fault == "killed":
            assert await bob.refusal("resign", match=match) == "storage_failed"
        await asyncio.sleep(2.2)
    finally:
        postgres.start() if fault == "killed" else postgres.signal_all(signal.SIGCONT)
    for player in (alice, bob):
        await player.expect("outage", away=[])
    moved = await alice.ask("move", match=match, ply=0, move="1")
    assert moved["clocks"]["a"] > 500
    await bob.expect("moved")
    assert await bob.drain("presence") == []


async def test_a_folder_is_shared_within_a_site_and_not_with_another(one, join, tmp_path, start):
    shared = type(one)(one.settings)
    await shared.start()
    await (await shared.operator()).ask("overview")
    await shared.stop()
    alone = await start()
    secret = alone.secret
    with pytest.raises(Exception, match="already running"):
        await type(one)(replace(one.settings, data=alone.settings.data)).start()
    assert alone.secret == secret


async def test_a_server_that_missed_the_end_of_a_pruned_match_forgets_it(one, two, monkeypatch):
    alice, _, match = await across(one, one, "bot")
    operator, state = await one.operator(), two.server.state
    await until(lambda: match in state.matches.by_id)
    with monkeypatch.context() as cut_off:
        cut_off.setattr(state.writes, "look_for_news", lambda: None)
        await state.writes.settled()
        await alice.ask("resign", match=match)
        await operator.ask("prune", what="bot-matches", days=0, trial=False)
        await until(lambda: match not in state.matches.by_id)
    await (await two.connect("carol")).ask("create", **TEN)
