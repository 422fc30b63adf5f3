"""The compiled nets beside NumPy and python-chess, and the file that holds them."""

import platform
import re
import shutil
import zipfile
from functools import cache

import chess
import numba
import numpy as np
import pytest

from playout import PlayoutError
from playout.games.chess import Chess
from playout.spec import Spec, SpecError
from playout_bots import analyse
from playout_bots.games.chess.evaluator.nets import (
    features,
    layers,
    move_features,
    value,
    weights,
)
from playout_bots.games.chess.evaluator.nets.policy import write_logits
from playout_bots.games.chess.kernel.exchange import exchange
from playout_bots.games.chess.kernel.translation import board_of
from playout_bots.games.chess.training.recipe import SHIPPED_ROUNDS, SHIPPED_SEED, command_for
from playout_bots.jit import vectors
from playout_bots.jit.cache import compiled
from playout_bots.jit.native import OPTIONS
from playout_bots.jit.stack import stack_space
from support.chess_positions import kernel_moves, positions

POSITIONS = positions()
ROOM, OF_A_MOVE = features.MAX_FEATURES, move_features.FACTS_OF_A_MOVE


def look(nets, board, moves, facts, move_facts, logits):
    seen = layers.survey(board, stack_space(0, ROOM), stack_space(0, ROOM))
    for index in range(ROOM):
        facts[0, index] = seen.mover.facts[index] if index < seen.mover.length else -1
        facts[1, index] = seen.waiter.facts[index] if index < seen.waiter.length else -1
    scene = move_features.scene_of(board, seen.ours, seen.theirs)
    for index in range(len(moves)):
        move_features.describe_move(board, scene, np.int64(moves[index]), move_facts[index])
    write_logits(nets.policy, board, moves, len(moves), logits)
    value.describe_stage(board, facts[2])
    return value.net_score(nets.value, board)


@cache
def looker():
    return compiled(look, *arguments_for(chess.Board()))


def arguments_for(board):
    moves = kernel_moves(board)
    room = np.zeros((3, ROOM), int), np.zeros((len(moves), OF_A_MOVE), int)
    return weights.shipped_nets(), board_of(board), moves, *room, np.zeros(len(moves), np.float32)


class Seen:
    def __init__(self, board):
        *_, facts, self.move_facts, self.logits = arguments = arguments_for(board)
        self.score = looker()(*arguments)
        self.sides = [side[side >= 0] for side in facts[:2]]
        self.stage = facts[2, : value.FACTS_OF_A_STAGE]
        kings = board.king(board.turn), board.king(not board.turn)
        self.mirrors = [7 * (chess.square_file(king) > 3) for king in kings]

    def in_floats(self, net, asking):
        """The formula of `layers`, with nothing rounded on the way."""
        total, units = net["biases"][asking].sum(), 0
        for view, mirror in enumerate(self.mirrors):
            own, other = (
                np.where(side < features.ON_SQUARES, side ^ mirror, side)
                for side in (self.sides[view], self.sides[1 - view])
            )
            sums = net["inputs"][[*(2 * own), *(2 * other + 1)]].sum(axis=0) / layers.INPUT_ONE
            hidden = np.clip(sums, 0, 1) ** 2 / layers.OUTPUT_ONE
            total += hidden @ net["outputs"][2 * asking + view].sum(axis=0)
            if "units" in net.dtype.names:
                units += net["units"][view::2] @ hidden
        if "units" in net.dtype.names:
            total += np.maximum(units + net["unit_biases"], 0) @ net["blend"][asking].sum(axis=0)
        return total


def test_whole_numbers_give_what_floats_would():
    nets = weights.shipped_nets()
    for board in POSITIONS[::3]:
        seen = Seen(board)
        expected = value.OUTPUT_SCORE * seen.in_floats(nets.value, seen.stage)
        assert seen.score == pytest.approx(expected, abs=1), board.fen()
        expected = [seen.in_floats(nets.policy, facts) for facts in seen.move_facts]
        assert seen.logits == pytest.approx(expected, abs=0.02), board.fen()


def test_every_fact_has_a_row_and_every_piece_a_fact():
    for board in POSITIONS:
        seen = Seen(board)
        for side, colour in zip(seen.sides, (board.turn, not board.turn), strict=True):
            assert side.max() < features.FEATURES
            squares = side[side < features.ON_SQUARES] % 64 ^ (0 if colour else 56)
            assert sorted(squares) == list(chess.SquareSet(board.occupied_co[colour]))
        assert 0 <= seen.move_facts.min() <= seen.move_facts.max() < move_features.MOVE_FEATURES
        assert seen.stage.max() < value.STAGE_FEATURES


