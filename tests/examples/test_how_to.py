"""The code in docs/games.md is a part of an example, or else it runs."""

import re

import pytest

from support.planning import EXAMPLES

ROOT = EXAMPLES.parents[1]
PAGE = (ROOT / "docs" / "games.md").read_text()
BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_code_is_quoted_or_runs(block, monkeypatch):
    if ".testing import" in block:
        monkeypatch.chdir(ROOT)
        exec(block, {})
    else:
        assert any(block in file.read_text() for file in EXAMPLES.glob("*.py"))


def test_every_game_that_it_names_exists():
    named = set(re.findall(r"(\w+\.py):(\w+)", PAGE)) - {("file.py", "Name")}
    assert len(named) == 5
    for file, name in named:
        assert f"class {name}(Game)" in (EXAMPLES / file).read_text()
