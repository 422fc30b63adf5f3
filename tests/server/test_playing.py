STATS = {"simulations": 10, "value": 0.75, "pv": ["1"], "candidates": [{"move": "1", "visits": 9}]}


async def play(match, players, moves, first_ply=0):
    for ply, move in enumerate(moves, first_ply):
        moved = await players[ply % 2].ask("move", match=match, ply=ply, move=move)
    return moved


async def test_a_person_plays_a_house_bot_while_another_watches(site):
    bot, alice, carol = await site.house_bot(), await site.connect("a"), await site.connect("c")
    seats = {"a": "mcts: sims=10", "b": "me"}
    match = (await alice.ask("create", game="ten", seats=seats, position="7 a"))["match"]
    offer = await bot.expect("offer")
    assert (offer["match"], offer["seat"], offer["spec"]) == (match, "a", "mcts:sims=10")
    seated = await bot.ask("join", match=match, seat="a")
    assert seated["seats"]["a"]["name"] == "mcts:sims=10"
    assert (await carol.ask("watch", match=match))["status"] == "live"

    await bot.send("thinking", match=match, ply=0, stats=STATS)
    await bot.send("move", match=match, ply=0, move="1", stats=STATS)
    assert (await carol.expect())["type"] == "thinking"
    assert (await carol.expect("moved"))["stats"]["value"] == 0.75
    await alice.ask("move", match=match, ply=1, move="2")
    for client in (alice, bot, carol):
        outcome = (await client.expect("ended"))["outcome"]
        assert outcome == {"scores": {"a": 0, "b": 1}, "reason": "reached ten"}

    assert not site.server.arena.tables.by_id
    assert (await carol.ask("watch", match=match))["moves"] == ["1", "2"]
    assert (await carol.ask("lobby"))["finished"][0]["match"] == match
    assert (await carol.ask("history"))["matches"][0]["plies"] == 2
    assert (await carol.ask("export", match=match))["filename"] == f"ten-{match}.json"
    assert "chess" in [game["game"] for game in (await carol.ask("games"))["games"]]
    assert (await carol.ask("inspect", game="chess", moves=["e2e4"]))["notation"] == ["e4"]
