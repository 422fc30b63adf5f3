"""Reviews and analysis, with a house bot whose answers the test writes."""

import asyncio
import io

import chess.pgn
import pytest

from support.server import STATS, play


def judged(job):
    plies = range(len(job["moves"]) - job["last"], len(job["moves"]))
    fine = {"best": "1", "loss": 0, "mark": None, "value": 0.5}
    return [{"ply": ply, "seat": job["seats"][ply % 2], **fine} for ply in plies]


async def work(house, jobs):
    for _ in range(jobs):
        job = await house.expect("assess")
        await house.send("assessed", id=job["id"], moves=judged(job))


async def finished(site):
    alice, bob, match = await site.pair()
    await play(match, (alice, bob), "22222")
    return alice, bob, match


async def test_a_review_streams_in_and_is_made_once(site):
    house, (alice, bob, match) = await site.house_bot(), await finished(site)
    assert (await alice.ask("review", match=match, start=False))["type"] == "ok"
    await alice.send("review", match=match)
    await work(house, 1)
    assert len((await alice.expect("reviewing", done=4, total=5))["moves"]) == 4
    await bob.send("review", match=match, start=False)
    assert len((await bob.expect("reviewing", done=4))["moves"]) == 4
    await work(house, 1)
    whole = await alice.expect("reviewed")
    assert [move["ply"] for move in whole["moves"]] == [0, 1, 2, 3, 4]
    assert whole["accuracy"] == {"a": 1, "b": 1}
    assert await bob.expect("reviewed") == whole
    await site.restart()
    stored = await (await site.connect("carol")).ask("review", match=match)
    assert stored["moves"] == whole["moves"]


async def test_a_review_goes_on_when_its_asker_leaves(site):
    house, (alice, bob, match) = await site.house_bot(), await finished(site)
    await alice.send("review", match=match)
    await alice.expect("reviewing")
    await alice.close()
    await work(house, 2)
    assert (await bob.ask("review", match=match, start=False))["type"] == "reviewed"


async def test_refusals_name_their_cause(site):
    alice, bob, match = await site.pair()
    assert await alice.refusal("review", match=match) == "not_finished"
    assert await alice.refusal("review", match="nope") == "unknown_match"
    await play(match, (alice, bob), "22222")
    assert await alice.refusal("review", match=match) == "no_house_bot"
    assert await alice.refusal("assessed", moves=[]) == "not_allowed"


async def test_reviews_are_limited_for_each_player(start):
    site = await start(reviews=1, reviews_per_hour=2)
    house, alice = await site.house_bot(), await site.connect("asker")
    first, second, third = [(await finished(site))[2] for _ in range(3)]
    await alice.send("review", match=first)
    assert await alice.refusal("review", match=second) == "too_many_reviews"
    await work(house, 2)
    await alice.expect("reviewed")
    await asyncio.gather(alice.ask("review", match=second), work(house, 2))
    assert await alice.refusal("review", match=third) == "too_many_reviews"
    assert (await alice.ask("review", match=first))["type"] == "reviewed"


async def test_pgn_gets_the_marks_and_the_better_lines(site):
    house, (alice, bob, match) = await site.house_bot(), await site.pair("chess")
    await play(match, (alice, bob), ["f3", "e5", "g4", "Qh4#"])
    await alice.send("review", match=match)
    job = await house.expect("assess")
    moves = judged(job)
    moves[0] |= {"mark": "?!", "loss": 0.1, "line": ["no move"]}
    moves[2] |= {"mark": "??", "loss": 0.4, "best": "e2e4", "line": ["e2e4", "g8f6"]}
    await house.send("assessed", id=job["id"], moves=moves)
    await alice.expect("reviewed")
    text = (await alice.ask("export", match=match, format="pgn"))["text"]
    f3, e5, g4, _ = chess.pgn.read_game(io.StringIO(text)).mainline()
    assert (f3.nags, e5.nags, g4.nags) == ({6}, set(), {4})
    assert [e5.variations[1].san(), e5.variations[1].next().san()] == ["e4", "Nf6"]


async def test_a_search_streams_until_the_next_one_ends_it(site):
    house, alice = await site.house_bot(), await site.connect("alice")
    await alice.send("analyse", id=1, game="ten")
    job = await house.expect("analyse")
    await house.send("analysed", id=job["id"], stats=STATS, more=True)
    assert (await alice.expect("analysed", id=1))["more"]
    await alice.send("analyse", id=2, game="ten", moves=["1"])
    assert (await alice.expect("error", id=1))["code"] == "replaced_job"
    await house.expect("cancel", id=job["id"])
    await house.send("analysed", id=(await house.expect("analyse"))["id"], stats=STATS)
    assert "more" not in await alice.expect("analysed", id=2)


@pytest.mark.parametrize("kind", ["analyse", "assess", "trace"])
async def test_players_get_no_analysis_of_their_live_rated_match(site, kind):
    house, (alice, bob, match) = await site.house_bot(), await site.pair("chess", rated=True)
    now = (await play(match, (alice, bob), ["e4", "e5"]))["position"]
    for setup in (
        {"moves": ["e4"]},
        {"moves": ["e4", "e5"]},
        {"position": now, "moves": ["Nf3", "Nc6", "Bb5"]},
    ):
        assert await bob.refusal(kind, game="chess", **setup) == "in_rated_match"
    await bob.send(kind, game="chess", moves=["d4", "d5", "c4"])
    await house.expect(kind)
    await (await site.connect("carol")).send(kind, game="chess", position=now)
    await house.expect(kind)
    await alice.ask("resign", match=match)
    await alice.send(kind, game="chess", position=now)
    await house.expect(kind)
