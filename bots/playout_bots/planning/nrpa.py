"""Nested rollout policy adaptation: Rosin (2011), with the bias of Cazenave's GNRPA (2020).

A playout draws each move by the softmax of its weights. Each level shifts its weights towards the
best game that the level below has found, and starts that level again from them. With no hook to
say what a move means, it has one weight for the move that it follows, and one for its ply.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from playout_bots.jit.bits import mix
from playout_bots.jit.memory import zeros
from playout_bots.jit.native import Array, inline, jit
from playout_bots.kernels.trial import MAX_MOVES, MAX_TRAIL, Trial, random_index
from playout_bots.once.kernel import copy_state
from playout_bots.planning.entries import IS_OVER, NO_KEY, REWARD
from playout_bots.planning.graph import Graph, note_ending
from playout_bots.planning.model import Model, play, status, suggest, survey
from playout_bots.search.policies.gumbel import softmax

LEVELS, ITERATIONS = 4, 30
RATE = 1.0
PLY_SHARE = 0.25
"""How much a move's weight for its ply learns, beside that for the move before it."""
SUGGESTED = 3.0
"""Added to the logit of the move that the game suggests."""
WEIGHTS = 2**15
MOST_OPTIONS = 2**17

GAME = np.dtype(
    [
        ("reward", np.float64),
        ("length", np.int64),
        ("iteration", np.int64),
        ("moves", np.uint16, MAX_TRAIL),
        ("suggested", np.int32, MAX_TRAIL),
        ("starts", np.int32, MAX_TRAIL + 2),  # of each ply's legal moves among the `options`
        ("options", np.uint16, MOST_OPTIONS),
    ]
)


class Nrpa(NamedTuple):
    weights: Array
    """A hash table for each level."""
    games: Array
    """The last playout, and then each level's best."""


def new_nrpa() -> Nrpa:
    weights = np.zeros((LEVELS + 1, WEIGHTS), np.float32)
    games = zeros(GAME, LEVELS + 1, small_start=True)
    games["reward"] = -math.inf
    return Nrpa(weights, games)


@jit
def adapt_once(nrpa: Nrpa, graph: Graph, model: Model, trial: Trial) -> None:
    """One playout, and whatever the levels do after it."""
    _play_out(nrpa, graph, model, trial)
    level = 0
    while level == 0 or (level < LEVELS and nrpa.games[level].iteration == ITERATIONS):
        level += 1
        found, best = nrpa.games[level - 1], nrpa.games[level]
        if (found.reward, -found.length) >= (best.reward, -best.length):
            _copy(found, best)
        _adapt(nrpa.weights[level], best, trial)
        best.iteration += 1
    for lower in range(1, level):
        copy_state(nrpa.weights[level], nrpa.weights[lower])
        nrpa.games[lower].reward, nrpa.games[lower].iteration = -math.inf, 0


@inline
def _play_out(nrpa: Nrpa, graph: Graph, model: Model, trial: Trial) -> None:
    game = nrpa.games[0]
    copy_state(model.root, model.now)
    game.reward, game.length = graph.state.worst, 0
    for ply in range(MAX_TRAIL):
        count, start = survey(model), game.starts[ply]
        graph.state.has_chance |= count < 0
        if count < 0 or start + MAX_MOVES > MOST_OPTIONS:
            break
        for place in range(count):
            game.options[start + place] = model.moves[place]
        game.starts[ply + 1], game.suggested[ply] = start + count, suggest(model, trial)
        _probabilities(nrpa.weights[1], game, ply, trial)
        game.moves[ply] = graph.trail[ply] = model.moves[random_index(trial, trial.weights, count)]
        game.length += 1
        play(model, game.moves[ply])
        status(model, NO_KEY)
        if model.facts[IS_OVER]:
            game.reward = model.facts[REWARD]
            note_ending(graph, game.reward, game.length, True)
            break


@inline
def _codes(game: Any, ply: int, move: int) -> tuple[int, int]:
    before: Any = np.int64(game.moves[ply - 1]) if ply else 2**16
    pair, placed = (before << 17) + move + 1, ((ply + 2**17) << 17) + move + 1
    factor = 0x2545F4914F6CDD1D
    return (mix(pair, factor) >> 20) & (WEIGHTS - 1), (mix(placed, factor) >> 20) & (WEIGHTS - 1)


@jit
def _probabilities(weights: Array, game: Any, ply: int, trial: Trial) -> None:
    start, count = game.starts[ply], game.starts[ply + 1] - game.starts[ply]
    for place in range(count):
        move = game.options[start + place]
        pair, placed = _codes(game, ply, move)
        bias = SUGGESTED * (move == game.suggested[ply])
        trial.weights[place] = weights[pair] + weights[placed] + bias
    softmax(trial.weights, count)


@inline
def _adapt(weights: Array, game: Any, trial: Trial) -> None:
    """A step up the gradient of the game's log-likelihood."""
    for ply in range(game.length):
        _probabilities(weights, game, ply, trial)
        for place in range(game.starts[ply + 1] - game.starts[ply]):
            move = game.options[game.starts[ply] + place]
            pair, placed = _codes(game, ply, move)
            step = RATE * ((move == game.moves[ply]) - trial.weights[place])
            weights[pair] += step
            weights[placed] += PLY_SHARE * step


@inline
def _copy(source: Any, target: Any) -> None:
    target.reward, target.length = source.reward, source.length
    for ply in range(source.length):
        target.moves[ply], target.suggested[ply] = source.moves[ply], source.suggested[ply]
        target.starts[ply + 1] = source.starts[ply + 1]
    for place in range(source.starts[source.length]):
        target.options[place] = source.options[place]
