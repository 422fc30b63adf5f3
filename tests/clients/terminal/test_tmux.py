"""The commands in a real terminal of 80 by 24."""

import subprocess

import pytest

from support.commands import PLAYOUT, wait_for
from support.programs import require


@pytest.fixture
def terminal(tmp_path):
    """Runs `playout` with arguments, and presses each key once its cue is on the screen."""

    def tmux(*arguments):
        command = [require("tmux"), "-u", "-f", "/dev/null", "-S", "socket", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    def run(arguments, *steps):
        tmux("new", "-d", "-x", "80", "-y", "24", f"'{PLAYOUT}' {arguments}; echo status $?; cat")
        for cue, key in (*steps, ("status ", "")):
            wait_for(
                lambda cue=cue: cue in (text := tmux("capture-pane", "-p")) or "status " in text
            )
            text = tmux("capture-pane", "-p")
            assert cue in text, text
            tmux("send-keys", key)
        return text

    yield run
    tmux("kill-server")


def test_play_leaves_the_result_behind(terminal):
    left = terminal("play ten --position '8 a' --bot random", ("Your move", "2"), ("You win", "q"))
    assert "You win: reached ten.\nstatus 0" in left


def test_watch_stops_on_ctrl_c(terminal):
    assert "status 0" in terminal("watch", ("Waiting for a match", "C-c"))


def test_the_demo_runs_to_the_exit(terminal):
    steps = ("Space makes one move", "Space"), ("mcts played", "R"), ("ESCAPED", "Q")
    assert "status 0" in terminal("escape dash", *steps)
