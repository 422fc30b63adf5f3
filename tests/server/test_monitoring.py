import asyncio
import logging
import urllib.request
from urllib.error import HTTPError

import pytest
from outside_servers import free_port
from prometheus_client.parser import text_string_to_metric_families

from support.broker import play


async def scrape(site, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(f"{site.url}metrics", headers=headers)
    with await asyncio.to_thread(opener.open, request) as answer:
        families = text_string_to_metric_families(answer.read().decode())
    samples = [sample for family in families for sample in family.samples]
    return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}


async def test_metrics_follow_play(start):
    site = await start(mqtt=f"mqtt://127.0.0.1:{free_port()}")
    first, second, match = await site.pair()
    await play(first, second, match, "22222")
    await site.pair("chess")
    await site.house_bot()
    reason = (await first.expect("ended"))["outcome"]["reason"]
    figures = await scrape(site)
    expected = {
        "playout_connections": 5,
        "playout_matches chess live": 1,
        "playout_matches ten live": 0,
        "playout_bots house": 1,
        "playout_bots outside": 0,
        "playout_moves_total ten": 5,
        f"playout_matches_finished_total ten {reason}": 1,
        "playout_move_delay_seconds_count": 4,
        "playout_storage_failing": 0,
        "playout_mqtt_connected": 0,
        "playout_mqtt_behind": 10,
    }
    assert {name: figures.get(name) for name in expected} == expected
    assert figures["playout_move_delay_seconds_sum"] > 0


async def test_a_key_guards_the_metrics(start):
    site = await start(key="sésame")
    for headers in ({}, {"Authorization": "Bearer barley"}):
        with pytest.raises(HTTPError, match="401"):
            await scrape(site, **headers)
    assert await scrape(site, Authorization="Bearer sésame".encode())


async def test_the_log_tells_of_matches_but_of_no_secret(site, caplog):
    caplog.set_level(logging.INFO)
    first, _, match = await site.pair()
    await first.ask("resign", match=match)
    _, _, unlisted = await site.pair(unlisted=True)
    assert f"Match {match} of ten created: a 'alice', b 'open'" in caplog.text
    assert f"Match {match} of ten ended at ply 0: resignation, 'alice' 0, 'bob' 1" in caplog.text
    assert "Unlisted match of ten created" in caplog.text
    assert unlisted not in caplog.text
    assert first.token not in caplog.text


async def test_a_flood_of_matches_does_not_flood_the_log(start, caplog, monkeypatch):
    monkeypatch.setattr("playout_server.monitoring.match_log.LINES_PER_SECOND", 1)
    caplog.set_level(logging.INFO)
    client = await (await start()).connect("alice")
    for _ in range(200):
        await client.send("create", game="ten", seats={"a": "me", "b": "open"})
    await client.drain()
    assert 2 <= caplog.text.count("created") < 100


async def test_imported_games_are_not_counted_as_play(site):
    before, client = await scrape(site), await site.connect("importer")
    outcome = {"scores": {}, "reason": "any text"}
    await client.ask(
        "import", game="ten", moves=[{"move": "1"}], players={"a": "x", "b": "y"}, outcome=outcome
    )
    after = await scrape(site)
    assert (after.keys(), after["playout_moves_total ten"]) == (before.keys(), 0)
