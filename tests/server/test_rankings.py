import pytest

from support.server import play, serving, until

pytestmark = pytest.mark.on_both_databases

ROW = {"name": "a", "wins": 1, "draws": 0, "losses": 0, "elo": 10, "error": 5}
CUP = {"tournament": "cup", "title": "Cup", "game": "ten", "format": "match", "status": "running"}
CUP |= {"played": 1, "total": 2, "standings": [ROW]}


@pytest.fixture
async def site(tmp_path):
    async with serving(tmp_path) as site:
        yield site


async def win(winner, loser, rated=True):
    seats = {"a": "me", "b": "open"}
    created = await winner.ask("create", game="ten", seats=seats, rated=rated)
    await loser.ask("join", match=created["match"])
    await play(created["match"], [winner, loser], "22222")


async def ratings(client, game="ten"):
    return (await client.ask("leaderboard", game=game))["ratings"]


async def test_only_rated_matches_count_and_each_counts_once_across_restarts(site):
    ada, bot = await site.connect("ada"), await site.connect("deep", "bot")
    await win(bot, ada, rated=False)
    assert await ratings(ada) == []
    await win(ada, bot)
    first, second = await ratings(ada)
    assert (first["name"], second["kind"]) == ("ada", "bot")
    assert first["rating"] - 1500 == pytest.approx(1500 - second["rating"], abs=0.11)
    assert first["rating"] > 1500
    await win(ada, bot)
    await site.restart()
    visitor = await site.connect("visitor")
    later, _ = await ratings(visitor)
    assert (later["games"], later["rating"] > first["rating"]) == (2, True)
    assert later["deviation"] < first["deviation"]
    assert await ratings(visitor) == await ratings(visitor)
    assert await ratings(visitor, "chess") == []


async def test_house_bots_are_rated_by_spec_and_nobody_by_playing_alone(site):
    house, ada = await site.house_bot(), await site.connect("ada")
    for seats in ({"a": "mcts", "b": "random"}, {"a": "classic", "b": "classic"}):
        match = (await ada.ask("create", game="ten", seats=seats, rated=True))["match"]
        for seat in seats:
            await house.ask("join", match=match, seat=seat)
        await play(match, [house, house], "22222")
    assert [(row["name"], row["house"]) for row in await ratings(ada)] == [
        ("mcts", True),
        ("random", True),
    ]


async def test_a_new_name_does_not_make_a_player_its_own_opponent(site):
    ada = await site.connect("ada")
    created = await ada.ask("create", game="ten", seats={"a": "open", "b": "me"}, rated=True)
    eve = await site.connect("eve", token=ada.token)
    await eve.ask("join", match=created["match"], seat="a")
    await eve.ask("resign", match=created["match"])
    assert await ratings(eve) == []


async def test_a_solo_game_is_rated_against_its_start_which_soon_gives_little(site):
    ada, seen = await site.operator("ada"), [1500]
    for _ in range(3):
        created = await ada.ask(
            "create", game="escape", seats={"runner": "me"}, position="P.RE", rated=True
        )
        await ada.ask("move", match=created["match"], ply=0, move="e")
        [row] = await ratings(ada, "escape")
        seen.append(row["rating"])
    assert seen[1] - seen[0] > seen[2] - seen[1] > seen[3] - seen[2] > 0


async def test_standings_reach_followers_outlast_a_restart_and_are_their_organisers_alone(site):
    organiser, other = await site.connect("organiser"), await site.connect("other")
    await other.ask("tournaments", follow=True)
    await organiser.ask("publish", **CUP)
    assert (await other.expect("standings"))["standings"] == [ROW]
    assert await other.refusal("publish", **CUP) == "not_allowed"
    over = {"game": "ten", "seats": {"a": "me", "b": "open"}, "position": "10 a"}
    assert await other.refusal("create", **over, tournament="cup") == "not_allowed"
    inside = await organiser.ask("create", **over, tournament="cup")
    await organiser.ask("create", **over)
    await site.restart()
    other = await site.reconnect(other)
    [cup] = (await other.ask("tournaments", tournament="cup"))["tournaments"]
    assert (cup["status"], cup["standings"]) == ("stopped", [ROW])
    [listed] = (await other.ask("history", tournament="cup"))["matches"]
    assert (listed["match"], listed["tournament"]) == (inside["match"], "cup")


@pytest.mark.parametrize(
    ("kind", "rated", "allowed"),
    [("bot", False, True), ("bot", True, False), ("human", False, False)],
)
async def test_who_may_adjudicate(site, kind, rated, allowed):
    driver, players = (
        await site.operator(),
        [await site.connect(name, kind) for name in "xy"],
    )
    match = (await driver.ask("create", game="ten", seats={"a": "@x", "b": "@y"}, rated=rated))[
        "match"
    ]
    for player in players:
        await player.ask("join", match=match)
    scores = {"a": 0, "b": 1}
    assert await players[1].refusal("adjudicate", match=match, scores=scores) == "not_allowed"
    answer = await driver.request("adjudicate", match=match, scores=scores)
    assert answer.get("outcome") == (
        {"scores": scores, "reason": "adjudication"} if allowed else None
    )


async def cup_match(site, **terms):
    """An organiser, its two bots, and their live match, in which both have moved."""
    organiser = await site.operator()
    bots = [await site.connect(name, "bot") for name in "xy"]
    await organiser.ask("publish", **CUP)
    seats = {"a": "@x", "b": "@y"}
    created = await organiser.ask("create", game="ten", seats=seats, tournament="cup", **terms)
    for bot in bots:
        await bot.ask("join", match=created["match"])
    await play(created["match"], bots, "11")
    return organiser, bots, created["match"]


async def test_an_organiser_calls_off_its_rated_matches(site):
    organiser, _, match = await cup_match(site, rated=True)
    assert (await organiser.ask("abort", match=match))["outcome"]["scores"] == {}
    assert await ratings(organiser) == []


@pytest.mark.parametrize("killed", [True, False])
async def test_a_bot_that_goes_down_with_its_organiser_loses_nothing(tmp_path, killed):
    async with serving(tmp_path, bot_grace_seconds=0.05) as site:
        organiser, (stayer, leaver), _ = await cup_match(site, rated=True)
        if killed:
            await organiser.close()
            await until(lambda: len(site.server.state.online.by_id) == 2)
        await leaver.close()
        scores = (await stayer.expect("ended"))["outcome"]["scores"]
        assert scores == ({} if killed else {"a": 1, "b": 0})
        assert len(await ratings(stayer)) == len(scores)


async def test_no_move_of_a_tournament_is_taken_back(site):
    _, bots, match = await cup_match(site)
    assert await bots[0].refusal("takeback", match=match) == "not_allowed"
