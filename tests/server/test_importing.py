import asyncio

import pytest

from support.server import serving

pytestmark = pytest.mark.on_both_databases


def game(*moves, **fields):
    return {
        "game": "chess",
        "moves": [{"move": move} for move in moves],
        "players": {"white": "Réti", "black": "<b>\nTartakower"},
        "outcome": {"scores": {"white": 1, "black": 0}, "reason": "resignation"},
        **fields,
    }


@pytest.fixture
async def site(tmp_path):
    async with serving(tmp_path) as site:
        yield site


async def test_an_imported_game_replays_and_is_stored_once(site):
    clients = [await site.connect(name) for name in "xy"]
    long_one = game(*["Nf3", "Nf6", "Ng1", "Ng8"] * 3, "e4")
    answers = await asyncio.gather(*(client.ask("import", **long_one) for client in clients))
    assert sorted(answer["new"] for answer in answers) == [False, True]
    await site.restart()
    client = await site.connect("z")
    [listed] = (await client.ask("history"))["matches"]
    assert (listed["imported"], listed["seats"]["black"]["name"]) == (True, "<b> Tartakower")
    await client.ask("watch", match=listed["match"], since=0)
    assert [frame["turn"] for frame in await client.drain("moved")] == ["black", "white"] * 6 + [
        "black"
    ]
    assert await client.refusal("move", match=listed["match"], ply=13, move="e5") == "match_over"


@pytest.mark.parametrize(
    ("upload", "code"),
    [
        (game("e4", "e4"), "illegal_move"),
        (game("f3", "e5", "g4", "Qh4", "a3"), "illegal_move"),
        (game(players={"white": "alone"}), "bad_seats"),
        (game(outcome={"scores": {"red": 1}, "reason": ""}), "bad_seats"),
        (game(game="go"), "unknown_game"),
    ],
)
async def test_a_bad_game_leaves_no_trace(site, upload, code):
    client = await site.connect("x")
    assert await client.refusal("import", **upload) == code
    assert (await client.ask("history"))["matches"] == []


async def test_an_imported_name_invites_nobody_to_a_rematch(site):
    client, _ = await site.connect("x"), await site.connect("y")
    imported = await client.ask("import", **game("e4", players={"white": "x", "black": "y"}))
    assert await client.refusal("rematch", match=imported["match"]) == "not_allowed"


async def test_the_history_has_the_file_s_own_date(site):
    client = await site.connect("x")
    for tags in ({"Date": "1997.??.??"}, {"Date": "2023.04.09"}, {}):
        await client.ask("import", **game("e4", tags=tags))
    dates = [match.get("date") for match in (await client.ask("history"))["matches"]]
    assert dates == [None, "2023-04-09", "1997"]
