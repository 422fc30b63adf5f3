import subprocess
import sys

import pytest

from playout import PositionError, load_game
from playout.testing import ConformanceError, check_game
from playout_bots import analyse
from playout_bots.testing import check_kernel
from support.planning import EXAMPLES, expected_reward, optimum

NAMES = {
    "nim": "Nim",
    "connect_four": "ConnectFour",
    "trip": "Trip",
    "shipment": "Shipment",
    "junction": "Junction",
}


def example(name):
    return load_game(f"{EXAMPLES / name}.py:{NAMES[name]}")


def best(position, spec):
    return analyse(position, f"{spec},seed=1,memory=8").candidates[0]


@pytest.mark.parametrize("name", NAMES)
def test_every_example_conforms(name):
    assert len({str(final) for final in check_game(example(name), games=15)}) > 1


def test_nim_is_solved():
    move = best(example("nim").setup('{"stones": 7}'), "mcts:sims=500")
    assert (move.move, move.proven) == ("3", "win")


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        ("1212121", {"x": 1, "o": 0}),
        ("112233", None),
        ("4455667", {"x": 1, "o": 0}),
        ("12233434474", {"x": 1, "o": 0}),
        ("176655454414", {"x": 0, "o": 1}),
    ],
)
def test_connect_four_endings(moves, scores):
    outcome = example("connect_four").setup().after(*moves).outcome()
    assert (outcome and outcome.rewards) == scores


@pytest.mark.parametrize("text", ["", "x/////", "o//////", "xzx/o/////", "xxxx/ooo/o////"])
def test_connect_four_refuses_impossible_positions(text):
    with pytest.raises(PositionError):
        example("connect_four").setup(text)


def test_the_kernel_agrees_with_the_rules():
    game = example("connect_four")
    nearly_full = game.setup("xoxoxo/xoxoxo/oxoxox/oxoxox/xoxoxo/xoxo/ox")
    finals = check_kernel(game.setup(), games=60) + check_kernel(nearly_full)
    assert {final.outcome().rewards["x"] for final in finals} == {0, 0.5, 1}


@pytest.mark.parametrize(
    ("rule", "method", "wrong"),
    [
        ("kernel legal", "legal", lambda legal: legal[1:]),
        ("kernel mover", "players", lambda seats: seats[::-1]),
        ("kernel playout", "outcome", lambda end: end and end._replace(rewards={"x": 0, "o": 0})),
    ],
)
def test_the_kernel_check_names_what_differs(rule, method, wrong):
    game = example("connect_four")
    other = type("Other", (game,), {method: lambda self: wrong(getattr(game, method)(self))})
    with pytest.raises(ConformanceError) as raised:
        check_kernel(other())
    assert raised.value.rule == rule


def test_the_kernel_check_refuses_a_game_without_one():
    with pytest.raises(ConformanceError, match="names no kernel"):
        check_kernel(example("nim").setup())


def test_connect_four_wins_blocks_and_is_cached():
    game = example("connect_four")
    assert best(game.setup().after(*"4455"), "mcts:sims=5000").proven == "win"
    assert best(game.setup().after(*"12121"), "mcts:sims=5000").move == "1"
    script = f"""
import sys, playout, playout_server
game = playout.load_game({f"{EXAMPLES}/connect_four.py:ConnectFour"!r})
assert "numba" not in sys.modules and "numpy" not in sys.modules
import playout_bots
playout_bots.analyse(game.setup(), "mcts:sims=10")
"""
    for _ in range(2):
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    assert "Compiling" not in done.stderr


def test_expectimax_gives_a_value_worked_out_on_paper():
    # From Genoa: by road 4, and 2 days late at 6 a day with probability 0.3. By air 12.
    last_leg = example("shipment").setup('{"place": "Genoa", "days_left": 2}')
    assert optimum(last_leg) == pytest.approx(-(4 + 0.3 * 12))


@pytest.mark.parametrize(
    ("name", "position", "sims"),
    [
        ("trip", '{"days": 3, "money": 60}', 2000),
        ("shipment", "{}", 1000),
        ("junction", '{"distance": 2, "speed": 1, "light": "red", "patience": 4}', 1000),
    ],
)
def test_mcts_reaches_the_exact_optimum(name, position, sims):
    start = example(name).setup(position)
    value = expected_reward(start, lambda now: best(now, f"mcts:sims={sims}").move)
    assert value == pytest.approx(optimum(start))
    for index in (0, -1):
        assert expected_reward(start, lambda now, i=index: now.legal()[i]) < value - 0.1


def test_bounds_far_wider_than_the_rewards_do_not_blunt_the_search():
    trip = example("trip")
    loose = type("Loose", (trip,), {"reward_bounds": (-5000, 5000)})
    plain, wide = (
        best(game.setup("days=3 money=60"), "mcts:sims=4000,policy=uct") for game in (trip, loose)
    )
    assert wide.move == plain.move == "beach"
    assert wide.visits == pytest.approx(plain.visits, rel=0.15)
