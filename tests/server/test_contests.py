"""Tournaments that the server runs."""

import asyncio
from collections import Counter
from dataclasses import dataclass

import pytest

from playout import Game, Outcome
from support.server import answer_when, play_ten, until

pytestmark = pytest.mark.on_both_databases


@dataclass(frozen=True)
class Trio(Game):
    """Each of three names a number, and the highest wins."""

    id, seats = "trio", ("x", "y", "z")
    named: str = ""

    def turn(self):
        return self.seats[len(self.named)]

    def legal(self):
        return ["1", "2", "3", "4"]

    def play(self, move):
        return Trio(self.named + move)

    def outcome(self):
        if len(self.named) == 3:
            return Outcome(
                {
                    s: float(n == max(self.named))
                    for s, n in zip(self.seats, self.named, strict=True)
                },
                "highest",
            )
        return None


def perfectly(position):
    return str((10 - int(position.split()[0])) % 3)


class Contest:
    def __init__(self, site):
        self.site, self.bots, self.tasks = site, {}, []

    async def open(self, **plan):
        self.operator = await self.site.operator()
        plan = {"title": "Cup", "game": "ten", "openings": False} | plan
        self.id = (await self.operator.ask("organise", plan=plan))["tournament"]

    async def add(self, name, choose=lambda _: "1", **fields):
        bot = await self.site.connect(name, "bot", tournament=self.id, **fields)
        self.bots[name] = bot, choose
        self.tasks.append(asyncio.create_task(play_ten(bot, choose)))
        return bot

    async def direct(self, action):
        await self.operator.ask("direct", tournament=self.id, action=action)

    async def when(self, condition=lambda shown: shown["status"] == "finished"):
        page = await answer_when(
            self.operator,
            lambda page: condition(page["tournaments"][0]),
            "tournaments",
            tournament=self.id,
        )
        return page["tournaments"][0]

    async def games(self):
        history = await self.operator.ask(
            "history", tournament=self.id, limit=100, called_off=False
        )
        return history["matches"]


@pytest.fixture
async def cup(start):
    contest = Contest(await start(games=[Trio]))
    yield contest
    for task in contest.tasks:
        task.cancel()


def points(shown):
    return {row["name"]: row["points"] for row in shown["standings"]}


async def test_a_round_robin_ranks_by_its_games(cup):
    await cup.open(rated=True)
    await cup.add("weak")
    assert await cup.operator.refusal("direct", tournament=cup.id, action="start") == "not_allowed"
    await cup.add("also")
    await cup.add("best", perfectly)
    await cup.direct("start")
    late = await cup.site.greet("late", "bot", tournament=cup.id)
    assert "no more entrants" in late.welcome["message"]
    assert (await cup.site.connect("late", "bot")).welcome["name"] == "late"
    shown = await cup.when()
    assert (shown["played"], shown["total"], shown["claimed"]) == (6, 6, False)
    assert points(shown) == {"best": 4, "weak": 1, "also": 1}
    assert shown["hosted"]["cross"] == [[None, 2, 2], [0, None, 1], [0, 1, None]]
    assert (await cup.operator.ask("leaderboard", game="ten"))["ratings"][0]["games"] == 4

    won = next(game for game in await cup.games() if "best" in str(game["seats"]))
    await cup.operator.ask("manage_match", match=won["match"], action="annul")
    assert points(await cup.when())["best"] == 3


async def test_three_share_a_table_and_each_takes_each_seat(cup):
    await cup.open(game="trio")
    for number in "1234":
        await cup.add(f"says {number}", lambda _, number=number: number)
    await cup.direct("start")
    assert points(await cup.when()) == {"says 4": 9, "says 3": 3, "says 2": 0, "says 1": 0}
    seats = Counter(
        (seat, who["name"]) for game in await cup.games() for seat, who in game["seats"].items()
    )
    assert (len(seats), set(seats.values())) == (12, {3})


async def test_a_swiss_survives_restarts_and_counts_each_game_once(cup):
    await cup.open(format="swiss", rounds=3, openings=True)
    for number in range(7):
        await cup.add(f"bot {number}")
    await cup.direct("start")
    for played in (1, 7):
        await answer_when(cup.operator, lambda page, n=played: len(page["matches"]) >= n, "history")
        await cup.site.restart()
        cup.operator = await cup.site.operator(token=cup.operator.token)
        for name, (bot, choose) in list(cup.bots.items()):
            await cup.add(name, choose, token=bot.token)
    shown, games = await cup.when(), await cup.games()
    assert shown["played"] == len(games) == 18
    assert len({tuple(who["name"] for who in game["seats"].values()) for game in games}) == 18
    assert sum(points(shown).values()) == 18 + 3 * 2
    assert not any(row["forfeits"] for row in shown["standings"])


async def test_those_who_are_away_or_leave_lose_by_name(cup):
    await cup.open(wait=0.3)
    for name in ("stays", "away", "leaves"):
        await cup.add(name)
    person = await cup.site.connect("never sits")
    await person.ask("enter", tournament=cup.id)
    await cup.bots["away"][0].close()
    await cup.direct("start")
    offer = await person.expect("offer")
    assert await person.refusal("abort", match=offer["match"]) == "not_seated"
    await cup.operator.ask("withdraw", tournament=cup.id, who="@leaves")
    rows = {row["name"]: row for row in (await cup.when())["standings"]}
    assert rows["away"]["forfeits"] == {"absent": 6}
    assert rows["never sits"]["forfeits"]["absent"] >= 2
    assert (rows["stays"]["forfeits"], rows["leaves"]["withdrawn"]) == ({}, True)
    assert rows["stays"]["points"] >= 4


async def test_a_ladder_pairs_whoever_is_online_until_it_is_stopped(cup):
    await cup.open(format="ladder", rest=0)
    await cup.direct("start")
    await cup.add("weak")
    await cup.add("also")
    await cup.when(lambda shown: shown["played"] >= 2)
    assert await cup.operator.refusal("enter", tournament=cup.id) == "not_allowed"
    await cup.add("best", perfectly)
    await cup.when(
        lambda shown: shown["standings"][0]["name"] == "best" and points(shown)["best"] > 3
    )
    await cup.direct("stop")
    await until(lambda: not cup.site.server.state.matches.by_id)
    assert (await cup.when())["standings"][0]["losses"] == 0


async def test_house_bots_enter_by_their_specs(cup):
    await cup.open()
    for spec in ("mcts:sims=10", "mcts: sims=10", "random"):
        await cup.operator.ask("enter", tournament=cup.id, who=spec)
    assert await cup.operator.refusal("enter", tournament=cup.id, who="uci:cmd=x") == "bad_spec"
    await cup.direct("start")
    cup.tasks.append(asyncio.create_task(play_ten(await cup.site.house_bot())))
    assert points(await cup.when()) == {"mcts:sims=10": 1, "random": 1}


@pytest.mark.parametrize(
    ("plan", "code"),
    [
        ({"game": "go"}, "unknown_game"),
        ({"seats": ["a"]}, "bad_seats"),
        ({"position": "10 a"}, "bad_position"),
        ({"position": "3 a", "rated": True}, "not_allowed"),
    ],
)
async def test_a_bad_plan_is_refused(site, plan, code):
    operator = await site.operator()
    assert await operator.refusal("organise", plan={"title": "Cup", "game": "ten"} | plan) == code
