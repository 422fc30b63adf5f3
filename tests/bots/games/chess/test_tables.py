"""Our tables of four men beside Syzygy's, and a search that uses either."""

import os
from contextlib import closing
from itertools import combinations_with_replacement
from random import Random

import chess
import chess.syzygy
import numpy as np
import pytest

from playout import PlayoutError
from playout.games.chess import Chess
from playout.spec import Spec, SpecError
from playout_bots import SearchBot, Turn, analyse
from playout_bots.games.chess.kernel.translation import board_of
from playout_bots.games.chess.tables import layout, probe, syzygy
from playout_bots.jit.cache import compiled

ARMIES = ["".join(men) for n in (1, 2) for men in combinations_with_replacement("PNBRQpnbrq", n)]


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "chess/syzygy"


@pytest.fixture(scope="module")
def truth(folder):
    with chess.syzygy.open_tablebase(folder) as tables:
        yield tables


def look_up(tables, board):
    return probe.plies_to_mate(tables, board)


@pytest.fixture(scope="module")
def plies():
    tables = probe.solved_tables()
    machine = compiled(look_up, tables, board_of(chess.Board()))
    return lambda board: machine(tables, board_of(board))


def result_of(plies):
    return 0 if plies == probe.DRAWN else 2 if plies % 2 else -2


def boards(army, count, dice):
    while count:
        board, men = chess.Board.empty(), map(chess.Piece.from_symbol, f"Kk{army}")
        board.set_piece_map(dict(zip(dice.sample(range(64), len(army) + 2), men, strict=True)))
        board.turn = dice.random() < 0.5
        if board.is_valid():
            count -= 1
            yield board


def replies(board):
    for move in board.legal_moves:
        reply = board.copy(stack=False)
        reply.push(move)
        yield reply


def test_every_ending_has_syzygys_results(plies, truth):
    for army in ARMIES:
        for board in boards(army, 80, Random(army)):
            assert result_of(plies(board)) == truth.probe_wdl(board), board.fen()


def test_each_distance_follows_from_those_of_the_moves(plies):
    for army in ARMIES:
        for board in boards(army, 15, Random(army)):
            found = [plies(reply) for reply in replies(board)]
            wins = [each for each in found if result_of(each) < 0]
            if not found:
                expected = 0 if board.is_check() else probe.DRAWN
            elif wins:
                expected = min(wins) + 1
            else:
                expected = probe.DRAWN if probe.DRAWN in found else max(found) + 1
            assert plies(board) == expected, board.fen()


def test_captures_en_passant_count(plies, truth):
    dice, passing = Random(1), 0
    for _ in range(3000):
        file, board = dice.randrange(7), chess.Board.empty()
        squares = [8 + file, 25 + file, *dice.sample(range(64), 2)]
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, "PpKk"), strict=True)))
        if board.is_valid() and len(board.piece_map()) == 4:
            steps = [reply for reply in replies(board) if reply.has_legal_en_passant()]
            passing += len(steps)
            for each in (board, *steps):
                assert result_of(plies(each)) == truth.probe_wdl(each), each.fen()
    assert passing > 1000


def test_the_longest_mate_is_the_known_one_and_all_rows_have_room():
    tables = probe.solved_tables()
    assert tables["depths"].max() - 1 == 42  # Rook against pawn takes 43, with the winner to move.
    assert tables["rows"].max() < layout.MOST_ROWS


@pytest.mark.parametrize("army", ["P", "BB", "BN", "Qr", "Rp", "Pp"])
def test_a_won_ending_is_won_by_the_shortest_way(plies, army):
    board = max(boards(army, 300, Random(1)), key=lambda each: plies(each) * (plies(each) % 2))
    start, moves, expected = Chess.setup(board.fen()), [], plies(board)
    with closing(SearchBot("mcts:sims=200,seed=1")) as bot:
        while not (position := start.after(*moves)).outcome():
            moves.append(bot.choose(position, Turn(start, tuple(moves))))
    assert (position.outcome().reason, len(moves)) == ("checkmate", expected)


