"""A table that is worked out once and kept in the cache."""

import numpy as np
import pytest

from playout_bots.jit.cache import NotCompiledError, only_loading
from playout_bots.jit.kept import kept_record

KIND = np.dtype([("squares", np.int64, 100)])


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path / "cache"))

    def fill(record):
        table.fills += 1
        record["squares"] = np.arange(100) ** 2

    def table():
        return kept_record(KIND, fill, "squares")["squares"]

    table.fills = 0
    return table


def test_it_is_filled_once_and_never_while_only_loading(table):
    with only_loading(), pytest.raises(NotCompiledError):
        table()
    assert table()[99] == 99**2
    with only_loading():
        assert (table()[99], table.fills) == (99**2, 1)


@pytest.mark.parametrize("damage", [lambda _: b"", lambda it: it[:-8], lambda it: it[:-1] + b"x"])
def test_a_damaged_file_is_made_again(table, tmp_path, damage):
    table()
    [file] = tmp_path.glob("cache/tables/*.table")
    file.write_bytes(damage(file.read_bytes()))
    assert (table()[99], table()[99], table.fills) == (99**2, 99**2, 2)


def test_it_works_where_nothing_can_be_written(table, tmp_path):
    (tmp_path / "cache").write_text("in the way")
    assert table()[99] == 99**2
