"""Finding matches, players' pages, and files from the page."""

import base64
import gzip
import time

import pytest

from support.server import play

pytestmark = pytest.mark.on_both_databases

PGN = '[White "Müller"]\n[Black "50%_!"]\n[Date "1997.05.11"]\n\n1. e4 e5 1/2-1/2\n\n'


async def game(first, second, moves, **terms):
    seats = {"a": "me", "b": f"@{second.welcome['name']}"}
    created = await first.ask("create", game="ten", seats=seats, **{"unlisted": False, **terms})
    await second.ask("join", match=created["match"])
    await play(created["match"], (first, second), moves)
    return created["match"]


async def found(client, **wish):
    return [match["match"] for match in (await client.ask("history", **wish))["matches"]]


async def send_file(client, name, content, size=100):
    for offset in range(0, len(content) or 1, size):
        part = {"name": name, "offset": offset, "more": offset + size < len(content)}
        data = base64.b64encode(content[offset : offset + size]).decode()
        frames = [await client.request("import_file", data=data, **part)]
        if frames[0]["type"] == "error":
            break
    while frames[-1].get("more"):
        frames.append(await client.expect(id=frames[0]["id"]))
    return frames


async def test_filters(site):
    alice, bob, carol = [await site.connect(name) for name in ("Alice", "Bob", "Carol")]
    won, lost = await game(alice, bob, "22222"), await game(alice, carol, "222211")
    middle = time.time()
    other, hidden = await game(bob, carol, "22222"), await game(alice, bob, "22222", unlisted=True)
    [drawn] = (await send_file(bob, "old.pgn", PGN.encode()))[0]["matches"]
    assert await found(carol, player="ALI", result="won") == [won]
    assert await found(carol, who="@alice", result="lost") == [lost]
    assert await found(carol, who=alice.welcome["player"]) == [lost, won]
    assert await found(alice, who="@Alice") == [hidden, lost, won]
    assert await found(alice, mine=True, result="won") == [hidden, won]
    assert await found(alice, seat="b", result="won") == [lost]
    assert await found(alice, result="drawn") == await found(alice, until=10**9) == [drawn]
    assert await found(alice, since=middle) == [other]
    assert await found(alice, player="%_!") == await found(alice, player="MÜL") == [drawn]
    assert await found(alice, player="a_i") == await found(alice, player="\0") == []
    assert await alice.refusal("history", who="@nobody") == "unknown_player"


async def test_a_profile_has_ratings_over_time_and_a_record_against_each_opponent(site):
    alice, bob, carol = [await site.connect(name) for name in ("Alice", "Bob", "Carol")]
    for opponent, moves in ((bob, "22222"), (bob, "222211"), (carol, "22222")):
        await game(alice, opponent, moves, rated=True)
    await game(alice, carol, "22222", unlisted=True)
    profile = await bob.ask("profile", who="@alice")
    [rating] = profile["ratings"]
    first, second, third = (value for _, value in rating["ratings"])
    assert 1500 < first > second < third
    board = await bob.ask("leaderboard", game="ten")
    assert [each["rating"] for each in board["ratings"] if each["name"] == "Alice"] == [third]
    records = [(each["name"], each["wins"], each["losses"]) for each in profile["opponents"]]
    assert records == [("Bob", 1, 1), ("Carol", 1, 0)]
    assert [(each["who"], each["wins"]) for each in profile["games"]] == [("ten", 2)]
    assert (await alice.ask("profile", who="@alice"))["games"][0]["wins"] == 3


async def test_a_house_bot_has_one_page_however_its_spec_is_spelt(site):
    house, alice = await site.house_bot(), await site.connect("alice")
    seats = {"a": "me", "b": "mcts:seed=1,sims=10"}
    match = (await alice.ask("create", game="ten", seats=seats))["match"]
    await house.ask("join", match=match)
    await play(match, (alice, house), "22222")
    [opponent] = (await alice.ask("profile", who="@alice"))["opponents"]
    for who in (opponent["who"], "mcts:sims=10,seed=1", seats["b"]):
        profile = await alice.ask("profile", who=who)
        assert (profile["house"], profile["opponents"][0]["losses"]) == (True, 1)
        assert await found(alice, who=who) == [match]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.pgn", PGN.encode("utf-16")), ("../../b.PGN.gz", gzip.compress(PGN.encode()))],
    ids=["utf-16", "packed"],
)
async def test_a_file_is_read_however_it_was_saved(site, name, content):
    alice = await site.connect("alice")
    [match] = (await send_file(alice, name, content))[0]["matches"]
    assert (await alice.ask("watch", match=match))["seats"]["white"]["name"] == "Müller"


async def test_a_bad_game_is_named_and_spoils_no_other(site):
    frames = await send_file(await site.connect("a"), "x.pgn", f"1. e5 *\n\n{PGN}".encode())
    assert len(frames[0]["matches"]) == 1
    assert frames[0]["errors"][0].startswith("Game 1: move 1.")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.txt", b"Dear diary", "'notes.txt' holds no game"),
        ("empty.pgn", b"", "'empty.pgn' holds no game"),
        ("cut.zip", b"PK", "Cannot unpack 'cut.zip'"),
        ("big.pgn", b" " * 1001, "'big.pgn'"),
        ("bomb.pgn.gz", gzip.compress(b" " * 10**5), "'bomb.pgn.gz'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_file_of_no_use_is_refused_by_name(start, name, content, cause):
    alice = await (await start(import_bytes=1000)).connect("alice")
    [error] = await send_file(alice, name, content)
    assert cause in error["message"]
    assert "playout-" not in error["message"]
