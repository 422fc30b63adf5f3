"""The trial: what one thread's playout works with, its random numbers included."""

from ctypes import Structure, c_double, c_float, c_int64, c_uint16, c_uint64
from typing import Any

import numpy as np

from playout_bots.jit.native import Array, inline, twin

MAX_SEATS = 16
MAX_MOVES = 2048
"""The most legal moves in one position. A move is a number from 0 to 65,535."""
MAX_TRAIL = 4096
"""The most moves of one playout that are remembered."""


class Trial(Structure):
    rng: int
    """The state of the random numbers."""
    length: int
    """How many moves the playout has made."""
    plies: int
    """How many moves are still to come, where an evaluator has `PROVEN` the result."""
    scores: Array
    """The playout's result: from 0 to 1 for each seat in play."""
    moves: Array
    """Scratch for a list of moves."""
    weights: Array
    """Scratch for their probabilities."""
    trail: Array
    """The moves that the playout has made."""
    by_move: Array
    """Scratch for a policy, with a place for every move. It is all zeros between uses."""

    _fields_ = [
        ("rng", c_uint64),
        ("length", c_int64),
        ("plies", c_int64),
        ("scores", c_double * MAX_SEATS),
        ("moves", c_uint16 * MAX_MOVES),
        ("weights", c_float * MAX_MOVES),
        ("trail", c_uint16 * MAX_TRAIL),
        ("by_move", c_uint16 * 2**16),
    ]


def record_of(structure: Any) -> Any:
    """The same memory in the form that compiled code takes."""
    return np.frombuffer(structure, np.dtype(type(structure)))[0]


@inline
def note_move(trial: Trial, move: int) -> None:
    """A playout calls this for each move that it makes."""
    trial.trail[min(trial.length, MAX_TRAIL - 1)] = move
    trial.length += 1


# SplitMix64: a counter, scrambled.
_STEP, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def random_bits(trial: Trial) -> int:
    """A random number below 2³². Compiled or not, one seed gives the same ones."""
    trial.rng += _STEP
    bits = trial.rng
    bits = (bits ^ (bits >> 30)) * _FIRST % 2**64
    bits = (bits ^ (bits >> 27)) * _SECOND % 2**64
    return bits >> 32


@twin(random_bits)
def _random_bits(trial: Any) -> Any:
    def wrapping(trial: Any) -> Any:
        trial.rng += np.uint64(_STEP)
        bits = trial.rng
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(_FIRST)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(_SECOND)
        return np.int64(bits >> np.uint64(32))

    return wrapping


@inline
def random_below(trial: Trial, limit: int) -> int:
    """From 0 to `limit` - 1, by scaling instead of dividing. The bias is below `limit` / 2³²."""
    return (random_bits(trial) * limit) >> 32


@inline
def random_share(trial: Trial) -> float:
    """From 0 up to, but never, 1."""
    return random_bits(trial) / 2.0**32


@inline
def random_index(trial: Trial, weights: Array, count: int) -> int:
    """One of the first `count` indices, in proportion to weights that need not sum to 1."""
    total = 0.0
    for index in range(count):
        total += weights[index]
    left = random_share(trial) * total
    for index in range(count - 1):
        left -= weights[index]
        if left < 0:
            return index
    return count - 1
