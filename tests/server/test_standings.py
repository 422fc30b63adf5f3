"""What the server makes of published standings, and long lists of tournaments and ratings."""

import pytest

from playout_server.store.ratings import Skill
from support.server import play, serving

pytestmark = pytest.mark.on_both_databases

CUP = {"tournament": "cup", "title": "Class cup (final)", "game": "ten", "format": "match"}
CUP |= {"status": "running", "played": 1, "total": 2}


def row(name, wins, losses, elo):
    return {"name": name, "wins": wins, "draws": 0, "losses": losses, "elo": elo, "error": 1}


@pytest.fixture
async def site(tmp_path):
    async with serving(tmp_path) as site:
        yield site


async def cup_won_by_x(site, **terms):
    organiser = await site.connect("teacher")
    bots = [await site.connect(name, "bot") for name in "xy"]
    await organiser.ask("publish", **CUP)
    terms |= {"seats": {"a": "@x", "b": "@y"}, "position": "9 a", "tournament": "cup"}
    match = (await organiser.ask("create", game="ten", **terms))["match"]
    for bot in bots:
        await bot.ask("join", match=match)
    await play(match, bots, ["1"])
    return organiser


async def published(client, **fields):
    await client.ask("publish", **CUP | fields)
    return (await client.ask("tournaments"))["tournaments"][0]


@pytest.mark.parametrize(
    ("standings", "claimed"),
    [
        ([row("x", 1, 0, 190.8), row("y", 0, 1, -190.8)], False),
        ([row("y", 1, 0, 190.8), row("x", 0, 1, -190.8)], True),
        ([row("x", 1, 0, 900), row("y", 0, 1, -900)], True),
        ([row("y", 0, 1, -190.8), row("x", 1, 0, 190.8)], True),
    ],
)
async def test_standings_that_the_games_do_not_back_are_their_organisers_claim(
    site, standings, claimed
):
    lies = {"claimed": False, "organiser": "the head", "counted": standings, "played": 99}
    cup = await published(await cup_won_by_x(site), standings=standings, **lies)
    assert (cup["claimed"], cup["organiser"], cup["played"]) == (
        claimed,
        "teacher",
        99 if claimed else 1,
    )
    counted = cup["counted"] if claimed else cup["standings"]
    assert [(each["name"], each["wins"]) for each in counted] == [("x", 1), ("y", 0)]


async def test_without_a_claim_the_server_counts_the_listed_games_and_runs_the_test(site):
    organiser = await cup_won_by_x(site)
    sprt = {"elo0": 0, "elo1": 5, "llr": 9, "bound": 3, "verdict": "H1"}
    cup = await published(organiser, entrants=["@X", "@y"], sprt=sprt)
    assert (cup["claimed"], cup["standings"][0]["wins"], cup["sprt"]["verdict"]) == (False, 1, None)
    absurd = sprt | {"elo1": 1e300}
    assert (await published(organiser, entrants=["@x", "@y"], sprt=absurd))["sprt"] is None
    assert (await published(organiser, entrants=["@x"], total=2**53))["played"] == 0


async def test_an_unlisted_game_is_not_given_away_by_the_standings(site):
    organiser = await cup_won_by_x(site, unlisted=True)
    assert (await published(organiser, entrants=["@x", "@y"]))["played"] == 0


async def test_followers_hear_at_once_that_an_organiser_is_gone(site):
    organiser, follower = await site.connect("teacher"), await site.connect("follower")
    await follower.ask("tournaments", follow=True)
    await organiser.ask("publish", **CUP)
    organiser.socket.transport.abort()
    assert (await follower.expect("standings", status="stopped"))["tournament"] == "cup"


async def test_a_tournament_cannot_take_the_id_of_a_match(site):
    first, _, match = await site.pair()
    assert await first.refusal("publish", **CUP | {"tournament": match}) == "not_allowed"


async def test_tournaments_come_in_pages(site):
    organiser = await site.connect("teacher")
    for number in range(52):
        await organiser.ask("publish", **CUP | {"tournament": str(number)})
    first = await organiser.ask("tournaments")
    last = await organiser.ask("tournaments", before=first["next"])
    listed = [int(each["tournament"]) for each in first["tournaments"] + last["tournaments"]]
    assert (listed, last["next"]) == (list(reversed(range(52))), None)


async def test_ratings_come_in_pages(site):
    skills = [Skill("ten", str(n), str(n), "bot", 2000 - n, 50, 1, 0) for n in range(101)]
    await site.server.state.store.ratings.save_skills(skills)
    viewer = await site.connect("viewer")
    first = await viewer.ask("leaderboard", game="ten")
    last = await viewer.ask("leaderboard", game="ten", offset=first["next"])
    listed = [int(each["name"]) for each in first["ratings"] + last["ratings"]]
    assert (listed, last["next"]) == (list(range(101)), None)


async def test_every_spelling_of_a_house_bot_has_one_rating(site):
    house, ada = await site.house_bot(), await site.connect("ada")
    for spec in ("mcts", "mcts:threads=1", "mcts:level=08", "mcts:level=8.0"):
        created = await ada.ask("create", game="ten", seats={"a": "me", "b": spec}, rated=True)
        await house.ask("join", match=created["match"], seat="b")
        await play(created["match"], [ada, house], "22222")
    ratings = (await ada.ask("leaderboard", game="ten"))["ratings"]
    assert [(each["name"], each["games"]) for each in ratings] == [("ada", 4), ("mcts:level=8", 4)]
