"""Games, labels and slopes, with a real Stockfish."""

import sys

import chess
import chess.engine
import numpy as np
import pytest

from playout import PlayoutError
from playout_bots.games.chess.evaluator.nets.weights import (
    SHAPES,
    SHAPES_BY_FORMAT,
    room_for,
    shipped_nets,
)
from playout_bots.games.chess.kernel.translation import board_of
from playout_bots.games.chess.training import notation
from playout_bots.games.chess.training.fit import Fit
from playout_bots.games.chess.training.games import play_games
from playout_bots.games.chess.training.learner import Learner
from playout_bots.games.chess.training.samples import write_shard
from playout_bots.games.chess.training.teacher import MATE_SCORE, Teacher
from playout_bots.jit.cache import compiled
from support.chess_positions import board_of_sample, kernel_moves, positions
from support.commands import playout, refusal, running
from support.programs import require

BOTH_NETS = pytest.mark.parametrize("name", ["value", "policy"])


@pytest.fixture(scope="module")
def shard():
    with Teacher([require("stockfish")], 2) as teacher:
        return play_games(teacher, shipped_nets().policy, 2000, 1, lambda _: None)


def transcribe(board, seat, fen, moves, names, read):
    notation.write_fen(board, seat, fen)
    for index in range(len(moves)):
        read[index] = notation.read_move(names[index], 0, seat, moves, len(moves))


def test_fens_and_moves_are_those_of_python_chess():
    for board in positions(games=3):
        moves, fen = kernel_moves(board), np.zeros(notation.MAX_FEN, np.uint8)
        names = np.array([move.uci() for move in board.legal_moves], "S6")[:, None].view(np.uint8)
        arguments = board_of(board), int(not board.turn), fen, moves, names, np.zeros_like(moves)
        compiled(transcribe, *arguments)(*arguments)
        assert fen.tobytes().rstrip(b"\0").decode() == board.epd()
        assert list(arguments[-1]) == list(moves)


def test_the_teacher_scores_mates_for_both_sides():
    fens = [b"6k1/5ppp/8/8/8/8/8/R3K3 w - -", b"k7/2K5/8/8/8/8/8/1R6 b - -"]
    with Teacher([require("stockfish")], 10) as teacher:
        verdicts = teacher.judge(fens)
    best = {v["game"]: v for v in verdicts if v["rank"] == 0}
    assert (best[0]["score"], best[0]["line"].tobytes().rstrip(b"\0")) == (MATE_SCORE, b"a1a8")
    assert best[1]["score"] == -MATE_SCORE


@pytest.mark.parametrize(
    ("script", "cause"),
    [("pass", "stopped answering"), ("print('\\nbestmove e2e4')", "does not report its lines")],
)
def test_a_teacher_that_fails_is_named(script, cause):
    teacher = Teacher([sys.executable, "-c", script], 1)
    with teacher, pytest.raises(PlayoutError, match=cause):
        teacher.judge([chess.Board().epd().encode()])


def test_policy_samples_are_legal_moves_best_first(shard):
    assert 1900 < len(shard.policy) <= 2000
    assert len(np.unique(shard.policy["sets"], axis=0)) > 1900
    for sample in shard.policy[::5]:
        board, named = board_of_sample(sample), sample["moves"] != notation.NO_MOVE
        assert board.is_valid()
        assert set(sample["moves"][named]) <= set(kernel_moves(board))
        assert named.sum() == min(board.legal_moves.count(), 4)
        assert sample["scores"][0] == sample["scores"][named].max()


def test_value_samples_have_the_score_of_the_side_to_move(shard):
    samples, limit = shard.value[::60], chess.engine.Limit(depth=4)
    boards = [board_of_sample(sample) for sample in samples]
    assert all(board.is_valid() and not board.is_check() for board in boards)
    with chess.engine.SimpleEngine.popen_uci(require("stockfish"), timeout=120) as engine:
        again = [engine.analyse(b, limit)["score"].relative.score(mate_score=3000) for b in boards]
    assert np.corrcoef(np.tanh(samples["score"] / 300), np.tanh(np.array(again) / 300))[0, 1] > 0.9


