"""The loss of each net on a batch of samples, and how each weight would change it.

A sample touches some 130 rows out of 3,600, so this runs on the kernel's own features and vectors.
"""

import math
from typing import Any, NamedTuple

from playout_bots.games.chess.evaluator.nets.features import MAX_FEATURES, mirrored
from playout_bots.games.chess.evaluator.nets.layers import (
    Net,
    Side,
    Survey,
    output,
    question,
    sums,
    survey,
)
from playout_bots.games.chess.evaluator.nets.move_features import (
    FACTS_OF_A_MOVE,
    describe_move,
    scene_of,
)
from playout_bots.games.chess.evaluator.nets.policy import softmax
from playout_bots.games.chess.evaluator.nets.value import (
    FACTS_OF_A_STAGE,
    OUTPUT_SCORE,
    UNITS,
    activation,
    describe_stage,
    weight_of,
)
from playout_bots.games.chess.kernel.generation import list_moves
from playout_bots.games.chess.kernel.moves import MAX_MOVES
from playout_bots.games.chess.training.notation import NO_MOVE
from playout_bots.games.chess.training.samples import board_from
from playout_bots.games.chess.training.teacher import LINES
from playout_bots.jit.native import Array, inline
from playout_bots.jit.stack import stack_space
from playout_bots.jit.vectors import (
    Table,
    Vector,
    add_to_row,
    at_least,
    at_most,
    is_below,
    row,
)

CARED_FOR = 250.0
"""Errors count less and less once a score is beyond this."""
TOLERANCE = 14.0
"""A move that scores this much less, and a tenth of the score besides, gets 1/e of the share."""
ALL_FACTS = MAX_MOVES * FACTS_OF_A_MOVE
NEGLIGIBLE = 0.001
"""A move that is this near its share is left alone, which saves time and spares it extinction."""


class Pair(NamedTuple):
    """Something for each of the two views."""

    mover: Vector
    waiter: Vector


def value_gradient(net: Net, slopes: Net, samples: Array, batch: Array) -> float:
    """Adds to `slopes` for the samples numbered in `batch`, and returns their summed loss."""
    loss, stage, active = 0.0, stack_space(0, FACTS_OF_A_STAGE), stack_space(0.0, UNITS)
    our_facts, their_facts = stack_space(0, MAX_FEATURES), stack_space(0, MAX_FEATURES)
    for number in batch:
        board = board_from(samples[number])
        seen = survey(board, our_facts, their_facts)
        clipped = _clipped(net, seen)
        hidden = _squared(clipped)
        describe_stage(board, stage)
        score = OUTPUT_SCORE * output(net, hidden, stage, FACTS_OF_A_STAGE, 1.0)
        for index in range(UNITS):
            active[index] = activation(net, hidden, index, 1.0)
            score += OUTPUT_SCORE * weight_of(net, stage, index) * active[index]
        miss = _flattened(score) - _flattened(float(samples[number].score))
        loss += miss * miss
        slope = 2 * miss * OUTPUT_SCORE * CARED_FOR**2 / math.sqrt(score**2 + CARED_FOR**2) ** 3
        blame = _blame_output(net, slopes, hidden, stage, FACTS_OF_A_STAGE, slope)
        for index in range(UNITS):
            if active[index]:
                slopes.blend[stage[0], index] += slope * active[index]
                slopes.blend[stage[1], index] += slope * active[index]
                more = _blame_unit(net, slopes, hidden, index, slope * weight_of(net, stage, index))
                blame = Pair(blame.mover + more.mover, blame.waiter + more.waiter)
        _blame_inputs(slopes.inputs, seen, clipped, blame)
    return loss


