"""The games that positions come from: the bot plays itself, with the teacher at its elbow.

Half of the moves are drawn from the bot's policy and the rest are the teacher's. A blunder is
labelled, so that the nets learn to punish it, and is then usually taken back, so that games stay
close.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import chess
import numpy as np

from playout_bots.games.chess.evaluator.nets.layers import Net
from playout_bots.games.chess.evaluator.nets.policy import softmax, write_logits
from playout_bots.games.chess.kernel.board import Board, after, in_check
from playout_bots.games.chess.kernel.draws import is_dead, key_of
from playout_bots.games.chess.kernel.exchange import spoils
from playout_bots.games.chess.kernel.generation import list_moves
from playout_bots.games.chess.kernel.rules import WORDS, board_in, put_board
from playout_bots.games.chess.kernel.translation import board_of
from playout_bots.games.chess.training.endings import FEWEST_MEN, random_ending
from playout_bots.games.chess.training.notation import MAX_FEN, NO_MOVE, SPACE, read_move, write_fen
from playout_bots.games.chess.training.samples import (
    POLICY_SAMPLE,
    VALUE_SAMPLE,
    Shard,
    board_from,
    record,
)
from playout_bots.games.chess.training.teacher import LINE_LETTERS, MATE_SCORE, Teacher
from playout_bots.jit import bits
from playout_bots.jit.cache import compiled
from playout_bots.jit.native import Array, inline, jit
from playout_bots.kernels.trial import Trial, random_below, random_index, random_share, record_of

GAMES_AT_ONCE = 256
OWN_MOVES = 0.5
FROM_ENDINGS = 0.3
"""The share of games. They are short, and give a far smaller share of the positions."""
SHORTEST_OPENING, OPENING_LENGTHS = 4, 9
OPENING_TEMPERATURE = 1.6
BLUNDER = 50
"""A move that loses this much, and a quarter of the score besides."""
TAKEN_BACK = 0.92
DECIDED, STALLED_PLIES = 450, 20
GIVEN_UP = 0.08
"""The chance, on each move, that a decided or stalled game is left."""
RECENT = 12
"""So many of the last labels are searched for the same position."""

START = board_of(chess.Board())
GAME = np.dtype(
    [
        ("board", np.int64, WORDS),
        ("seat", np.int64),
        ("advised", np.int64, WORDS),  # the board after the teacher's last move, played or not
        ("limit", np.int64),  # a score above this shows that the last move was a blunder
    ]
)
NO_LIMIT = 2 * MATE_SCORE


class GameBatch(NamedTuple):
    games: Array
    fens: Array
    samples: Shard
    kept: Array
    """How many value samples there are."""
    policy: Net
    trial: Any


def play_games(
    teacher: Teacher, policy: Net, positions: int, seed: int, advance: Callable[[int], None]
) -> Shard:
    """Plays until the teacher has searched this many positions. `advance` hears of each batch."""
    trial = Trial(rng=seed)
    at_once = min(GAMES_AT_ONCE, positions // 64 + 1)
    games, fens = np.zeros(at_once, GAME), np.zeros((at_once, MAX_FEN), np.uint8)
    value, moves = [], []
    for done in range(-at_once, positions, at_once):  # The first step only opens the games.
        judged = min(at_once, positions - done) if done >= 0 else 0
        verdicts = teacher.judge(fens.view(f"S{MAX_FEN}").ravel()[:judged].tolist())
        room = Shard(
            np.zeros(len(verdicts) + judged, VALUE_SAMPLE), np.zeros(judged, POLICY_SAMPLE)
        )
        batch = GameBatch(games, fens, room, np.zeros(1, np.int64), policy, record_of(trial))
        compiled(step, batch, verdicts, title="the training games")(batch, verdicts)
        value.append(room.value[: batch.kept[0]])
        moves.append(room.policy[room.policy["moves"][:, 1] != NO_MOVE])
        advance(judged)
    return Shard(np.concatenate(value), np.concatenate(moves))


def step(batch: GameBatch, verdicts: Array) -> None:
    """Keeps the labels, makes a move in each game that was judged, and writes the next FENs."""
    for index in range(len(verdicts)):
        verdict = verdicts[index]
        game, sample = batch.games[verdict.game], batch.samples.policy[verdict.game]
        count = list_moves(board_in(game), batch.trial.moves)
        sample.moves[verdict.rank] = read_move(verdict.line, 0, game.seat, batch.trial.moves, count)
        sample.scores[verdict.rank] = verdict.score
        _keep_line_end(batch, game, verdict)
        if index + 1 == len(verdicts) or verdicts[index + 1].game != verdict.game:
            record(sample, board_in(game))
            _go_on(batch, game, int(np.int64(sample.moves[0])), int(np.int64(sample.scores[0])))
    for number in range(len(batch.games)):
        game = batch.games[number]
        while _is_over(board_in(game), batch.trial):
            _open(batch, game)
        for place in range(MAX_FEN):
            batch.fens[number, place] = 0
        write_fen(board_in(game), game.seat, batch.fens[number])


@jit
def _keep_score(batch: GameBatch, board: Board, score: int) -> None:
    """Once only, though several depths of a search may lead to the same position."""
    samples, kept = batch.samples.value, batch.kept[0]
    for earlier in range(max(kept - RECENT, 0), kept):
        if key_of(board_from(samples[earlier])) == key_of(board):
            return
    record(samples[kept], board)
    samples[kept].score = score
    batch.kept[0] += 1


@inline
def _keep_line_end(batch: GameBatch, game: Any, verdict: Any) -> None:
    """A line ends in a quiet position that has the line's score: a label that costs nothing."""
    board, seat, start = board_in(game), game.seat, 0
    while start + 5 < LINE_LETTERS and verdict.line[start]:
        count = list_moves(board, batch.trial.moves)
        move = read_move(verdict.line, start, seat, batch.trial.moves, count)
        if move == NO_MOVE:
            return
        board, seat = after(board, move), seat ^ 1
        start += 5 if verdict.line[start + 4] <= SPACE else 6
    if start + 5 < LINE_LETTERS and abs(verdict.score) < MATE_SCORE and not in_check(board):
        _keep_score(batch, board, verdict.score if seat == game.seat else -verdict.score)


