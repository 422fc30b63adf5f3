import sys

import pytest

from playout import PlayoutError, find_game, load_game
from playout.testing import check_game
from playout_bots import analyse
from support.commands import playout_json, refusal

pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")


@pytest.mark.parametrize(
    "name",
    ["tic_tac_toe", "pig(players=3, winscore=12)", "go(board_size=3)", "catch", "mancala", "nim"],
)
def test_its_games_conform_and_are_searched(name):
    game = load_game(f"openspiel:{name}")
    assert find_game(game.id) is game
    assert len(check_game(game, games=3)) == 3
    assert analyse(game.setup(), "mcts:sims=30").pv[0] in game.setup().legal()


def test_the_search_finds_a_win():
    position = load_game("openspiel:tic_tac_toe").setup("[0, 3, 1, 4]")
    best = analyse(position, "mcts:sims=200").candidates[0]
    assert (best.move, best.proven) == ("x(0,2)", "win")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("kuhn_poker", "imperfect information"),
        ("matrix_rps", "simultaneous"),
        ("mfg_crowd_modelling", "mean-field"),
        ("tictactoe", "it has tic_tac_toe"),
    ],
)
def test_other_kinds_are_refused_with_the_reason(name, reason):
    assert reason in refusal("analyse", f"openspiel:{name}")


def test_a_name_from_the_network_loads_nothing():
    with pytest.raises(PlayoutError, match="There is no game"):
        find_game("openspiel:clobber")


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(PlayoutError, match="pip install"):
        load_game("openspiel:amazons")


def test_a_match_on_a_real_server():
    report = playout_json(
        "match", "openspiel:tic_tac_toe", "mcts:sims=300", "random", "--openings=none"
    )
    best = report["standings"][0]
    assert (best["wins"] + best["draws"], best["losses"]) == (2, 0)