def test_the_policy_is_told_of_every_check_and_every_mate():
    for board in POSITIONS:
        told = (Seen(board).move_facts[:, 3] - move_features.FORCE) // 8 % 7
        for move, check in zip(board.legal_moves, told, strict=True):
            after = board.copy()
            after.push(move)
            expected = after.is_check(), after.is_checkmate()
            assert (check > 0, check == move_features.MATE) == expected, (board.fen(), move)


def test_the_policy_is_told_how_each_exchange_ends():
    def outcome(board, move):
        gain = exchange(board, move)
        return (gain > -400) + (gain > -150) + (gain >= 0) + (gain > 0) + (gain > 150)

    in_full = compiled(outcome, board_of(chess.Board()), 0)
    for board in POSITIONS:
        told = (Seen(board).move_facts[:, 2] - move_features.TRADE) % 6
        for move, found in zip(kernel_moves(board), told, strict=True):
            assert found == in_full(board_of(board), int(move)), (board.fen(), move)


def test_neither_colour_nor_wing_changes_a_score():
    for board in POSITIONS[::3]:
        assert Seen(board.mirror()).score == Seen(board).score
        if not board.castling_rights:
            assert Seen(board.transform(chess.flip_horizontal)).score == Seen(board).score


def test_rows_are_added_and_multiplied_with_vector_instructions():
    def product(net, first, second):
        total = vectors.row(net.inputs, first) + vectors.row(net.inputs, second)
        return vectors.dot(vectors.high_product(total, total), vectors.row(net.outputs, first))

    machine = numba.njit(**OPTIONS)(product)
    machine(weights.shipped_nets().value, 0, 1)
    [code] = machine.inspect_asm().values()
    on_arm = platform.machine().lower() in ("arm64", "aarch64")
    for instruction in (
        [r"add.*8h", "sm(ull|lal)"] if on_arm else ["paddw", "pmulhw", "pmaddwd|pdpwssd"]
    ):
        assert re.search(instruction, code)


def test_the_nets_that_ship_are_small_and_name_the_default_command():
    assert weights.SHIPPED.stat().st_size < 5 * 10**6
    with np.load(weights.SHIPPED) as file:
        assert file["command"] == command_for(list(SHIPPED_ROUNDS), SHIPPED_SEED)


def test_a_spec_plays_with_other_nets(tmp_path):
    weights.write_nets(tmp_path / "blank.npz", weights.blank_nets(), "")
    stats = analyse(Chess.setup(), f"mcts:sims=50,nets={tmp_path / 'blank.npz'}")
    assert {(move.prior, move.value) for move in stats.candidates} == {(0.05, 0.5)}


def test_nets_of_the_first_format_judge_as_they_did(tmp_path):
    """The scores are those that release 0.1 gives with the same seeded file."""
    dice, parts = np.random.default_rng(1), {}
    for name, width, questions in [("value", 128, 12), ("policy", 64, 2244)]:
        for part, rows in [("inputs", 2 * 1817), ("outputs", 2 * questions)]:
            parts[f"{name}_{part}"] = dice.integers(-40, 44, (rows, width), np.int16)
        parts[f"{name}_biases"] = dice.random(questions, np.float32)
    np.savez_compressed(tmp_path / "old.npz", format=1, command="", **parts)
    scores = []
    for fen in (chess.STARTING_FEN, "8/5pk1/6p1/P6p/7P/6P1/5PK1/8 w - - 0 40"):
        _, *rest = arguments_for(chess.Board(fen))
        scores += [looker()(weights.read_nets(tmp_path / "old.npz"), *rest), rest[-1].sum()]
    assert scores == pytest.approx([469.8096, 61.7673, 246.8120, 44.5001], abs=0.001)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:100_000])


def changed(**parts):
    def change(path):
        with np.load(path) as file:
            kept = dict(file)
        np.savez(path, **kept | parts)

    return change


def swollen(path):
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("more.npy", bytes(weights.MAX_BYTES))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_text("hello"), "not a file of nets"),
        (cut_short, "not a file of nets"),
        (swollen, "more than 16 MB"),
        (changed(format=3), "another version"),
        (changed(value_inputs=np.zeros((3, 3), np.int16)), "value_inputs do not fit"),
        (changed(value_biases=np.full(value.STAGE_FEATURES, np.nan, "f4")), "value_biases"),
        (changed(policy_biases=np.array([print], object)), "not a file of nets"),
    ],
)
def test_a_bad_file_of_nets_is_refused_with_its_cause(tmp_path, damage, cause):
    damage(path := shutil.copy(weights.SHIPPED, tmp_path / "nets.npz"))
    with pytest.raises(PlayoutError, match=cause):
        analyse(Chess.setup(), f"mcts:sims=1,nets={path}")


def test_a_spec_from_the_network_names_no_nets():
    with pytest.raises(SpecError, match="their own nets"):
        Spec.parse(f"mcts:nets={weights.SHIPPED}").house_settings(Chess)
