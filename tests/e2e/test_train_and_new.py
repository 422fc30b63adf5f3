import csv
import re
from xml.etree import ElementTree

import pytest

from support.commands import playout, playout_json, refusal, running, wait_for
from support.once import toy_file


def test_a_starter_game_checks_trains_survives_a_kill_and_plays(tmp_path):
    assert "class MyGame" in playout("new", "game", "my-game", cwd=tmp_path).stdout
    game, folder = f"{tmp_path}/my_game.py:MyGame", tmp_path / "run"
    assert "kernel agrees" in playout("check", game, "--games", 3).stdout

    with running("train", folder, "--game", game, "--minutes", 5) as training:
        wait_for((folder / "curve.svg").exists)
        training.kill()
    resumed = playout("train", folder, "--game", game, "--minutes", 0.02)
    assert "Resuming after generation" in resumed.stderr
    assert f"mcts:nets={folder}/nets.npz" in resumed.stdout
    with (folder / "curve.csv").open() as file:
        generations = [int(row["generation"]) for row in csv.DictReader(file)]
    assert len(generations) > 1 and generations == sorted(set(generations))
    points = ElementTree.parse(folder / "curve.svg").findall("{*}circle")
    assert len(points) == len(generations)

    bot = f"mcts:sims=200,nets={folder}/nets.npz"
    report = playout_json("match", game, bot, "random", "--games", 4, "--openings", "none")
    assert report["standings"][0]["wins"] == 4


def test_a_starter_bot_plays_and_is_never_overwritten(tmp_path):
    assert playout("new", "bot", "Bot", cwd=tmp_path).returncode == 0
    report = playout_json(
        "analyse", "ten", "--position", "8 a", "--bot", f"{tmp_path}/bot.py:MyBot:tries=30"
    )
    assert report["move"] == "2"
    assert "exists already" in refusal("new", "bot", "bot.py", cwd=tmp_path)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("new", "game", "1; rm"), "A name is a letter"),
        (("new", "game", "chess"), "a game chess already"),
        (("train", "--game", "ten"), "ten cannot learn by self-play"),
        (("train", "--minutes", 1), "--minutes is not for chess"),
        (("train", "--game", "hex", "--round", "1,1,1"), "--round is not for hex"),
    ],
)
def test_refusals(tmp_path, arguments, complaint):
    assert complaint in refusal(*arguments, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_check_names_the_line_that_cannot_be_compiled(tmp_path):
    done = playout(
        "check", toy_file(tmp_path, "def reward(self, seat): return {0: 1}.get(seat, 0)")
    )
    assert done.returncode == 1
    assert re.search(r"line \d+: def reward", done.stderr) and "use a list" in done.stderr
