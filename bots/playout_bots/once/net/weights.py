"""The file of a game's weights, which says whose they are."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from playout.errors import PlayoutError
from playout.files import written_whole
from playout.once import Rules
from playout_bots.jit.memory import MEGABYTE, zeros
from playout_bots.jit.native import Array
from playout_bots.kernels.nets_file import opened_nets
from playout_bots.kernels.trial import MAX_MOVES
from playout_bots.once import entries
from playout_bots.once.kernel import board_at, program_of
from playout_bots.once.net.layout import MOST_SEATS, layout_of

FORMAT = 2
UNIT = 1024
"""A weight is stored as a 16-bit number of these parts of 1."""
SPARE_BYTES = 16 * MEGABYTE


def floats(count: int) -> Array:
    return zeros(np.dtype(np.float32), count)


@cache
def version_of(game: type[Rules]) -> str:
    """Tells versions of the rules apart by how they play, so that tidying the code keeps its nets.

    It covers the fields' sizes, the moves' names, and some hundreds of fixed random games.
    """
    board, grid = board_at(game.first()), game.main_grid()
    fields = [(field.shape, field.low, field.high) for field in game.fields.values()]
    digest = hashlib.sha256(repr((fields, list(game.moves), grid and grid.style)).encode())
    scratch = np.zeros(MAX_MOVES, np.uint16), np.zeros(MAX_MOVES, np.float32), np.zeros(MOST_SEATS)
    for seed in range(300):
        board.now[:] = board.root
        trace = program_of(game).call(entries.TRACE, board.now, seed, *scratch)
        digest.update(repr((trace, board.now.tolist())).encode())
    return digest.hexdigest()[:16]


def identity(game: type[Rules]) -> dict[str, Any]:
    return {"format": FORMAT, "game": game.id, "rules": version_of(game)}


def require_same_rules(file: Any, game: type[Rules], path: Path) -> None:
    if file["format"] != FORMAT:
        raise ValueError("another version of Playout wrote it")
    if str(file["rules"]) != version_of(game):
        raise PlayoutError(
            f"The nets in {path} are for another version of the rules of {game.id}."
            " Train new ones, in another folder."
        )


def require_learner(game: type[Rules]) -> None:
    if len(game.seats) > MOST_SEATS:
        raise PlayoutError(f"Nets are for up to {MOST_SEATS} seats, and {game.id} has more.")


def write_weights(path: Path, game: type[Rules], weights: Array, command: str) -> None:
    """`command` is the one that makes them again."""
    whole = np.rint(weights * UNIT).clip(-(2**15), 2**15 - 1).astype(np.int16)
    with written_whole(path) as file:
        np.savez_compressed(file, **identity(game), command=command, weights=whole)


def read_weights(path: Path, game: type[Rules]) -> Array:
    """Bots share them, until the file changes."""
    require_learner(game)
    return _read(path.absolute(), game, _stamp(path))


def _stamp(path: Path) -> object:
    return path.is_file() and ((status := path.stat()).st_ino, status.st_mtime_ns)


@lru_cache(maxsize=8)
def _read(path: Path, game: type[Rules], _as_of: object) -> Array:
    weights = floats(layout_of(game).size)
    with opened_nets(path, game.id, weights.nbytes + SPARE_BYTES) as file:
        require_same_rules(file, game, path)
        if (stored := file["weights"]).shape != weights.shape or stored.dtype != np.int16:
            raise ValueError("its weights do not fit")
        weights[:] = stored / np.float32(UNIT)
    return weights