@pytest.mark.parametrize(
    ("name", "part"), [(name, part) for name in SHAPES for part in Learner(name, 1).net.dtype.names]
)
def test_slopes_are_those_of_the_loss(shard, name, part):
    learner, samples, batch = Learner(name, 1), getattr(shard, name), np.arange(0, 1900, 19)
    learner.measure(samples, batch)
    slopes = learner.slopes[part] / len(batch)
    nudge = 0.0002 * np.sign(slopes) * np.random.default_rng(1).integers(0, 2, slopes.shape)
    learner.net[part] += nudge
    higher = learner.measure(samples, batch)
    learner.net[part] -= 2 * nudge
    lower = learner.measure(samples, batch)
    assert (higher - lower) / 2 == pytest.approx((slopes * nudge).sum(), rel=0.02)


@BOTH_NETS
def test_a_fit_lowers_the_loss_and_resumes_to_the_same_weights(shard, name, tmp_path):
    write_shard(tmp_path / "games.npz", shard)
    whole, broken, resumed = (Fit(Learner(name, 1), [tmp_path / "games.npz"], 20, 1) for _ in "123")
    before = whole.held_out_loss()
    whole.run(tmp_path / "whole.npz", lambda _: None)
    assert whole.held_out_loss() < 0.9 * before

    def fail(_):
        if broken.learner.steps > broken.steps // 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        broken.run(tmp_path / "broken.npz", fail)
    resumed.learner.load(tmp_path / "broken.npz")
    resumed.run(tmp_path / "broken.npz", lambda _: None)
    assert resumed.learner.net.tobytes() == whole.learner.net.tobytes()


@BOTH_NETS
def test_a_checkpoint_of_the_first_format_is_carried_on(name, tmp_path):
    old = room_for(SHAPES_BY_FORMAT[1][name], np.float32)
    (flat := old.view(np.float32))[:] = np.random.default_rng(1).random(old.nbytes // 4)
    np.savez(tmp_path / "old.npz", steps=7, weights=flat, means=flat, squares=flat)
    (learner := Learner(name, 1)).load(tmp_path / "old.npz")
    for part in old.dtype.names:
        assert np.array_equal(learner.net[part][: len(old[0][part])], old[0][part])


def test_games_include_endings_and_their_file_is_small(shard, tmp_path):
    men = [len(board_of_sample(sample).piece_map()) for sample in shard.policy[::5]]
    assert min(men) >= 5 and 0.05 < np.mean(np.array(men) <= 12) < 0.5
    write_shard(tmp_path / "games.npz", shard)
    assert (tmp_path / "games.npz").stat().st_size < 200 * len(shard.policy)


def test_the_command_resumes_after_a_kill_and_makes_the_same_nets(tmp_path):
    require("stockfish")
    rounds = ["--round", "300,1,1", "--round", "300,2,2", "--games", 0]
    with running("train", tmp_path / "killed", *rounds) as process:
        assert "Round 1 made" in process.stdout.readline()
        process.kill()
    for folder in ("killed", "whole"):
        done = playout("train", tmp_path / folder, *rounds)
        assert f"mcts:nets={tmp_path / folder}/round-2/nets.npz" in done.stdout, done.stderr
    assert "Round 2: policy net: loss" in done.stderr
    killed, whole = (np.load(tmp_path / name / "round-2/nets.npz") for name in ("killed", "whole"))
    with killed, whole:
        assert all(np.array_equal(killed[part], whole[part]) for part in whole)
        assert whole["command"] == "playout train --seed 1 --round 300,1,1 --round 300,2,2"
    assert "was begun by" in refusal("train", tmp_path / "whole", *rounds, "--seed", 2)


def test_nets_that_lose_their_match_are_not_kept(tmp_path):
    require("stockfish")
    done = playout("train", tmp_path, "--round", "100,1,1", "--games", 2, "--movetime", 2)
    assert done.returncode == 0, done.stderr
    assert "SPRT" in done.stdout
    assert done.stdout.endswith("The nets that ship are still the best.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--round", "many"], "POSITIONS,DEPTH,EPOCHS"),
        (["--round", "1000,0,1"], "depth from 1 to 12"),
        (["--sprt", "10,0"], "a lower and a higher Elo"),
        (["--teacher", "no-such-engine"], "no program"),
        (["a,b"], "comma"),
    ],
)
def test_bad_settings_are_refused_before_any_work(tmp_path, arguments, cause):
    assert cause in refusal("train", *arguments, cwd=tmp_path)
    assert not any(tmp_path.iterdir())
