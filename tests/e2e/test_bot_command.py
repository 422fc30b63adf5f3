"""`playout bot`, against a server that comes and goes."""

from support.commands import refusal, running
from support.server import serving


async def ready_bots(client, count=1):
    lobby = await client.ask("lobby", follow=True)
    while sum(bot["ready"] for bot in lobby["bots"]) < count:
        lobby = await client.expect("lobby")
    return lobby["bots"]


async def test_a_bot_waits_for_its_server_and_outlives_a_restart(tmp_path, unused_tcp_port):
    url = f"http://127.0.0.1:{unused_tcp_port}/"
    with running("bot", "random", "--url", url, "--game", "ten", "--name", "dicey"):
        async with serving(tmp_path / "server", port=unused_tcp_port) as site:
            player = await site.connect("player")
            [bot] = await ready_bots(player)
            assert (bot["name"], bot["games"], bot["house"]) == ("dicey", ["ten"], False)
            created = await player.ask("create", game="ten", seats={"a": "me", "b": "@dicey"})
            await player.expect("snapshot", status="live")
            await site.restart()
            player = await site.reconnect(player)
            await player.ask("move", match=created["match"], ply=0, move="1")
            assert (await player.expect("moved", ply=1))["stats"] is not None


async def test_a_full_bot_declines_and_says_why(tmp_path):
    async with serving(tmp_path / "server") as site:
        with running("bot", "random", "--url", site.url, "--seats", 1):
            player = await site.connect("player")
            await ready_bots(player)
            await player.ask("create", game="ten", seats={"a": "me", "b": "@random"})
            await player.expect("snapshot", status="live")
            await player.ask("create", game="ten", seats={"a": "me", "b": "@random"})
            assert "as many matches" in (await player.expect("ended"))["outcome"]["detail"]


async def test_another_house_bot_takes_over_from_one_that_died(tmp_path):
    async with serving(tmp_path / "server", handover_seconds=0.2) as site:
        first, player = await site.house_bot(), await site.connect("player")
        match = (await player.ask("create", game="ten", seats={"a": "random", "b": "me"}))["match"]
        await first.ask("join", match=match, seat="a")
        secret = site.settings.data.house_secret
        with running("bot", "house", "--url", site.url, "--secret-file", secret, "--game", "ten"):
            await ready_bots(player, 2)
            await first.close()
            assert (await player.expect("moved"))["seat"] == "a"


def test_a_bad_spec_or_game_is_one_line():
    assert "no key 'sim'" in refusal("bot", "mcts:sim=5")
    assert "no game 'go'" in refusal("bot", "random", "--game", "go")
