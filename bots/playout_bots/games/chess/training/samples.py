"""Labelled positions, and the files that they are kept in."""

from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from playout.errors import PlayoutError
from playout.files import written_whole
from playout_bots.games.chess.kernel.board import Board
from playout_bots.games.chess.training.teacher import LINES
from playout_bots.jit.native import Array, inline

SETS = len(Board._fields) - 1
"""A sample's board goes without its count of quiet moves."""
VALUE_SAMPLE = np.dtype([("sets", np.int64, SETS), ("score", np.int16)])
POLICY_SAMPLE = np.dtype(
    [("sets", np.int64, SETS), ("moves", np.int16, LINES), ("scores", np.int16, LINES)]
)
"""The best moves first, and `NO_MOVE` where there are too few."""


class Shard(NamedTuple):
    """The samples for each net from one batch of games."""

    value: Array
    policy: Array


@inline
def board_from(sample: Any) -> Board:
    sets = sample.sets
    return Board(sets[0], sets[1], sets[2], sets[3], sets[4], sets[5], sets[6], sets[7], sets[8], 0)


@inline
def record(sample: Any, board: Board) -> None:
    for index in range(SETS):
        sample.sets[index] = board[index]


def write_shard(path: Path, shard: Shard) -> None:
    """Compressed, which pays since neighbouring samples differ by a move or two."""
    counts: dict[str, Any] = {
        f"{net}_count": len(samples) for net, samples in shard._asdict().items()
    }
    with written_whole(path) as file:
        np.savez_compressed(file, **shard._asdict() | counts)


def count_samples(path: Path, net: str) -> int:
    return int(read_array(path, f"{net}_count"))


def read_array(path: Path, name: str) -> Array:
    try:
        with path.open("rb") as file:
            return np.load(file)[name]
    except (ValueError, KeyError, EOFError, BadZipFile) as error:
        raise PlayoutError(
            f"{path} is damaged ({error}). Remove it to have it made again."
        ) from None
