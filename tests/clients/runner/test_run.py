"""Whole runs against a real server, with bots that are scripted here, so no process is started."""

import asyncio
import contextlib
import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from playout import PlayoutError
from playout_clients.runner.display import Display
from playout_clients.runner.plan_file import read_plan
from playout_clients.runner.run import Run
from support.server import serving, until


def first_move(frame):
    return {"move": frame["legal"][0]}


def last_move(frame):
    return {"move": frame["legal"][-1]}


def best_move(frame):
    """In add-to-ten."""
    return {"move": "1" if int(frame["position"].split()[0]) % 3 == 0 else "2"}


def no_move(frame):
    return None


class Script:
    """A bot that answers each offer as it is told to, and each turn by `choose`."""

    def __init__(self, client, choose, answer):
        self.client, self.choose, self.answer = client, choose, answer
        self.seats, self.unanswered = set(), {}

    async def run(self):
        with contextlib.suppress(ConnectionClosed):
            async for text in self.client.socket:
                frame = json.loads(text)
                turn = frame.get("match"), frame.get("turn")
                if frame["type"] == "offer":
                    self.seats.add((frame["match"], frame["seat"]))
                    if self.answer:
                        await self.client.send(
                            self.answer, match=frame["match"], seat=frame["seat"]
                        )
                elif frame.get("status") != "open" and turn in self.seats:
                    await self.take_turn(frame)

    async def take_turn(self, frame):
        ply = frame["ply"] + 1 if frame["type"] == "moved" else len(frame["moves"])
        if move := self.choose(frame):
            await self.client.send("move", match=frame["match"], ply=ply, **move)
        else:
            self.unanswered[frame["match"]] = frame

    async def wake(self, choose):
        self.choose = choose
        while self.unanswered:
            await self.take_turn(self.unanswered.popitem()[1])


class Arena:
    def __init__(self, site, capsys):
        self.site, self.capsys, self.tasks = site, capsys, []
        self.data = None

    async def bot(self, name, choose=first_move, answer="join", house=False):
        client = await (self.site.house_bot() if house else self.site.connect(name, "bot"))
        script = Script(client, choose, answer)
        self.tasks.append(asyncio.create_task(script.run()))
        return script

    def start(self, *bots, game="ten", as_json=True, **settings):
        plan = read_plan({"game": game, "bots": list(bots), "concurrency": 8, **settings})
        self.display = Display(plan, as_json=as_json)
        run = Run(plan, self.display, self.site.url, self.data, None)
        return asyncio.create_task(run.play(fresh=False))

    async def run(self, *bots, as_json=True, **settings):
        await self.start(*bots, as_json=as_json, **settings)
        self.display.conclude()
        out, self.notes = self.capsys.readouterr()
        return json.loads(out) if as_json else out

    async def games(self, result):
        viewer = await self.site.connect("viewer")
        asked = {"tournament": result["tournament"], "called_off": False, "limit": 100}
        listed = (await viewer.ask("history", **asked))["matches"]
        return [await viewer.ask("watch", match=each["match"]) for each in listed]

    async def published(self, result):
        viewer = await self.site.connect("viewer")
        return (await viewer.ask("tournaments", tournament=result["tournament"]))["tournaments"][0]

    async def ratings(self, game="ten"):
        board = await (await self.site.connect("viewer")).ask("leaderboard", game=game)
        return {row["name"]: row["games"] for row in board["ratings"]}


