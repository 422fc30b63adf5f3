import sys
from abc import ABC
from pathlib import Path

import pytest

from playout import loading
from playout.game import Game
from playout.loading import LoadError, is_reference, load_class

PLAIN = "from abc import ABC\nclass Thing(ABC):\n    word = 'é'\n"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(loading, "_folders", set())

    def write(name, text, encoding="utf-8"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text.encode(encoding))

    yield write
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(getattr(module, "__spec__", "")):
            del sys.modules[name]


@pytest.mark.parametrize("text", [r"C:\My bots\a.py:Name", "a.py:Name", "~/x.py/A.PY:Näme", "a.py"])
def test_references(text):
    assert is_reference(text)


@pytest.mark.parametrize("text", ["chess", "mcts:sims=1", "a.pyc:Name", "a.py:Name:x=1"])
def test_other_text(text):
    assert not is_reference(text)


@pytest.mark.parametrize("name", ["c:d/my bot-1.2.py", "json.py", "chess.py", "UPPER.PY"])
def test_any_file_name_works_and_hides_no_library(write, name):
    write(name, "import chess, json\nchess.Board, json.loads\n" + PLAIN)
    assert load_class(f"{name}:Thing", ABC).word == "é"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(write, encoding):
    write("thing.py", PLAIN.replace("\n", "\r\n"), encoding)
    assert load_class("thing.py:Thing", ABC).word == "é"


def test_a_file_runs_once_and_keeps_off_standard_output(write, tmp_path, capsys):
    write("thing.py", PLAIN + "print('hello')\nif __name__ == '__main__': 1 / 0")
    assert load_class("thing.py:Thing", ABC) is load_class(f"{tmp_path}/./thing.py:Thing", ABC)
    assert capsys.readouterr() == ("", "hello\n")


def test_dataclasses(write):
    head = "from __future__ import annotations\nimport abc, dataclasses\n@dataclasses.dataclass\n"
    write("my-thing.py", head + "class Thing(abc.ABC):\n    size: int = 3")
    assert load_class("my-thing.py:Thing", ABC)(4).size == 4


def test_two_files_of_one_name_each_get_their_own_siblings(write):
    for version in "12":
        write(f"v{version}/weights.py", f"N = {version}")
        write(f"v{version}/parts/more.py", f"M = {version}")
        write(
            f"v{version}/thing.py",
            f"import weights, parts.more as p\n{PLAIN}    n = weights.N, p.M",
        )
    assert [load_class(f"v{v}/thing.py:Thing", ABC).n for v in "121"] == [(1, 1), (2, 2), (1, 1)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_sibling_sees_the_same_class(write, order):
    write("thing.py", PLAIN)
    write("user.py", "from thing import Thing")
    first, second = (load_class(f"{file}.py:Thing", ABC) for file in ["thing", "user"][::order])
    assert first is second


@pytest.mark.parametrize(
    ("source", "reference", "message"),
    [
        ("", "absent.py:A", "There is no file 'absent.py'"),
        ("", "a.txt:A", "should read path/to/file.py:Name"),
        ("", "a.py:A", "a.py has no class A; it defines no Game"),
        ("from playout.games.ten import *", "a.py:A", "has no class A; choose from Ten"),
        ("from playout.games.ten import *", "a.py", "a.py:Name; choose from Ten"),
        ("A = 3", "a.py:A", "must be a subclass of Game"),
        ("import playout\nclass A(playout.Game): ...", "a.py:A", "must define legal, outcome"),
        ("\ndef (", "a.py:A", "a.py, line 2: SyntaxError"),
        ("import json\n\njson.loads('{')", "a.py:A", "a.py, line 3: JSONDecodeError"),
        ("import nowhere", "a.py:A", "a.py, line 1: ModuleNotFoundError"),
        ("import broken", "a.py:A", "broken.py, line 2: ValueError: two lines"),
        ("raise SystemExit(2)", "a.py:A", "a.py, line 1: SystemExit: 2"),
        ("\0", "a.py:A", "null bytes"),
    ],
)
def test_errors_are_one_line_with_the_place(write, source, reference, message):
    write("a.py", source)
    write("broken.py", "\nraise ValueError('two\\nlines')")
    with pytest.raises(LoadError) as error:
        load_class(reference, Game)
    assert message in str(error.value)
    assert "\n" not in str(error.value)
