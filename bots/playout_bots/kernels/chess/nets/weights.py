"""The file that holds both nets."""

import zipfile
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from playout.errors import PlayoutError
from playout.files import written_whole
from playout_bots.kernels.chess.nets.features import FEATURES
from playout_bots.kernels.chess.nets.layers import INPUT_ONE, LARGEST_WEIGHT, OUTPUT_ONE, Net
from playout_bots.kernels.chess.nets.move_features import MOVE_FEATURES
from playout_bots.kernels.chess.nets.value import STAGE_FEATURES
from playout_bots.kernels.memory import zeros
from playout_bots.kernels.native import Array

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 1
MAX_BYTES = 16 * 2**20
PARTS = {"inputs": INPUT_ONE, "outputs": OUTPUT_ONE, "biases": INPUT_ONE}
"""What a file holds of each net. No number is beyond `LARGEST_WEIGHT` times this."""
LARGEST_BYTE = 127


class Shape(NamedTuple):
    width: int
    questions: int
    """How many facts can ask for an output."""


SHAPES = {"value": Shape(128, STAGE_FEATURES), "policy": Shape(64, MOVE_FEATURES)}


class Nets(NamedTuple):
    value: Net
    policy: Net


def room_for(shape: Shape, lane: Any) -> Array:
    """An array of one net, whose weights are all zero."""
    quantised = lane != np.float32
    fields = [
        *[("steps", np.int16, (3, shape.width))] * quantised,
        ("inputs", lane, (2 * FEATURES, shape.width)),
        ("outputs", lane, (2 * shape.questions, shape.width)),
        ("biases", np.float32, shape.questions),
    ]
    room = zeros(np.dtype(fields), 1)
    if quantised:
        room["steps"] = 1
    return room


def narrowed(nets: Nets) -> Nets:
    """With weights of 8 bits, for the search: fetching rows is most of what a net costs."""
    narrow = Nets(*(room_for(shape, np.int8)[0] for shape in SHAPES.values()))
    for wide, net in zip(nets, narrow, strict=True):
        net["biases"] = wide["biases"]
        for step, source, target in zip(net["steps"], _tables(wide), _tables(net), strict=True):
            step[:] = np.ceil(abs(source).max(axis=0) / LARGEST_BYTE).clip(min=1)
            target[:] = np.rint(source / step)
    return narrow


def _tables(net: Net) -> tuple[Array, Array, Array]:
    return net["inputs"], net["outputs"][0::2], net["outputs"][1::2]


def blank_nets() -> Nets:
    """They call every position even and all moves alike."""
    return Nets(*(room_for(shape, np.int16)[0] for shape in SHAPES.values()))


def _parts(nets: Nets) -> dict[str, Any]:
    named = nets._asdict().items()
    return {f"{name}_{part}": net[part] for name, net in named for part in PARTS}


def write_nets(path: Path, nets: Nets, command: str) -> None:
    """`command` is the one that makes them again."""
    with written_whole(path) as file:
        np.savez_compressed(file, format=FORMAT, command=command, **_parts(nets))


def read_nets(path: Path) -> Nets:
    nets = blank_nets()
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"it holds more than {MAX_BYTES >> 20} MB")
        with np.load(path) as file:
            if file["format"] != FORMAT:
                raise ValueError("another version of Playout wrote it")
            for name, array in _parts(nets).items():
                stored = file[name]
                fits = (stored.shape, stored.dtype) == (array.shape, array.dtype)
                limit = LARGEST_WEIGHT * PARTS[name.partition("_")[2]]
                if not fits or not (abs(stored.astype(np.float32)) <= limit).all():
                    raise ValueError(f"its {name} do not fit")
                array[:] = stored
    except OSError as error:
        raise PlayoutError(f"Cannot read the nets in {path}: {error.strerror or error}.") from None
    except Exception as error:  # A damaged archive fails in many ways.
        raise PlayoutError(f"{path} is not a file of nets from `playout train`: {error}.") from None
    return nets


@cache
def shipped_nets() -> Nets:
    """Narrowed."""
    return narrowed(read_nets(SHIPPED))
