import asyncio


async def redeem(site, code):
    client = await site.open()
    client.welcome = await client.request(
        "hello", protocol=1, name="Guest", kind="human", code=code
    )
    return client


async def test_a_link_makes_a_second_device_the_same_player_once(site):
    alice, _, match = await site.pair()
    stale, code = [(await alice.ask("link"))["code"] for _ in range(2)]
    phone = await redeem(site, code)
    assert [phone.welcome[key] for key in ("player", "name")] == [alice.welcome["player"], "alice"]
    assert phone.token != alice.token
    await phone.ask("move", match=match, ply=0, move="1")
    await alice.expect("moved")
    for worthless in (stale, code, ""):
        assert (await redeem(site, worthless)).welcome["code"] == "bad_code"
    assert code.encode() not in site.settings.data.database.read_bytes()


async def test_a_link_runs_out(start):
    site = await start(link_seconds=0.01)
    code = (await (await site.connect("alice")).ask("link"))["code"]
    await asyncio.sleep(0.05)
    assert (await redeem(site, code)).welcome["code"] == "bad_code"


async def test_a_name_changed_on_one_device_is_kept_by_the_other(site):
    alice = await site.connect("alice")
    phone = await redeem(site, (await alice.ask("link"))["code"])
    await site.connect("Alicia", token=phone.token)
    assert (await site.reconnect(alice, keep_name=True)).welcome["name"] == "Alicia"


async def test_signing_out_the_others_or_oneself(site):
    alice = await site.connect("alice")
    phone = await redeem(site, (await alice.ask("link"))["code"])
    unused = await phone.ask("link")
    assert unused["devices"] == 2
    await alice.ask("sign_out", others=True)
    await phone.socket.wait_closed()
    assert phone.socket.close_code == 4001
    assert (await redeem(site, unused["code"])).welcome["code"] == "bad_code"
    assert (await site.reconnect(phone)).welcome["player"] != alice.welcome["player"]
    assert (await site.reconnect(alice)).welcome["player"] == alice.welcome["player"]
    await alice.ask("sign_out")
    await alice.socket.wait_closed()
    assert (await site.reconnect(alice)).welcome["player"] != alice.welcome["player"]
