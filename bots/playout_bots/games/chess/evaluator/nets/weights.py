"""The file that holds both nets."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from playout.files import written_whole
from playout.games.chess import Chess
from playout_bots.games.chess.evaluator.nets.features import ARMY, FEATURES
from playout_bots.games.chess.evaluator.nets.layers import INPUT_ONE, LARGEST_WEIGHT, Net
from playout_bots.games.chess.evaluator.nets.move_features import MOVE_FEATURES
from playout_bots.games.chess.evaluator.nets.value import STAGE_FEATURES, UNITS
from playout_bots.jit.memory import zeros
from playout_bots.jit.native import Array
from playout_bots.kernels.nets_file import opened_nets

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 2
"""Format 1 has fewer facts and no second layer. Zeros for those give the same judgement."""
MAX_BYTES = 16 * 2**20
MOST_IN_A_FILE = LARGEST_WEIGHT * INPUT_ONE


class Shape(NamedTuple):
    width: int
    questions: int
    """How many facts can ask for an output."""
    units: int = 0
    facts: int = FEATURES


SHAPES = {"value": Shape(128, STAGE_FEATURES, UNITS), "policy": Shape(64, MOVE_FEATURES)}
SHAPES_BY_FORMAT = {
    1: {name: shape._replace(units=0, facts=ARMY) for name, shape in SHAPES.items()},
    FORMAT: SHAPES,
}


class Nets(NamedTuple):
    value: Net
    policy: Net


def room_for(shape: Shape, lane: Any) -> Array:
    """An array of one net, all zeros."""
    fields = [
        ("inputs", lane, (2 * shape.facts, shape.width)),
        ("outputs", lane, (2 * shape.questions, shape.width)),
        ("units", lane, (2 * shape.units, shape.width)),
        ("biases", np.float32, (shape.questions,)),
        ("unit_biases", np.float32, (shape.units,)),
        ("blend", np.float32, (shape.questions, shape.units)),
    ]
    return zeros(np.dtype([field for field in fields if all(field[2])]), 1)


def copy_net(source: Net, target: Net) -> None:
    """Into a net of the same shape, or of a later format's."""
    for part in source.dtype.names:
        target[part][: len(source[part])] = source[part]


def blank_nets(shapes: dict[str, Shape] = SHAPES) -> Nets:
    """They call every position even and all moves alike."""
    return Nets(*(room_for(shape, np.int16)[0] for shape in shapes.values()))


def _parts(nets: Nets) -> dict[str, Any]:
    named = nets._asdict().items()
    return {f"{name}_{part}": net[part] for name, net in named for part in net.dtype.names}


def write_nets(path: Path, nets: Nets, command: str) -> None:
    """`command` is the one that makes them again."""
    with written_whole(path) as file:
        np.savez_compressed(file, format=FORMAT, command=command, **_parts(nets))


def read_nets(path: Path) -> Nets:
    with opened_nets(path, Chess.id, MAX_BYTES) as file:
        if not (shapes := SHAPES_BY_FORMAT.get(int(file["format"]))):
            raise ValueError("another version of Playout wrote it")
        read, nets = blank_nets(shapes), blank_nets()
        for name, array in _parts(read).items():
            stored = file[name]
            fits = (stored.shape, stored.dtype) == (array.shape, array.dtype)
            if not fits or not (abs(stored) <= MOST_IN_A_FILE).all():
                raise ValueError(f"its {name} do not fit")
            array[:] = stored
    for source, target in zip(read, nets, strict=True):
        copy_net(source, target)
    return nets


@cache
def shipped_nets() -> Nets:
    return read_nets(SHIPPED)
