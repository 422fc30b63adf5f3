import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from playout import PlayoutError, find_game
from playout.once.symmetries import permutations
from playout.spec import Spec
from playout_bots import analyse
from playout_bots.games.chess.evaluator.nets.weights import SHIPPED as CHESS_NETS
from playout_bots.learning import fit, replay
from playout_bots.learning.gradients import Games
from playout_bots.learning.player import Player
from playout_bots.learning.run import TrainingRun
from playout_bots.learning.self_play import ONE, SEARCHED, Style
from playout_bots.once.net.layout import layout_of
from playout_bots.once.net.weights import floats, version_of, write_weights
from support.once import example, toy

NIM = """
n = Int(0, 21, start=21)
def allows(self, move): return move < self.n
def make(self, move):
    self.n -= move + 1
    self.mover = 1 - self.mover
def reward(self, seat): return seat != self.mover
"""


def train(game, folder, generations, workers=1, seed=1):
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(workers) as threads:
        run = TrainingRun(game, folder, seed, threads, workers)
        while run.progress.generation < generations:
            run.advance()
        run.rate()
    return run


def test_it_learns_nim_from_nothing(tmp_path):
    game = toy(tmp_path, NIM)
    run = train(game, tmp_path / "run", 8, workers=2)
    for stones in (21, 18, 15, 13):
        stats = analyse(game.setup(f"n={stones}"), f"mcts:sims=4,nets={run.nets}")
        assert (stats.pv[0], stats.value > 0.8) == (game.moves[stones % 4 - 1], True)
    assert run.progress.best.strength > 100


def test_three_seats_with_chance_learn(tmp_path):
    assert train(example("pig"), tmp_path, 3).progress.best.strength > 0


def test_a_lone_seat_is_rated_by_its_reward(tmp_path):
    body = """
    seats = ("solo",)
    reward_bounds = (0, 20)
    n = Int(0, 20)
    plies = Int(0, 20)
    def allows(self, move): return self.plies < 20
    def make(self, move):
        self.n += move == self.plies % 3
        self.plies += 1
    def reward(self, seat): return self.n
    """
    assert (
        train(toy(tmp_path, body), tmp_path / "run", 10).progress.best.strength > 16
    )  # Chance gets 7.


def test_a_seed_repeats_a_run_even_if_that_is_resumed(tmp_path):
    game = find_game("connect4")
    whole = train(game, tmp_path / "whole", 3)
    train(game, tmp_path / "parts", 2)
    resumed, other = train(game, tmp_path / "parts", 3), train(game, tmp_path / "other", 3, seed=2)
    weights = [
        np.load(run.nets.with_name("checkpoint.npz"))["weights"] for run in (whole, resumed, other)
    ]
    assert (weights[0] == weights[1]).all()
    assert (weights[0] != weights[2]).any()
    with pytest.raises(PlayoutError, match="begun with --seed 1"):
        train(game, tmp_path / "whole", 4, seed=5)
    with pytest.raises(PlayoutError, match="for 'connect4', not hex"):
        train(find_game("hex"), tmp_path / "whole", 4)
    whole.nets.with_name("checkpoint.npz").unlink()
    with pytest.raises(PlayoutError, match="no checkpoint"):
        train(game, tmp_path / "whole", 4)


def test_the_gradient_is_the_slope_of_the_loss():
    start = find_game("reversi").setup()
    weights = floats(layout_of(type(start)).size)
    weights[:] = np.random.default_rng(1).normal(0, 0.05, len(weights))
    plies = Player(start, weights, weights).play(Style(64, 0.0, 0.0, 0.0, 1.0, 1.0), 1).plies[:12]
    assert (plies["kind"] == SEARCHED).all()
    assert plies["policy"].sum(axis=1).tolist() == pytest.approx(
        [ONE] * 12, abs=20
    )  # So the loss is complete.
    plies["values"] = 0
    games = Games(
        plies, np.array([0]), np.array([12]), np.array(permutations(type(start)), np.uint16)
    )
    share = fit._Share(start, weights)

    def policy_loss():
        share.begin(games)
        share.sums.gradient[:] = 0
        share.add(1, 20)
        return share.sums.losses[1]

    layout = layout_of(type(start))
    for seat in range(2):  # With no weights behind them, the values add nothing further down.
        first = layout.last + seat * layout.outputs * 64
        weights[first : first + 2 * 64] = 0
    policy_loss()
    gradient = share.sums.gradient.copy()
    for first, last in [
        (0, layout.second),
        (layout.second, layout.last),
        (layout.tables, layout.size),
    ]:
        step = np.zeros_like(weights)
        step[first:last] = gradient[first:last] / np.linalg.norm(gradient[first:last]) / 200
        weights += step
        above = policy_loss()
        weights -= 2 * step
        below = policy_loss()
        weights += step
        assert (above - below) / 2 == pytest.approx(step @ gradient, rel=0.05)


