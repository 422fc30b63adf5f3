"""A game from a file has every hook that ours have."""

from dataclasses import replace

import pytest

from playout import PlayoutError, load_game
from playout.hooks import Hooks, SpecKeys
from playout.protocol.lab import Trace
from playout.protocol.puzzles import Solve, Solved
from playout.spec import Spec
from playout_bots import analyse
from playout_bots.process import jobs
from playout_clients import cli
from support.commands import playout_json
from support.manual import ROOT, spans_on
from support.planning import EXAMPLES

NIM = f"{EXAMPLES}/nim_hooks.py:HookedNim"


def test_the_manual_has_every_hook():
    assert set(Hooks.__dataclass_fields__) <= set(spans_on(ROOT / "docs/reference/games.md"))


def test_a_run_seats_its_kind_of_bot():
    assert playout_json("match", NIM, "perfect", "mcts:level=1", "--games", 4)["wins"] >= 2


def test_its_kind_of_bot_checks_keys_and_plays_no_other_game(capsys):
    assert cli.run(["analyse", NIM, "--bot", "perfect:speed=3"]) == 1
    assert cli.run(["analyse", "ten", "--bot", "perfect"]) == 1
    assert capsys.readouterr().err.splitlines() == [
        "playout: The bot perfect has no keys.",
        "playout: perfect does not play ten; it plays hooked-nim.",
    ]


def test_its_levels_and_labels_are_used():
    game = load_game(NIM)
    assert analyse(game.setup(), "mcts:level=2").simulations == 9
    assert jobs.answer(Trace(game=game.id, skip=0)).nodes[0].label == "13"


def test_a_solver_and_spec_keys_can_be_added(monkeypatch):
    class Keys(SpecKeys):
        depth: int = 1

    game, solved = load_game(NIM), Solved(verdict="winnable", moves=["1"])
    monkeypatch.setattr(game, "hooks", replace(game.hooks, spec_keys=Keys, solver=lambda _: solved))
    assert jobs.answer(Solve(game=game.id)).moves == ["1"]
    assert Spec.parse("mcts:depth=3").search_settings().keys_for(game).depth == 3
    with pytest.raises(PlayoutError, match="depth"):
        analyse(game.setup(), "mcts:depth=deep")
