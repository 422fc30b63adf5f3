"""What a release has stored must open in every later one.

`0.1-dump` holds rarer things in the formats of 0.1, its database as SQL. Never change it: add a
migration, and a new folder for a release that stores something new. Its secrets are made up.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from playout import PlayoutError
from playout.client.tokens import claim_token
from playout.folders import DataFolder
from playout.tournament.schedule import Fixture
from playout_clients.runner.identity import identity_of
from playout_clients.runner.plan_file import read_plan
from playout_clients.runner.run_log import open_run_log
from playout_server.feed.checkpoint import Checkpoint, InFile
from playout_server.store.packing import unpack_search
from playout_server.store.sqlite.schema import open_database
from support.server import serving

LIVE = ["livechess000", "takenback000", "escape000000", "invited00000", "housebot0000"]
RATED, IMPORTED = "rated0000000", "eqtzdzs5nxzb"
PLAN = {"game": "ten", "bots": ["random", "mcts:sims=100"], "games": 4, "clock": "1+0"}


@pytest.fixture
def data(tmp_path):
    folder = DataFolder(shutil.copytree(Path(__file__).parent / "0.1-dump", tmp_path / "data"))
    with closing(sqlite3.connect(folder.database)) as database:
        database.executescript((folder.path / "playout.sql").read_text("utf-8"))
    return folder


@pytest.fixture
async def site(data):
    async with serving(data.path) as site:
        yield site


@pytest.fixture
async def zoe(site, data):
    with claim_token(data.tokens, "own", "Zoë") as tokens:
        return await site.connect("Zoë", token=tokens.read())


def test_its_schema_becomes_that_of_a_new_database(data, tmp_path):
    """Fails if a migration that has shipped is edited."""

    def schema(path):
        with closing(open_database(path)) as database:
            return sorted(database.execute("SELECT name, sql FROM sqlite_master"))

    assert schema(data.database) == schema(tmp_path / "new.sqlite3")


async def test_players_keep_their_names_and_seats(site, zoe):
    assert (zoe.welcome["name"], zoe.welcome["matches"]) == ("Zoë", LIVE)
    assert (await site.connect("ZOË")).welcome["name"] == "ZOË-3"
    guest = await site.connect("zoë", token="sample-token-3")
    assert (await guest.expect("offer"))["match"] == "invited00000"
    house = await site.connect("house", "bot", token="sample-token-4", secret="sample-house-secret")
    assert house.welcome["matches"] == ["housebot0000"]


async def test_unfinished_matches_go_on(zoe):
    chess = await zoe.ask("watch", match="livechess000")
    assert (chess["notation"], chess["draw"]) == (["e4", "e5", "Nf3"], ["white"])
    assert (chess["tags"], round(chess["clocks"]["white"], -3)) == ({"Event": "Club"}, 602_000)
    assert (await zoe.ask("move", match="livechess000", ply=3, move="Nc6"))["seq"] == 5
    assert await zoe.refusal("move", match="takenback000", ply=0, move="2", seq=4) == "stale_move"
    assert (await zoe.ask("move", match="takenback000", ply=0, move="2"))["position"] == "2 b"
    assert "tick=2" in (await zoe.ask("move", match="escape000000", ply=1, move="e"))["position"]


async def test_statistics_are_still_read(zoe):
    record = json.loads((await zoe.ask("export", match="livechess000"))["text"])
    stats = record["moves"][2]["stats"]
    assert (stats["reused"], stats["candidates"][0]["proven"]) == (2, "draw")
    assert stats["tree"] == [{"parent": -1, "move": "g1f3", "visits": 9, "value": 0.75}]
    record = json.loads((await zoe.ask("export", match="escape000000"))["text"])
    assert record["moves"][0]["stats"]["heat"] == [[1, 2, 3]]


async def test_history_ratings_and_tournaments_stand(site, zoe):
    async def history(**query):
        return [match["match"] for match in (await zoe.ask("history", **query))["matches"]]

    assert await history() == [IMPORTED, RATED]
    assert await history(mine=True) == await history(tournament="cup") == [RATED]
    ratings = (await zoe.ask("leaderboard", game="ten"))["ratings"]
    assert [(row["name"], row["rating"]) for row in ratings] == [("Zoë", 1616.8), ("robot", 1383.2)]
    [cup] = (await zoe.ask("tournaments"))["tournaments"]
    assert (cup["title"], cup["standings"][0]["wins"], cup["sprt"]["elo1"]) == ("Cup", 1, 10)
    await site.connect("robot", "bot", token="sample-token-2")
    assert (await zoe.ask("rematch", match=RATED))["start"] == "5 a"


async def test_an_imported_game_is_known_when_it_is_imported_again(zoe):
    again = await zoe.ask(
        "import",
        game="chess",
        moves=[{"move": "e4", "clock": 60_000, "value": 0.5}],
        players={"white": "A", "black": "B"},
        outcome={"scores": {"white": 1, "black": 0}, "reason": "resignation"},
        tags={"Event": "Old"},
    )
    assert (again["match"], again["new"]) == (IMPORTED, False)
    assert "[%clk 0:01:00]" in (await zoe.ask("export", match=IMPORTED, format="pgn"))["text"]


async def test_mqtt_goes_on_from_its_checkpoint(site, data):
    feed = site.server.state.feed
    owed = await feed.read((await Checkpoint.load(InFile(data.mqtt_cursor), feed.cursor)).cursor)
    assert [event.match for event in owed] == [IMPORTED] * 3


def journal_of_the_run(data):
    plan = read_plan(PLAN)
    identity = f"own {identity_of(plan, '0 a')}"
    return open_run_log(data.runs, identity, identity, plan.schedule(solo=False), fresh=False)


def test_an_interrupted_run_is_found_and_resumed(data):
    with journal_of_the_run(data) as journal:
        assert (journal.id, journal.seed) == ("b2501d0fff47", 4134046281)
        [(fixture, result)] = journal.results.items()
        assert (fixture, result.points) == (Fixture(0, 1, 0, False), 1)


def test_the_journal_of_a_newer_release_is_refused_untouched(data):
    [path] = data.runs.iterdir()
    path.write_text(newer := path.read_text().replace('"version": 1', '"version": 99'))
    with pytest.raises(PlayoutError, match="newer Playout"), journal_of_the_run(data):
        pass
    assert path.read_text() == newer


def test_a_packed_search_stays_readable():
    packed = "28b52ffd245e5d0100f0393114325d7d0a3120310a2d310a3920390a352035"
    packed += "20350a32350a313235041007020408c1fcb4937741f61d376b"
    move = {"move": "1", "visits": 9, "value": 0.5}
    assert json.loads(unpack_search(bytes.fromhex(packed))) == {
        "simulations": 9,
        "value": 0.5,
        "pv": ["1", "2"],
        "candidates": [move | {"prior": 0.25, "exploration": 0.125}],
        "tree": [{"parent": -1} | move],
    }
