import asyncio

import pytest

pytestmark = pytest.mark.on_both_databases


async def test_a_link_makes_a_second_device_the_same_player_once(site):
    alice, _, match = await site.pair()
    stale, code = [(await alice.ask("link"))["code"] for _ in range(2)]
    phone = await site.greet(code=code)
    assert [phone.welcome[key] for key in ("player", "name")] == [alice.welcome["player"], "alice"]
    assert phone.token != alice.token
    await phone.ask("move", match=match, ply=0, move="1")
    await alice.expect("moved")
    for worthless in (stale, code, ""):
        assert (await site.greet(code=worthless)).welcome["code"] == "bad_code"


async def test_a_link_runs_out(start):
    site = await start(link_seconds=0.01)
    code = (await (await site.connect("alice")).ask("link"))["code"]
    await asyncio.sleep(0.05)
    assert (await site.greet(code=code)).welcome["code"] == "bad_code"


async def test_a_name_changed_on_one_device_is_kept_by_the_other(site):
    alice = await site.connect("alice")
    phone = await site.greet(code=(await alice.ask("link"))["code"])
    await site.connect("Alicia", token=phone.token)
    assert (await site.reconnect(alice, keep_name=True)).welcome["name"] == "Alicia"


async def test_signing_out_the_others_or_oneself(site):
    alice = await site.connect("alice")
    phone = await site.greet(code=(await alice.ask("link"))["code"])
    unused = await phone.ask("link")
    assert unused["devices"] == 2
    await alice.ask("sign_out", others=True)
    await phone.socket.wait_closed()
    assert phone.socket.close_code == 4001
    assert (await site.greet(code=unused["code"])).welcome["code"] == "bad_code"
    assert (await site.reconnect(phone)).welcome["player"] != alice.welcome["player"]
    assert (await site.reconnect(alice)).welcome["player"] == alice.welcome["player"]
    await alice.ask("sign_out")
    await alice.socket.wait_closed()
    assert (await site.reconnect(alice)).welcome["player"] != alice.welcome["player"]
