import random
from collections import Counter

import pytest

from playout import find_game
from playout.errors import RulesError
from playout.protocol.lab import Trace
from playout.spec import SearchSettings
from playout_bots import analyse
from playout_bots.kernels import find_kernel
from playout_bots.kernels.probe import Probe
from playout_bots.lab import trace
from playout_bots.testing import check_kernel
from support.once import example, toy

SHIPPED = {"connect4": "connect_four", "reversi": "othello", "hex": "hex"}


@pytest.mark.parametrize(("game", "theirs"), SHIPPED.items())
def test_the_shipped_rules_are_openspiels(game, theirs):
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")
    dice, seen = random.Random(1), Counter()
    for _ in range({"connect4": 400, "reversi": 40, "hex": 30}[game]):
        position, state = find_game(game).setup(), pyspiel.load_game(theirs).new_initial_state()
        while not state.is_terminal():
            names = {state.action_to_string(it): it for it in state.legal_actions()}
            if game == "connect4":
                names = {str(action + 1): action for action in names.values()}
            assert position.outcome() is None
            assert position.legal() == list(names)
            assert position.turn() == position.seats[state.current_player()]
            seen[move := dice.choice(position.legal())] += 1
            position = position.play(move)
            state.apply_action(names[move])
        assert [2 * it - 1 for it in position.outcome().rewards.values()] == state.returns()
        seen[state.returns()[0]] += 1
    assert seen[1] and seen[-1] and (game != "reversi" or seen["pass"])


@pytest.mark.parametrize("game", [*SHIPPED, "pig", "breakthrough"])
def test_compiled_and_plain_rules_agree(game):
    start = (find_game if game in SHIPPED else example)(game).setup()
    assert len(set(check_kernel(start, games=3))) == 3


def test_playouts_are_uniform_and_follow_the_odds(tmp_path):
    body = """
    moves = tuple("abcdefgh")
    def allows(self, move): return self.plies < 2 and move % 3 == 0
    def is_chance(self): return self.plies == 1
    def odds(self, move): return move
    """
    game = toy(tmp_path, body)
    probe = Probe(find_kernel(game, "classic", SearchSettings()), game.setup())
    lines = Counter("".join(probe.play_out()[1]) for _ in range(9000))
    wanted = {
        first + second: count for first in "adg" for second, count in (("d", 1000), ("g", 2000))
    }
    assert lines == pytest.approx(wanted, rel=0.1)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (
            "def make(self, move):\n  self.plies += 1\n  self.row[self.plies] = 1",
            r"line \d+: row has no index 3",
        ),
        ("def make(self, move): self.n += 600", r"line \d+: n holds -1000 to 1000, not 1200"),
        ("def reward(self, seat): return -1", "a reward is outside reward_bounds"),
        ("def is_chance(self): return self.plies\ndef odds(self, move): return 0", "or all 0"),
    ],
)
@pytest.mark.parametrize("threads", [1, 2])
def test_a_fault_in_a_search_is_an_error(tmp_path, body, problem, threads):
    with pytest.raises(RulesError, match=problem):
        analyse(toy(tmp_path, body).setup(), f"mcts:sims=200,threads={threads}")


@pytest.mark.parametrize("spec", ["mcts:sims=600", "mcts:sims=5000,nets=none"])
def test_connect_four_wins_and_blocks(spec):
    start = find_game("connect4").setup()
    assert analyse(start.after(*"4455"), spec).candidates[0].proven == "win"
    assert analyse(start.after(*"12121"), spec).pv[0] == "1"


def test_three_seats_with_chance_hold_a_large_stake():
    position = example("pig").setup("banked=0,0,0 at_stake=40")
    assert analyse(position, "mcts:sims=20000,seed=1").pv[0] == "hold"


@pytest.mark.parametrize("game", SHIPPED)
def test_the_lab_traces_it(game):
    traced = trace(Trace(game=game, skip=20, detail=4))
    assert traced.note is None
    assert all(each.playout[-1].view["grid"] for each in traced.simulations)
