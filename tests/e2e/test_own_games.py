"""Games that Playout has never heard of, through the real commands."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from websockets.asyncio.server import serve

from playout.protocol.lab import Trace
from playout_bots.process import jobs
from support.commands import hosting, playout, playout_json, refusal, running
from support.planning import EXAMPLES
from support.server import RawClient, until

NIM, TRIP = f"{EXAMPLES}/nim.py:Nim", f"{EXAMPLES}/trip.py:Trip"
MARKER = "open(__file__ + '.ran', 'w').close()\n"


def test_a_plan_brings_its_game_to_a_server_on_demand(tmp_path):
    folder = tmp_path / "my games"
    folder.mkdir()
    shutil.copy(EXAMPLES / "trip.py", folder)
    plan = 'game = "trip.py:Trip"\nbots = ["mcts:sims=20", "random"]\ngames = 2\n'
    (folder / "plan.toml").write_text(plan)
    standings = playout_json("tournament", "my games/plan.toml", cwd=tmp_path)["standings"]
    assert [row["wins"] + row["draws"] + row["losses"] for row in standings] == [2, 2]


def test_a_person_plays_one_from_a_file():
    done = playout("play", NIM, "--position", '{"stones": 5}', "--bot", "random", input="3\n1\n")
    assert done.returncode == 0, done.stderr
    assert '"stones": 2' in done.stdout
    assert "took the last stone" in done.stdout


def test_analyse_takes_a_file():
    assert playout_json("analyse", NIM, "--moves", "3 3", "--bot", "mcts:sims=500")["move"] == "3"


async def test_up_hosts_plays_and_traces_games_and_loads_nothing_for_the_network(tmp_path):
    (tmp_path / "m.py").write_text(MARKER)
    nim = (EXAMPLES / "nim.py").read_text()
    broken = nim.replace("Nim", "Broken").replace(
        "    seats =", '    kernel = "no:Such"\n    seats ='
    )
    (tmp_path / "broken.py").write_text(broken)
    flags = ["--game", "broken.py:Broken", "--game", NIM, "--game", TRIP]
    with hosting("up", *flags, cwd=tmp_path) as server:
        client = await RawClient.open(server.url)
        await client.hello("alice")
        hosted = {game["game"] for game in (await client.ask("games"))["games"]}
        assert hosted == {
            "ten",
            "chess",
            "escape",
            "connect4",
            "reversi",
            "hex",
            "broken",
            "nim",
            "trip",
        }

        await client.ask("create", game="broken", seats={"first": "mcts", "second": "me"})
        assert (await client.expect("ended"))["outcome"]["reason"] == "declined"
        await client.ask("create", game="trip", seats={"traveller": "mcts:sims=50"})
        assert (await client.expect("ended"))["outcome"]["reason"] == "home again"
        assert (await client.expect("moved", ply=1))["seat"] == "chance"
        assert len((await client.ask("trace", game="nim", detail=3))["simulations"]) == 3

        for kind in ("create", "inspect", "trace", "solve"):
            seats = {"a": "me"} if kind == "create" else None
            assert await client.refusal(kind, game="m.py:M", seats=seats) == "unknown_game"
        await client.close()
    assert not (tmp_path / "m.py.ran").exists()


async def test_a_bot_loads_nothing_for_an_offer(tmp_path):
    (tmp_path / "m.py").write_text(MARKER)
    heard = []

    async def pretend(socket):
        await socket.recv()
        welcome = {"player": "p", "name": "random", "token": "t", "matches": [], "protocol": 1}
        offer = {"match": "1", "game": "m.py:M", "seat": "a", "seats": ["a"], "clock": None}
        await socket.send(json.dumps({"type": "welcome", **welcome}))
        await socket.send(json.dumps({"type": "offer", "start": "", "options": {}, **offer}))
        async for frame in socket:
            heard.append(json.loads(frame))

    async with serve(pretend, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        with running("bot", "random", "--url", url, cwd=tmp_path) as bot:
            await until(lambda: any(frame["type"] == "decline" for frame in heard))
            bot.kill()
    assert any("no game 'm.py:M'" in frame.get("reason", "") for frame in heard)
    assert not (tmp_path / "m.py.ran").exists()


def test_a_job_loads_nothing(tmp_path, monkeypatch):
    (tmp_path / "m.py").write_text(MARKER)
    monkeypatch.chdir(tmp_path)
    assert jobs.answer(Trace(game="m.py:M")).code == "unknown_game"
    assert not (tmp_path / "m.py.ran").exists()


def test_a_running_server_that_lacks_the_game_is_named_with_the_remedy():
    with hosting("serve") as server:
        for command in (
            ("match", NIM, "random", "random"),
            ("play", NIM, "--url", server.url),
            ("bot", "random", "--game", NIM, "--url", server.url),
        ):
            done = playout(*command)
            assert done.returncode == 1
            assert "Traceback" not in done.stderr
            assert done.stderr.endswith(f"does not host nim; restart it with --game {NIM}\n")


def test_a_server_whose_copy_of_the_rules_differs_is_refused(tmp_path):
    (file := tmp_path / "nim.py").write_text(nim := (EXAMPLES / "nim.py").read_text())
    with hosting("serve", "--game", game := f"{file}:Nim"):
        file.write_text(nim.replace("seat != self.turn()", "seat == self.turn()"))
        assert "server's copy of nim differs" in refusal("match", game, "random", "random")
        done = playout("bot", "random", "--game", game)
        assert (done.returncode, "differs" in done.stderr) == (1, True)


def install(folder, name, entry_points, **modules):
    """Builds a real distribution, and installs it into `folder / "site"`."""
    source = folder / name
    source.mkdir()
    for module, text in modules.items():
        (source / f"{module}.py").write_text(text)
    (source / "pyproject.toml").write_text(
        f'[project]\nname = "{name}"\nversion = "1"\n'
        f'[project.entry-points."playout.games"]\n{entry_points}\n'
        '[tool.hatch.build.targets.wheel]\ninclude = ["*.py"]\n'
    )
    python = [sys.executable, "-m"]
    subprocess.run([*python, "hatchling", "build", "-t", "wheel"], cwd=source, check=True)
    [wheel] = (source / "dist").iterdir()
    flags = ["--no-index", "--no-cache", "--python", sys.executable, "--target", folder / "site"]
    subprocess.run([*python, "uv", "pip", "install", *flags, wheel], check=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    entries = """
        nim = "piles:Nim"
        ten = "piles:Nim"
        heap = "piles:Nim"
        lost = "nowhere:Game"
        plain = "piles:replace"
        twice = "piles:Nim"
    """
    install(folder, "piles", entries, piles=(EXAMPLES / "nim.py").read_text())
    install(folder, "rival", 'twice = "rival:Game"', rival="")
    return str(folder / "site")


def test_an_installed_game_is_played_whatever_else_is_broken(site):
    environment = os.environ | {"PYTHONPATH": site}
    result = playout_json(
        "match",
        "nim",
        "mcts:sims=2000",
        "random",
        "--games",
        1,
        "--openings",
        "none",
        env=environment,
    )
    assert result["wins"] == 1


def test_each_broken_entry_point_says_what_is_wrong(site):
    script = (
        "from playout.games import *; print(*(game.title for game in working_games()), sep=',')"
    )
    environment = os.environ | {"PYTHONPATH": site}
    done = playout("-c", script, program=sys.executable, env=environment)
    assert set(done.stdout.strip().split(",")) >= {"Add to ten", "Chess", "Nim"}
    for words in (
        "Ignoring piles:Nim: the id 'ten' is Playout's own",
        "has the id 'nim', but is registered as 'heap'",
        "Cannot load nowhere:Game: ModuleNotFoundError",
        "piles:replace must be a subclass of Game",
        "are registered as 'twice'",
    ):
        assert words in done.stderr


def test_a_fault_in_the_rules_ends_a_run_with_its_line(tmp_path):
    nim = (EXAMPLES / "nim.py").read_text()
    (tmp_path / "nim.py").write_text(nim + "\n    def notation(self, move):\n        1 / 0\n")
    done = playout("match", "nim.py:Nim", "random", "random", "--games", 1, cwd=tmp_path)
    assert done.returncode == 1
    line = len(nim.splitlines()) + 3
    assert f"nim.py, line {line}: ZeroDivisionError" in done.stderr.splitlines()[-1]


def test_a_kernel_that_does_not_compile_is_reported_at_its_line(tmp_path):
    shutil.copy(EXAMPLES / "connect_four.py", tmp_path)
    kernel = (EXAMPLES / "connect_four_kernel.py").read_text()
    (tmp_path / "connect_four_kernel.py").write_text(kernel.replace("root.seat", "side"))
    line = kernel[: kernel.index("root.seat")].count("\n") + 1
    done = playout("analyse", "connect_four.py:ConnectFour", cwd=tmp_path)
    assert f"connect_four_kernel.py, line {line}: " in done.stderr
    assert "side" in done.stderr
    assert len(done.stderr) < 600


def test_a_kernel_that_cannot_be_found_is_one_line(tmp_path):
    shutil.copy(EXAMPLES / "connect_four.py", tmp_path)
    line = refusal("analyse", f"{tmp_path / 'connect_four.py'}:ConnectFour")
    assert "kernel" in line
    assert "connect_four_kernel" in line


def test_a_missing_file_is_one_line():
    assert "no file" in refusal("serve", "--game", "missing.py:Game")
