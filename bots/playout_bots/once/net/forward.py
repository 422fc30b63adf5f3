"""From a state to a value for each seat and a logit for each move.

Few inputs are there and few units are above 0, so each layer is a sum of some rows of weights.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from playout_bots.jit.memory import zeros
from playout_bots.jit.native import Array, inline, jit
from playout_bots.jit.vectors import Vector, at_least, dot, loader, store
from playout_bots.once.net.layout import (
    LEVEL_BITS,
    NARROW,
    NEIGHBOURHOOD_CELLS,
    PATTERN_CELLS,
    WIDE,
    Layout,
)

wide, narrow = loader(WIDE), loader(NARROW)


class Net(NamedTuple):
    """One thread's view of some weights, with what its last pass has left."""

    layout: Layout
    weights: Array
    levels: Array
    rows: Array
    """Where the weights of each input that is there begin."""
    first_layer: Array
    active: Array
    """The units of the first layer that are above 0."""
    second_layer: Array


def net_with(layout: Layout, weights: Array) -> Net:
    levels = np.full(len(layout.slots) + 1, layout.kinds, np.uint8)
    rows = np.zeros(len(layout.slots) + len(layout.patterns) + 1, np.int64)
    layers = zeros(np.dtype(np.float32), WIDE + NARROW, small_start=True)
    return Net(
        layout, weights, levels, rows, layers[:WIDE], np.zeros(WIDE + 1, np.int64), layers[WIDE:]
    )


@inline
def read_levels(net: Net, state: Array) -> None:
    for index in range(len(state)):
        slot = net.layout.slots[index]
        net.levels[index] = ((state[index] - slot.low) * slot.scale) >> LEVEL_BITS


@inline
def _list_inputs(net: Net) -> int:
    """The lowest level, and the empty pattern, are left to the bias."""
    layout, count = net.layout, 0
    for index in range(len(layout.slots)):
        net.rows[count] = (layout.slots[index].row + net.levels[index]) * WIDE
        count += net.levels[index] != 0
    variants = layout.kinds**PATTERN_CELLS
    for index in range(len(layout.patterns)):
        variant = 0
        for cell in range(PATTERN_CELLS):
            variant = variant * layout.kinds + net.levels[layout.patterns[index, cell]]
        net.rows[count] = (layout.pattern_row + index * variants + variant) * WIDE
        count += variant != 0
    return count


@jit
def run_layers(net: Net, seat: int) -> tuple[int, int]:
    """After `read_levels`. Returns how many `rows` and `active` units there are."""
    weights, inputs, active = net.weights, _list_inputs(net), 0
    first = wide(weights, 0)
    for index in range(inputs):
        first = first + wide(weights, net.rows[index])
    store(net.first_layer, 0, at_least(first, 0))
    for unit in range(WIDE):
        net.active[active] = unit
        active += net.first_layer[unit] > 0
    second = narrow(weights, second_row(net, seat, WIDE))
    for index in range(active):
        unit = net.active[index]
        second = second + narrow(weights, second_row(net, seat, unit)) * net.first_layer[unit]
    store(net.second_layer, 0, at_least(second, 0))
    return inputs, active


@inline
def second_row(net: Net, seat: int, unit: int) -> int:
    """The unit past the last is the bias."""
    return net.layout.second + (seat * (WIDE + 1) + unit) * NARROW


@inline
def output_index(net: Net, seat: int, output: int) -> int:
    return seat * net.layout.outputs + output


@inline
def _output(net: Net, hidden: Vector, seat: int, output: int) -> float:
    index = output_index(net, seat, output)
    row = narrow(net.weights, net.layout.last + index * NARROW)
    return dot(hidden, row) + net.weights[net.layout.biases + index]  # type: ignore[no-any-return]


@inline
def value(net: Net, hidden: Vector, seat: int, for_seat: int) -> float:
    return 1 / (1 + math.exp(-_output(net, hidden, seat, for_seat)))


@inline
def table_entry(net: Net, seat: int, move: int, which: int) -> int:
    """Where the weight for one of a move's neighbourhoods lies."""
    layout = net.layout
    entry = seat * layout.neighbourhoods.shape[1] + which
    for cell in range(NEIGHBOURHOOD_CELLS):
        entry = entry * (layout.kinds + 1) + net.levels[layout.neighbourhoods[move, which, cell]]
    return layout.tables + entry  # type: ignore[no-any-return]


@inline
def policy(net: Net, hidden: Vector, seat: int, moves: Array, count: int, priors: Array) -> None:
    highest: Any = np.float32(-math.inf)
    total = np.float32(0)
    for index in range(count):
        logit = _output(net, hidden, seat, net.layout.seats + moves[index])
        for which in range(net.layout.neighbourhoods.shape[1]):
            logit += net.weights[table_entry(net, seat, moves[index], which)]
        priors[index], highest = logit, max(highest, logit)
    for index in range(count):
        priors[index] = math.exp(priors[index] - highest)
        total += priors[index]
    for index in range(count):
        priors[index] /= total