def policy_gradient(net: Net, slopes: Net, samples: Array, batch: Array) -> float:
    """As `value_gradient`. The loss is the cross-entropy."""
    loss, moves, facts = 0.0, stack_space(0, MAX_MOVES), stack_space(0, ALL_FACTS)
    shares, wanted = stack_space(0.0, MAX_MOVES), stack_space(0.0, MAX_MOVES)
    our_facts, their_facts = stack_space(0, MAX_FEATURES), stack_space(0, MAX_FEATURES)
    own = stack_space(0, FACTS_OF_A_MOVE)
    for number in batch:
        board = board_from(samples[number])
        seen = survey(board, our_facts, their_facts)
        clipped = _clipped(net, seen)
        hidden, scene = _squared(clipped), scene_of(board, seen.ours, seen.theirs)
        count = list_moves(board, moves)
        for index in range(count):
            describe_move(board, scene, moves[index], own)
            shares[index] = output(net, hidden, own, FACTS_OF_A_MOVE, 1.0)
            wanted[index] = _wanted_logit(samples[number], moves[index])
            for place in range(FACTS_OF_A_MOVE):
                facts[index * FACTS_OF_A_MOVE + place] = own[place]
        softmax(shares, count, 1.0)
        softmax(wanted, count, 1.0)
        blame = Pair(hidden.mover * 0, hidden.waiter * 0)
        for index in range(count):
            loss -= wanted[index] * math.log(shares[index] + 1e-12) if wanted[index] else 0.0
            slope = shares[index] - wanted[index]
            if abs(slope) > NEGLIGIBLE:
                for place in range(FACTS_OF_A_MOVE):
                    own[place] = facts[index * FACTS_OF_A_MOVE + place]
                more = _blame_output(net, slopes, hidden, own, FACTS_OF_A_MOVE, slope)
                blame = Pair(blame.mover + more.mover, blame.waiter + more.waiter)
        _blame_inputs(slopes.inputs, seen, clipped, blame)
    return loss


@inline
def _flattened(score: float) -> float:
    return score / math.sqrt(score * score + CARED_FOR**2)


@inline
def _wanted_logit(sample: Any, move: int) -> float:
    for rank in range(LINES):
        if sample.moves[rank] == move != NO_MOVE:
            return float(sample.scores[rank] / (TOLERANCE + abs(sample.scores[0]) / 10))
    return -math.inf


@inline
def _clipped(net: Net, seen: Survey) -> Pair:
    return Pair(
        at_most(at_least(sums(net.inputs, seen.mover, seen.waiter), 0), 1),
        at_most(at_least(sums(net.inputs, seen.waiter, seen.mover), 0), 1),
    )


@inline
def _squared(clipped: Pair) -> Pair:
    return Pair(clipped.mover * clipped.mover, clipped.waiter * clipped.waiter)


@inline
def _blame_output(
    net: Net, slopes: Net, hidden: Pair, facts: list[int], length: int, slope: float
) -> Pair:
    """Takes an output's slope back to its weights, and returns the slopes of the views."""
    for index in range(length):
        slopes.biases[facts[index]] += slope
        add_to_row(slopes.outputs, 2 * facts[index], hidden.mover * slope)
        add_to_row(slopes.outputs, 2 * facts[index] + 1, hidden.waiter * slope)
    return Pair(
        question(net.outputs, facts, length, 0) * slope,
        question(net.outputs, facts, length, 1) * slope,
    )


@inline
def _blame_unit(net: Net, slopes: Net, hidden: Pair, index: int, slope: float) -> Pair:
    slopes.unit_biases[index] += slope
    add_to_row(slopes.units, 2 * index, hidden.mover * slope)
    add_to_row(slopes.units, 2 * index + 1, hidden.waiter * slope)
    return Pair(row(net.units, 2 * index) * slope, row(net.units, 2 * index + 1) * slope)


@inline
def _blame_inputs(inputs: Table, seen: Survey, clipped: Pair, blame: Pair) -> None:
    _blame_view(inputs, seen.mover, seen.waiter, clipped.mover, blame.mover)
    _blame_view(inputs, seen.waiter, seen.mover, clipped.waiter, blame.waiter)


@inline
def _blame_view(inputs: Table, viewer: Side, other: Side, clipped: Vector, blame: Vector) -> None:
    slope = blame * clipped * is_below(clipped, 1) * 2
    for index in range(viewer.length):
        add_to_row(inputs, 2 * mirrored(viewer.facts[index], viewer.mirror), slope)
    for index in range(other.length):
        add_to_row(inputs, 2 * mirrored(other.facts[index], viewer.mirror) + 1, slope)
