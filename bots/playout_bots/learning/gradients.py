"""The loss's gradient on positions from stored games, and Adam's step, compiled.

The loss is the cross-entropy of each seat's value, and that of the policy.
"""

import math
from typing import NamedTuple

import numpy as np

from playout_bots.jit.native import Array, inline, jit
from playout_bots.jit.vectors import Vector, dot, is_below, store
from playout_bots.kernels import rules
from playout_bots.kernels.trial import Trial, random_below
from playout_bots.learning.self_play import ONE, SEARCHED, UNSEARCHED
from playout_bots.once.guided import GuidedBoard, seat_to_move
from playout_bots.once.net import forward
from playout_bots.once.net.forward import Net, narrow, wide
from playout_bots.once.net.layout import NARROW, WIDE

STRIDE = 12
"""Of a game that is replayed, one position in so many is used. Neighbours are too much alike."""
LEAST = 1e-9
MOMENTUM, SQUARE_DECAY = 0.9, 0.99
SOFTENING = 0.01
"""Adam's ε, for a gradient that is summed over a batch."""


class Games(NamedTuple):
    plies: Array
    firsts: Array
    lengths: Array
    symmetries: Array
    """A permutation of the moves in each row."""


class Sums(NamedTuple):
    """One thread's results."""

    gradient: Array
    losses: Array
    """Of the value and of the policy."""
    targets: Array
    """Scratch for each move's probability. It is below 0 for a move that was not tried."""
    slopes: Array
    """Scratch for the first layer."""


def add_gradients(board: GuidedBoard, trial: Trial, games: Games, sums: Sums, count: int) -> int:
    """For about `count` positions, from random games in random symmetries. Returns how many."""
    done = 0
    for _ in range(count * STRIDE * 8):
        game = random_below(trial, len(games.firsts))
        image = games.symmetries[random_below(trial, len(games.symmetries))]
        due = random_below(trial, STRIDE)
        rules.rewind(board)
        for index in range(games.lengths[game]):
            ply = games.plies[games.firsts[game] + index]
            if index == due:
                if ply.kind != UNSEARCHED:
                    _add_position(board, trial, ply, image, sums)
                    done += 1
                due += STRIDE
            if due >= games.lengths[game]:
                break
            rules.play(board, image[ply.move])
        if done >= count:
            break
    return done


@jit
def _add_position(board: GuidedBoard, trial: Trial, ply: Array, image: Array, sums: Sums) -> None:
    net, seat, seats = board.net, seat_to_move(board), board.net.layout.seats
    forward.read_levels(net, board.now)
    inputs, active = forward.run_layers(net, seat)
    hidden = narrow(net.second_layer, 0)
    slope = hidden * 0
    for each in range(seats):
        error = forward.value(net, hidden, seat, each) - ply.values[each] / ONE
        sums.losses[0] += error**2 / seats
        slope = slope + _add_output(net, sums.gradient, hidden, seat, each, 2 * error / seats)
    if ply.kind >= SEARCHED:
        count = rules.legal(board, trial.moves)
        forward.policy(net, hidden, seat, trial.moves, count, trial.weights)
        _policy_errors(trial, count, ply, image, sums)
        for index in range(count):
            move, error = trial.moves[index], trial.weights[index]
            slope = slope + _add_output(net, sums.gradient, hidden, seat, seats + move, error)
            for which in range(net.layout.neighbourhoods.shape[1]):
                sums.gradient[forward.table_entry(net, seat, move, which)] += error
    _add_layers(net, sums, seat, slope * is_below(hidden * 0, hidden), inputs, active)


@inline
def _policy_errors(trial: Trial, count: int, ply: Array, image: Array, sums: Sums) -> None:
    """Turns the priors into their errors. The untried moves share their part as the priors do."""
    targets, priors, left, untried = sums.targets, trial.weights, 1.0, LEAST
    for index in range(count):
        targets[trial.moves[index]] = -1
    for index in range(ply.tried):
        targets[image[ply.moves[index]]] = ply.policy[index] / ONE
        left -= ply.policy[index] / ONE
    for index in range(count):
        untried += priors[index] * (targets[trial.moves[index]] < 0)
    for index in range(count):
        target = targets[trial.moves[index]]
        if target > 0:
            sums.losses[1] += target * math.log(target / (priors[index] + LEAST))
        priors[index] -= target if target >= 0 else priors[index] * max(left, 0) / untried


@inline
def _add_output(
    net: Net, gradient: Array, hidden: Vector, seat: int, output: int, error: float
) -> Vector:
    """Returns what the output adds to the slope of the second layer."""
    index = forward.output_index(net, seat, output)
    row = net.layout.last + index * NARROW
    gradient[net.layout.biases + index] += error
    store(gradient, row, narrow(gradient, row) + hidden * error)
    return narrow(net.weights, row) * error


@inline
def _add_layers(net: Net, sums: Sums, seat: int, slope: Vector, inputs: int, active: int) -> None:
    gradient, bias = sums.gradient, forward.second_row(net, seat, WIDE)
    store(gradient, bias, narrow(gradient, bias) + slope)
    store(sums.slopes, 0, wide(net.first_layer, 0) * 0)
    for index in range(active):
        unit = net.active[index]
        row = forward.second_row(net, seat, unit)
        store(gradient, row, narrow(gradient, row) + slope * net.first_layer[unit])
        sums.slopes[unit] = dot(narrow(net.weights, row), slope)
    first = wide(sums.slopes, 0)
    store(gradient, 0, wide(gradient, 0) + first)
    for index in range(inputs):
        store(gradient, net.rows[index], wide(gradient, net.rows[index]) + first)


def adam_step(
    weights: Array, gradient: Array, means: Array, squares: Array, rate: float, decay: float
) -> None:
    """AdamW. It empties the gradient."""
    step, kept, tiny = np.float32(rate), np.float32(1 - rate * decay), np.float32(LEAST)
    for index in range(len(weights)):
        slope = gradient[index] + tiny  # Or else idle weights' moments decay into slow denormals.
        means[index] += (slope - means[index]) * np.float32(1 - MOMENTUM)
        squares[index] += (slope * slope - squares[index]) * np.float32(1 - SQUARE_DECAY)
        change = means[index] / (np.sqrt(squares[index]) + np.float32(SOFTENING))
        weights[index], gradient[index] = weights[index] * kept - step * change, 0
