"""The examples in docs/bots.md and docs/uci.md run as they are written."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from playout import find_game
from support.commands import PATIENCE, PLAYOUT
from support.programs import require

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


async def test_the_library_works_while_an_event_loop_runs_as_in_jupyter():
    names = {}
    for block in blocks("bots.md", "python")[1:]:
        exec(block, names)
    stats = await names["think"](find_game("ten").setup("8 a"), 0.05)
    assert stats.candidates[0].move in ("1", "2")
    assert stats.elapsed_ms < 60_000


@pytest.mark.parametrize(
    ("page", "index", "expected"),
    [("bots.md", 0, "Best move for a: "), ("uci.md", 0, "depth 8"), ("uci.md", 1, "\nbestmove ")],
)
def test_the_commands(tmp_path, page, index, expected):
    script = blocks(page, "sh")[index]
    if "stockfish" in script:
        require("stockfish")
    (tmp_path / "mine.py").write_text(blocks("bots.md", "python")[0])
    path = {"PATH": os.pathsep.join([str(Path(PLAYOUT).parent), os.environ["PATH"]])}
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=tmp_path,
        env=os.environ | path,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=True,
    )
    assert expected in done.stdout
    assert "ERROR" not in done.stderr
