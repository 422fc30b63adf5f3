"""Bellman backups over the edges that have been tried.

Keller and Helmert, "Trial-based heuristic tree search for finite horizon MDPs" (2013).

The best of several noisy values is mostly the luckiest. So each value carries its noise, and a
decision first shrinks its moves' values towards their mean, by empirical Bayes. A value without
noise stays as it is.
"""

import math
from typing import Any

from playout_bots.jit.native import inline, jit
from playout_bots.planning.graph import BEYOND, NO_EDGE, SMALL_EVENT, Graph, edges_of, frontier_of

LEAST_SIGNAL = 0.1
"""Of the variance among a decision's moves, at least this share is taken to be real."""


@inline
def tolerance(graph: Graph) -> float:
    """Values that differ by less are equal."""
    return float(1e-12 * (graph.state["best"] - graph.state["worst"]))


@inline
def q_of(graph: Graph, edge: Any) -> float:
    return float(edge["reward"] + graph.nodes[edge["child"]]["value"])


@inline
def _noise_of(graph: Graph, edge: Any) -> float:
    state, child = graph.state, graph.nodes[edge["child"]]
    if edge["child"] == BEYOND and state["has_chance"]:
        return float((max(state["highest"] - state["lowest"], 0) / 6) ** 2 / edge["visits"])
    return 0.0 if child["is_exact"] else float(child["noise"])


@inline
def prior_of(graph: Graph, node: Any) -> tuple[float, float, float]:
    """Of a decision's moves: the mean value, its noise, and the variance of their true values."""
    count, total, squares, noise = 0, 0.0, 0.0, 0.0
    for index in edges_of(node):
        edge = graph.edges[index]
        if graph.nodes[edge["child"]]["has_value"]:
            q = q_of(graph, edge)
            count, total, squares = count + 1, total + q, squares + q * q
            noise += _noise_of(graph, edge)
    if count < 2:
        return total, noise, 0.0
    variance = max(squares - total * total / count, 0) / (count - 1)
    return total / count, noise / count**2, max(variance - noise / count, LEAST_SIGNAL * variance)


@inline
def estimate(graph: Graph, edge: Any, prior: tuple[float, float, float]) -> tuple[float, float]:
    """A move's value once shrunk, and the noise of that."""
    q, noise = q_of(graph, edge), _noise_of(graph, edge)
    if noise == 0:
        return q, 0.0
    mean, mean_noise, signal = prior
    trust = signal / (signal + noise)
    return mean + trust * (q - mean), trust * noise + (1 - trust) ** 2 * mean_noise


@inline
def best_edge(graph: Graph, node: Any) -> int:
    """Of a decision: the highest value, and then the nearest end. `NO_EDGE` if none has a value."""
    return _best_by(graph, node, prior_of(graph, node))


@inline
def _best_by(graph: Graph, node: Any, prior: tuple[float, float, float]) -> int:
    best, highest, nearest, equal = NO_EDGE, -math.inf, math.inf, tolerance(graph)
    for index in edges_of(node):
        child = graph.nodes[graph.edges[index]["child"]]
        if child["has_value"]:
            q, _ = estimate(graph, graph.edges[index], prior)
            if q > highest + equal or (q >= highest - equal and child["plies"] < nearest):
                best, highest, nearest = index, max(q, highest), child["plies"]
    return best


@jit
def back_up(graph: Graph, node: Any) -> None:
    """A decision is worth its best move, and a chance event the weighted mean of its outcomes."""
    is_exact, known = True, 0.0
    for index in edges_of(node):
        child = graph.nodes[graph.edges[index].child]
        is_exact &= child.is_exact
        known += graph.edges[index].odds * child.has_value
    graph.state.work += node.count
    if node.is_chance:
        _take_mean(graph, node, known)
    else:
        _take_best(graph, node)
    node.is_exact |= is_exact
    if graph.state.has_cycle:
        node.frontier = frontier_of(graph, node)


@inline
def _take_best(graph: Graph, node: Any) -> None:
    prior = prior_of(graph, node)
    best = _best_by(graph, node, prior)
    if best != NO_EDGE:
        node.value, node.noise = estimate(graph, graph.edges[best], prior)
        node.plies, node.has_value = 1 + graph.nodes[graph.edges[best].child].plies, True


@inline
def _take_mean(graph: Graph, node: Any, known: float) -> None:
    """`known` is the probability of the outcomes that have a value."""
    is_sample, count = node.count > SMALL_EVENT and known < 0.5, 0
    value = squares = noise = plies = total = 0.0
    for index in edges_of(node):
        edge = graph.edges[index]
        weight = (edge.draws if is_sample else edge.odds) * graph.nodes[edge.child].has_value
        if weight > 0:
            q, count, total = q_of(graph, edge), count + 1, total + weight
            value, squares = value + weight * q, squares + weight * q * q
            noise += weight**2 * _noise_of(graph, edge)
            plies += weight * graph.nodes[edge.child].plies
    if count == 0:
        return
    node.value, node.plies, node.has_value = value / total, 1 + plies / total, True
    state, noise = graph.state, noise / total**2
    if count > 1:
        variance = (squares / total - node.value**2) * count / (count - 1) - count * noise
        state.events += 1
        state.variance += (variance - state.variance) / min(state.events, 1000)
    unseen = max(1 - known, 0) * (node.untried > 0)
    node.noise = noise + unseen * max(state.variance, 0) / count
