"""What `playout` makes of a command's failure."""

import pytest

from playout_clients import cli
from playout_clients.files.exporting import _destination
from playout_clients.local import lifetime


@pytest.mark.parametrize(
    ("argument", "error", "line"),
    [
        ("id", OSError(28, "No space left on device"), "No space left on device"),
        ("\udcff", UnicodeError(), "'\\udcff' is not text in this system's encoding."),
    ],
)
def test_what_the_user_can_put_right_is_one_line(monkeypatch, capsys, argument, error, line):
    def fail(work):
        work.close()
        raise error

    monkeypatch.setattr(lifetime, "run", fail)
    assert cli.run(["export", argument]) == 1
    assert capsys.readouterr().err == f"playout: {line}\n"


def test_an_export_goes_through_a_link(tmp_path):
    (tmp_path / "link").symlink_to("real")
    with _destination(tmp_path / "link") as file:
        file.write(b"games")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "games"


def test_help_is_also_a_word(capsys):
    assert cli.run(["help", "analyse"]) == 0
    assert "--position" in capsys.readouterr().out


def test_the_help_cuts_no_summary_short(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    assert cli.run(["--help"]) == 0
    assert "..." not in capsys.readouterr().out.partition("Commands:")[2]
