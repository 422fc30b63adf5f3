import asyncio

from support.commands import playout, playout_json, running
from support.server import serving

STRONG = "mcts:sims=1000"


def test_a_round_robin_from_a_file(tmp_path):
    bots = f'["random", {{name = "best", spec = "{STRONG}"}}, "random"]'
    plan = f'game = "ten"\ngames = 30\nseed = 1\nbots = {bots}'
    (tmp_path / "cup.toml").write_text(plan)
    standings = playout_json("tournament", tmp_path / "cup.toml")["standings"]
    assert [row["wins"] + row["draws"] + row["losses"] for row in standings] == [60] * 3
    assert standings[0]["name"] == "best"
    assert standings[0]["elo"] > standings[0]["error"] > 0


def test_an_sprt_stops_when_it_knows():
    shown = playout("tournament", "ten", STRONG, "random", "--sprt", "0,50").stdout
    assert f"H1 accepted: {STRONG} is ahead" in shown


async def test_runners_are_compared_on_the_same_generated_maps_with_bots_from_elsewhere(tmp_path):
    async with serving(tmp_path / "server") as site:
        with running("bot", "random", "--url", site.url, "--name", "guest"):
            onlooker = await site.connect("onlooker")
            await onlooker.ask("lobby", follow=True)
            while not (await onlooker.expect("lobby"))["bots"]:
                pass
            bots = ("mcts:sims=300", "@guest", "random")
            arguments = (
                "tournament",
                "escape",
                *bots,
                "--games",
                3,
                "--seed",
                1,
                "--url",
                site.url,
            )
            result = await asyncio.to_thread(playout_json, *arguments)
        assert (result["games"], result["standings"][0]["name"]) == (9, "mcts:sims=300")
        maps = {}
        for match in (await onlooker.ask("history"))["matches"]:
            start = (await onlooker.ask("watch", match=match["match"]))["start"]
            maps.setdefault(start, []).append(match["seats"]["runner"]["name"])
        assert [sorted(runners) for runners in maps.values()] == [
            ["guest", "mcts:sims=300", "random"]
        ] * 3