def test_the_replay_buffer_wraps_round_and_keeps_the_latest(tmp_path, monkeypatch):
    monkeypatch.setattr(replay, "MOST_PLIES", 100)
    monkeypatch.setattr(replay, "SPARE_PLIES", 50)
    buffer = replay.ReplayBuffer(tmp_path, [[0]])
    for number in range(1, 40):
        game = np.zeros(5 + number % 17, replay.PLY)
        game["move"] = number
        buffer.add(number, [game], 10**6)
        plies, firsts, lengths, _ = buffer.games()
        kept = [
            set(plies["move"][at : at + size]) for at, size in zip(firsts, lengths, strict=True)
        ]
        assert kept == [{each} for each in range(buffer.oldest, number + 1)]
    buffer.prune()
    assert len(list(tmp_path.glob("*.npz"))) == len(kept) < 20


def test_the_rules_version_follows_the_play_and_not_the_text(tmp_path):
    tidied = NIM.replace("move < self.n", "self.n >= move + 1")
    changed = NIM.replace("seat != self.mover", "seat == self.mover")
    one, same, other = (version_of(toy(tmp_path, body)) for body in (NIM, tidied, changed))
    assert one == same != other


def test_other_nets_are_refused_by_name(tmp_path):
    game, path = toy(tmp_path, NIM), tmp_path / "nets.npz"
    write_weights(path, game, floats(layout_of(game).size), "")
    revised = type(
        "Revised", (game,), {"over": toy(tmp_path, "def over(self): return self.n < 3").over}
    )
    for other, file, complaint in [
        (find_game("hex"), path, f"are for '{game.id}', not hex"),
        (find_game("chess"), path, f"are for '{game.id}', not chess"),
        (game, CHESS_NETS, f"are for 'chess', not {game.id}"),
        (revised, path, f"another version of the rules of {game.id}"),
        (game, tmp_path / "missing.npz", "No such file"),
        (game, __file__, "not a file of nets"),
    ]:
        with pytest.raises(PlayoutError, match=re.escape(complaint)):
            analyse(other.setup(), f"mcts:sims=1,nets={file}")


def test_a_class_may_name_its_nets(tmp_path):
    game = toy(tmp_path, NIM + "nets = 'mine.npz'")
    write_weights(tmp_path / "mine.npz", game, floats(layout_of(game).size), "")
    assert analyse(game.setup(), "mcts:sims=9").candidates[0].prior == pytest.approx(
        1 / 3, abs=0.01
    )
    assert analyse(game.setup(), "mcts:sims=9,nets=none").candidates[0].prior is None


@pytest.mark.parametrize("game", ["chess", "connect4", "reversi", "hex"])
def test_a_shipped_game_has_nets_and_can_do_without(game):
    start = find_game(game).setup()
    later = start.after(start.legal()[0])
    assert len({each.prior for each in analyse(later, "mcts:sims=30").candidates}) > 1
    assert analyse(start, "mcts:sims=30,nets=none").candidates[0].prior is None
    assert Spec.parse("mcts:nets=none").house_settings(type(start))
    with pytest.raises(PlayoutError, match="their own nets"):
        Spec.parse("mcts:nets=file.npz").house_settings(type(start))


def test_the_shipped_nets_solve_public_positions(shared):
    start, wrong = find_game("connect4").setup(), 0
    for line in (shared / "connect4/positions.txt").read_text().splitlines()[::30]:
        _, moves, results = line.split()
        move = analyse(start.after(*moves), "mcts:sims=600,memory=2").pv[0]
        wrong += results[int(move) - 1] != next(it for it in "WDL" if it in results)
    assert wrong <= 6