@pytest.mark.parametrize(
    "fen",
    [
        "7k/8/8/7P/7K/8/4B3/8 w - - 0 1",
        "8/8/4k3/8/8/4K3/4P3/8 b - - 0 1",
        "8/8/8/4k3/8/8/8/KNN5 w - - 0 1",
    ],
)
def test_a_dead_draw_is_proven(fen):
    stats = analyse(Chess.setup(fen), "mcts:sims=500")
    assert (stats.value, stats.candidates[0].proven) == (0.5, "draw")


@pytest.mark.parametrize(
    "fen",
    [
        "7k/8/7P/7P/7K/8/4B3/8 w - - 0 1",
        "k7/8/P7/P7/1K6/8/3B4/8 w - - 0 1",
        "4k3/8/r7/3KP3/8/8/7R/8 w - - 0 1",
        "8/8/4kb2/8/4P3/4KB2/8/8 w - - 0 1",
        "8/8/3k4/8/3r4/8/3NK3/7R w - - 0 1",
    ],
    ids=["wrong bishop", "other wing", "Philidor", "opposite bishops", "rook and knight"],
)
def test_known_draws_with_more_men_score_near_a_half(fen):
    assert analyse(Chess.setup(fen), "mcts:sims=5000,seed=1").value == pytest.approx(0.5, abs=0.09)


def test_a_mate_that_the_fifty_move_rule_forestalls_is_no_proof():
    fen = "8/8/8/4k3/8/8/8/KBN5 w - - {} 90"
    assert analyse(Chess.setup(fen.format(0)), "mcts:sims=300").candidates[0].proven == "win"
    assert analyse(Chess.setup(fen.format(80)), "mcts:sims=300").candidates[0].proven is None


def test_a_bot_without_knowledge_mates_by_a_users_tables(folder):
    start, moves = Chess.setup("8/8/8/4k3/8/8/8/KBN5 w - - 0 1"), []
    with closing(SearchBot(f"classic:sims=5,seed=1,syzygy={folder}")) as bot:
        while not (position := start.after(*moves)).outcome():
            moves.append(bot.choose(position, turn := Turn(start, tuple(moves))))
            assert turn.stats.value == len(moves) % 2
    assert position.outcome().reason == "checkmate"


def test_a_users_tables_judge_the_captures_that_lead_into_them(folder, tmp_path):
    tables = syzygy.Syzygy(f"{tmp_path}{os.pathsep}{folder}")
    wins = chess.Board("4k3/8/8/8/8/8/r2R4/4K2R w - - 0 1")
    assert syzygy.best_moves(tables.verdicts(wins), [m.uci() for m in wins.legal_moves]) == ["d2a2"]
    loses = chess.Board("q3k3/8/8/8/8/8/3p4/4K1N1 w - - 0 1")
    legal = [move.uci() for move in loses.legal_moves]
    assert set(legal) - set(syzygy.best_moves(tables.verdicts(loses), legal)) == {"e1d2"}


def test_tables_that_cannot_be_used_are_refused_with_the_cause(tmp_path):
    def search(path):
        return analyse(Chess.setup("8/8/8/4k3/8/8/8/KQ6 w - - 0 1"), f"mcts:sims=5,syzygy={path}")

    with pytest.raises(PlayoutError, match="No such file"):
        search(tmp_path / "missing")
    with pytest.raises(PlayoutError, match="no Syzygy tables"):
        search(tmp_path)
    (tmp_path / "KQvK.rtbw").write_bytes(np.arange(80, dtype=np.uint8).tobytes())
    with pytest.raises(PlayoutError, match="is damaged"):
        search(tmp_path)
    with pytest.raises(SpecError, match="their own syzygy"):
        Spec.parse(f"mcts:syzygy={tmp_path}").house_settings(Chess)
