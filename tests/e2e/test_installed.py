"""Playout as users install it: outside the checkout, from a wheel and from a git URL."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import fetch, hosting, playout_json
from support.programs import require

CHECKOUT = Path(__file__).parents[2]


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def uv(*arguments):
    run(sys.executable, "-m", "uv", "--quiet", *arguments)


@pytest.fixture
def repository(tmp_path):
    """The files of the checkout as they are now, committed to a repository of their own."""
    git = require("git")
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    listing = [git, "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).splitlines():
        if (CHECKOUT / name).is_file():
            (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, tmp_path / "source" / name)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for step in (("init", "-q"), ("add", "."), (*author, "commit", "-qm", "Test")):
        run(git, *step, cwd=tmp_path / "source")
    return tmp_path / "source"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_games_and_the_page_work_from(source, repository, tmp_path):
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, repository)
        [package] = tmp_path.glob("*.whl")
    else:
        package = f"git+{repository.as_uri()}"
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", package)
    shutil.rmtree(repository)
    installed = {"program": tmp_path / "venv/bin/playout", "cwd": tmp_path}
    for game in ("ten", "chess", "escape", "hex"):
        result = playout_json("match", game, "mcts:sims=50", "random", **installed)
        assert result["wins"] + result["draws"] + result["losses"] == 2
    with hosting("serve", **installed) as server:
        script = re.search(rb'src="([^"]+\.js)"', fetch(server.url)[1])[1].decode()
        assert fetch(server.url + script.removeprefix("./"))[0] == 200