@inline
def _go_on(batch: GameBatch, game: Any, advice: int, score: int) -> None:
    board, trial = board_in(game), batch.trial
    count = list_moves(board, trial.moves)
    if advice != NO_MOVE and not in_check(board) and not spoils(board, advice):
        _keep_score(batch, board, score)

    stale = abs(score) > DECIDED or board.quiet > STALLED_PLIES
    if score > game.limit and random_share(trial) < TAKEN_BACK:
        for word in range(WORDS):
            game.board[word] = game.advised[word]
        game.limit = NO_LIMIT
    elif advice == NO_MOVE or (stale and random_share(trial) < GIVEN_UP):
        _open(batch, game)
    else:
        move = _own_move(batch, board, count, 1.0) if random_share(trial) < OWN_MOVES else advice
        put_board(game.board, after(board, move))
        put_board(game.advised, after(board, advice))
        game.seat ^= 1
        game.limit = NO_LIMIT if move == advice else BLUNDER + abs(score) // 4 - score


@jit
def _own_move(batch: GameBatch, board: Board, count: int, temperature: float) -> int:
    trial = batch.trial
    write_logits(batch.policy, board, trial.moves, count, trial.weights)
    softmax(trial.weights, count, temperature)
    return int(np.int64(trial.moves[random_index(trial, trial.weights, count)]))


@jit
def _open(batch: GameBatch, game: Any) -> None:
    """Starts a game from an ending, or with a few moves that nobody checks."""
    game.seat, game.limit = 0, NO_LIMIT
    if random_share(batch.trial) < FROM_ENDINGS:
        put_board(game.board, random_ending(batch.trial))
        return
    put_board(game.board, START)
    for _ in range(SHORTEST_OPENING + random_below(batch.trial, OPENING_LENGTHS)):
        board = board_in(game)
        count = list_moves(board, batch.trial.moves)
        if count:
            put_board(game.board, after(board, _own_move(batch, board, count, OPENING_TEMPERATURE)))
            game.seat ^= 1


@inline
def _is_over(board: Board, trial: Trial) -> bool:
    """Or nearly: the tables know smaller endings. Each game starts as an empty board."""
    few_men = bits.count(board.ours | board.theirs) < FEWEST_MEN
    return few_men or is_dead(board) or list_moves(board, trial.moves) == 0
