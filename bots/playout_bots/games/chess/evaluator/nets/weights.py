"""The file that holds both nets."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from playout.files import written_whole
from playout.games.chess import Chess
from playout_bots.games.chess.evaluator.nets.features import FEATURES
from playout_bots.games.chess.evaluator.nets.layers import INPUT_ONE, LARGEST_WEIGHT, Net
from playout_bots.games.chess.evaluator.nets.move_features import MOVE_FEATURES
from playout_bots.games.chess.evaluator.nets.value import STAGE_FEATURES
from playout_bots.jit.memory import zeros
from playout_bots.jit.native import Array
from playout_bots.kernels.nets_file import opened_nets

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 1
MAX_BYTES = 16 * 2**20
MOST_IN_A_FILE = LARGEST_WEIGHT * INPUT_ONE


class Shape(NamedTuple):
    width: int
    questions: int
    """How many facts can ask for an output."""


SHAPES = {"value": Shape(128, STAGE_FEATURES), "policy": Shape(64, MOVE_FEATURES)}


class Nets(NamedTuple):
    value: Net
    policy: Net


def room_for(shape: Shape, lane: Any) -> Array:
    """An array of one net, all zeros."""
    fields = [
        ("inputs", lane, (2 * FEATURES, shape.width)),
        ("outputs", lane, (2 * shape.questions, shape.width)),
        ("biases", np.float32, shape.questions),
    ]
    return zeros(np.dtype(fields), 1)


def blank_nets() -> Nets:
    """They call every position even and all moves alike."""
    return Nets(*(room_for(shape, np.int16)[0] for shape in SHAPES.values()))


def _parts(nets: Nets) -> dict[str, Any]:
    named = nets._asdict().items()
    return {f"{name}_{part}": net[part] for name, net in named for part in net.dtype.names}


def write_nets(path: Path, nets: Nets, command: str) -> None:
    """`command` is the one that makes them again."""
    with written_whole(path) as file:
        np.savez_compressed(file, format=FORMAT, command=command, **_parts(nets))


def read_nets(path: Path) -> Nets:
    nets = blank_nets()
    with opened_nets(path, Chess.id, MAX_BYTES) as file:
        if file["format"] != FORMAT:
            raise ValueError("another version of Playout wrote it")
        for name, array in _parts(nets).items():
            stored = file[name]
            fits = (stored.shape, stored.dtype) == (array.shape, array.dtype)
            if not fits or not (abs(stored) <= MOST_IN_A_FILE).all():
                raise ValueError(f"its {name} do not fit")
            array[:] = stored
    return nets


@cache
def shipped_nets() -> Nets:
    return read_nets(SHIPPED)
