"""Which edge a simulation takes. One that leads to an exact value is never taken again."""

import math
from typing import Any

from playout_bots.jit.native import inline, jit
from playout_bots.kernels.trial import Trial, random_below, random_share
from playout_bots.planning.backups import q_of
from playout_bots.planning.graph import (
    CLOSED,
    NO_EDGE,
    SMALL_EVENT,
    UNTRIED,
    Graph,
    edges_of,
    frontier_beyond,
)
from playout_bots.planning.model import Model, suggest

WIDENING = 2
"""A wide event has at most this times √visits outcomes (Couëtoux et al., 2011)."""
LEAST_SCALE = 0.05
"""c is scaled by the spread of a node's own moves, and at least by this share of all rewards'."""


@jit
def choose_edge(graph: Graph, model: Model, trial: Trial, node: Any) -> int:
    """Cycles can keep simulations among what is known. The next then seeks the frontier."""
    if graph.state.is_stalled and not node.untried:
        return _towards_frontier(graph, trial, node)
    return (
        _choose_outcome(graph, trial, node)
        if node.is_chance
        else _choose_move(graph, model, trial, node)
    )


@inline
def _towards_frontier(graph: Graph, trial: Trial, node: Any) -> int:
    best, nearest = NO_EDGE, float(CLOSED)
    for index in edges_of(node):
        distance = frontier_beyond(graph, graph.edges[index]) + random_share(trial)
        if distance < nearest:
            best, nearest = index, distance
    return best


@inline
def _choose_move(graph: Graph, model: Model, trial: Trial, node: Any) -> int:
    """The rule of thumb first, then each other move, and then UCB1."""
    if node.untried:
        return _untried(graph, node, trial, suggest(model, trial) if node.visits == 1 else -1)
    lowest, highest = math.inf, -math.inf
    for index in edges_of(node):
        if graph.nodes[graph.edges[index].child].has_value:
            q = q_of(graph, graph.edges[index])
            lowest, highest = min(lowest, q), max(highest, q)
    spread = max(highest - lowest, LEAST_SCALE * (graph.state.highest - graph.state.lowest))
    scale = graph.state.c * (spread if spread > 0 else 1) * math.sqrt(math.log(node.visits + 1))
    best, bound = NO_EDGE, -math.inf
    for index in edges_of(node):
        edge = graph.edges[index]
        child = graph.nodes[edge.child]
        q = q_of(graph, edge) if child.has_value else min(lowest, graph.state.best)
        if not child.is_exact and q + scale / math.sqrt(edge.visits + 1) > bound:
            best, bound = index, q + scale / math.sqrt(edge.visits + 1)
    return best


@inline
def _untried(graph: Graph, node: Any, trial: Trial, suggested: int) -> int:
    left, chosen = random_below(trial, node.untried), NO_EDGE
    for index in edges_of(node):
        if graph.edges[index].move == suggested:
            return index
        if graph.edges[index].child == UNTRIED:
            chosen = index if left == 0 else chosen
            left -= 1
    return chosen


@inline
def _choose_outcome(graph: Graph, trial: Trial, node: Any) -> int:
    """Visits follow the odds, without the noise of drawing them."""
    is_wide = node.count > SMALL_EVENT
    has_room = node.count - node.untried < WIDENING * math.sqrt(node.visits)
    if node.visits == 1 or (is_wide and node.untried and has_room):
        drawn = draw(graph, trial, node)
        graph.edges[drawn].draws += 1
        if not graph.nodes[graph.edges[drawn].child].is_exact:
            return drawn
    best, highest = NO_EDGE, -math.inf
    for index in edges_of(node):
        edge = graph.edges[index]
        urgency = edge.odds / (edge.visits + 1)
        if edge.child == UNTRIED:
            urgency += -1 if is_wide else 1
        if urgency > highest and not graph.nodes[edge.child].is_exact:
            best, highest = index, urgency
    return best


@inline
def draw(graph: Graph, trial: Trial, node: Any) -> int:
    left = random_share(trial)
    for index in edges_of(node):
        left -= graph.edges[index].odds
        if left < 0:
            return index
    return int(node.first + node.count - 1)