@pytest.fixture
async def arena(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("playout_clients.runner.lineup.AWAY_SECONDS", 0)
    async with serving(tmp_path / "server") as site:
        yield (arena := Arena(site, capsys))
    await asyncio.gather(*arena.tasks)


def rows(result):
    return {row["name"]: row for row in result["standings"]}


async def test_bots_that_never_vary_play_different_games_by_default(arena):
    await arena.bot("a"), await arena.bot("b", last_move)
    result = await arena.run("@a", "@b", game="chess", games=20, adjudicate={"max_plies": 6})
    assert len({tuple(game["moves"]) for game in await arena.games(result)}) == 20
    assert (result["draws"], result["repeats"]) == (20, 0)


async def test_once_a_tiny_game_runs_out_of_openings_its_repeats_count_once(arena):
    await arena.bot("a", best_move), await arena.bot("b")
    enough, more = [await arena.run("@a", "@b", games=games) for games in (16, 40)]
    assert (enough["repeats"], more["repeats"], more["games"]) == (0, 24, 40)
    assert (more["elo"], more["error"]) == (enough["elo"], enough["error"])
    assert "24 of the 40 games repeat" in arena.notes


async def test_a_book_that_runs_out_gives_no_verdict(arena, tmp_path):
    await arena.bot("a", best_move), await arena.bot("b")
    (tmp_path / "book.txt").write_text("0 a\nnonsense\n3 a\n")
    book = str(tmp_path / "book.txt")
    shown = await arena.run("@a", "@b", sprt="0,50", openings=book, as_json=False)
    assert "The book ran out after 2 openings" in shown
    assert "no verdict, since the games only repeat" in shown
    assert "Line 2" in arena.notes


async def test_a_seed_repeats_a_run_with_dice_in_a_game_that_only_the_server_hosts(arena):
    await arena.bot("a"), await arena.bot("b")

    async def games(seed):
        result = await arena.run("@a", "@b", game="dice", games=12, seed=seed)
        return sorted((game["tags"]["Round"], game["moves"]) for game in await arena.games(result))

    first, again, other = await games(1), await games(1), await games(2)
    assert first == again != other
    assert first[0::2] == first[1::2], "a pair shares its dice"


async def test_adjudication_does_not_wait_for_the_organiser(arena):
    await arena.bot("a", last_move), await arena.bot("b", last_move)
    result = await arena.run("@a", "@b", games=12, position="5 a", adjudicate={"max_plies": 2})
    assert result["draws"] == 12
    assert {len(game["moves"]) for game in await arena.games(result)} == {2}


async def test_the_server_counts_the_same_standings_from_the_games(arena):
    for name, choose in {"a": last_move, "b": best_move, "c": first_move}.items():
        await arena.bot(name, choose)
    result = await arena.run("@a", "@b", "@c", format="gauntlet", games=20, title="Cup")
    published = await arena.published(result)
    assert result["standings"][0]["name"] == "b"
    assert published["standings"] == result["standings"]
    assert (published["title"], published["status"], published["claimed"]) == (
        "Cup",
        "finished",
        False,
    )


async def test_losses_on_time_are_counted_and_named(arena):
    await arena.bot("slow", no_move), await arena.bot("slow too", no_move)
    shown = await arena.run("@slow", "@slow too", games=4, clock=0.01, as_json=False)
    assert len(re.findall(r"slow.* timeout: 2", shown)) == 2
    assert "slow forfeits match" in arena.notes


@pytest.mark.parametrize("fault", ["never came", "declines", "ignores offers", "lacks the game"])
async def test_an_entrant_that_cannot_be_seated_forfeits_and_the_rest_play_on(
    arena, monkeypatch, fault
):
    await arena.bot("a"), await arena.bot("b", best_move)
    if fault == "lacks the game":
        await arena.site.connect("c", "bot", games=["chess"])
    elif fault != "never came":
        await arena.bot("c", answer="decline" if fault == "declines" else None)
    if fault == "ignores offers":
        monkeypatch.setattr("playout_clients.runner.game_player.SEAT_SECONDS", 2)
    result = await arena.run("@a", "@b", "@c", games=4)
    assert [row["forfeits"] for row in result["standings"]] == [{}, {}, {"absent": 8}]
    assert (rows(result)["c"]["losses"], len(await arena.games(result))) == (8, 4)
    published = await arena.published(result)
    assert (published["claimed"], published["standings"]) == (True, result["standings"])


async def test_an_entrant_that_disconnects_in_a_game_forfeits_the_rest_at_once(tmp_path, capsys):
    async with serving(tmp_path / "server", bot_grace_seconds=0.05) as site:
        arena = Arena(site, capsys)
        await arena.bot("a")
        leaver = await arena.bot("b", no_move)
        run = arena.start("@a", "@b", games=4, concurrency=1)
        await until(lambda: leaver.unanswered)
        await leaver.client.close()
        board = await run
    assert board.standings()[1].forfeits == {"abandoned": 1, "absent": 3}


async def test_a_run_needs_two_entrants_that_can_play(arena):
    await arena.bot("a")
    with pytest.RaisesGroup(pytest.RaisesExc(PlayoutError, match="'b' is connected")):
        await arena.start("@a", "@b")


@pytest.mark.parametrize(("game", "position"), [("ten", None), ("escape", "P..R.E")])
async def test_games_that_a_killed_run_never_logged_count_once(arena, game, position):
    arena.data = arena.site.settings.data.path
    await arena.bot("a"), await arena.bot("b", last_move)
    sleeper = await arena.bot("c", no_move)
    settings = {"game": game, "position": position, "games": 4, "rated": True}
    settings |= {"options": {"ticks": 3}} if position else {}
    run = arena.start("@a", "@b", "@c", **settings)
    logs = lambda: list(arena.data.glob("runs/*.jsonl"))  # noqa: E731
    await until(lambda: sleeper.unanswered and "points" in logs()[0].read_text())
    run.cancel()
    await asyncio.wait([run])
    logs()[0].write_text(logs()[0].read_text().split()[0] + '\n{"fixture": [0, 1')
    sleeper.choose = first_move
    result = await arena.run("@a", "@b", "@c", **settings)
    assert (result["games"], len(await arena.games(result))) == (12, 12)
    assert await arena.ratings(game) == dict.fromkeys("abc", 4 if position else 8)
    assert (await arena.published(result))["standings"] == result["standings"]


async def test_anyone_may_rate_house_bots_but_cannot_call_their_games_off(arena):
    house = await arena.bot("house", no_move, house=True)
    bots, settings = ("mcts:level=2", "random"), {"games": 4, "rated": True}
    run = arena.start(*bots, **settings)
    await until(lambda: len(house.unanswered) == 4)
    run.cancel()
    await asyncio.wait([run])
    resumed = asyncio.create_task(arena.run(*bots, **settings))
    await until(lambda: "Waiting for" in arena.capsys.readouterr().err)
    await house.wake(first_move)
    result = await resumed
    assert len(house.seats) == 8, "no game was played twice"
    assert (result["games"], await arena.ratings()) == (4, dict.fromkeys(bots, 4))


async def test_a_run_says_when_the_server_will_not_rate_it(arena):
    await arena.bot("a"), await arena.bot("b")
    await arena.run("@a", "@b", position="7 a", rated=True)
    assert "does not rate these games" in arena.notes
    assert await arena.ratings() == {}
