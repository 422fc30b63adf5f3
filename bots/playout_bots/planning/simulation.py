"""One simulation: down the graph to the end of the game, and Bellman backups on the way home.

While there is room, the playout's own positions join the graph, where later ones can meet them.
"""

from typing import Any

import numpy as np

from playout_bots.jit.native import inline, jit
from playout_bots.kernels.evaluator import LONGEST_PLAYOUT
from playout_bots.kernels.trial import MAX_TRAIL, Trial, random_below, random_index
from playout_bots.once.kernel import copy_state
from playout_bots.planning.backups import back_up
from playout_bots.planning.entries import ANY_KEY, IS_OVER, KNOWN_KEY, NO_KEY, NO_MOVE, REWARD
from playout_bots.planning.graph import (
    BEYOND,
    END,
    NO_EDGE,
    SMALL_EVENT,
    UNTRIED,
    Graph,
    add_node,
    edges_of,
    fullness,
    note_ending,
    slot_of,
)
from playout_bots.planning.model import Model, play, status, suggest, survey
from playout_bots.planning.selection import choose_edge

ROOMY = 0.5
"""Once the graph is so full, a simulation adds only one node."""
MOST_RETURNS = 16
"""A simulation that has come back to its own path so often ends there."""


@jit
def simulate(graph: Graph, model: Model, trial: Trial) -> None:
    state = graph.state
    copy_state(model.root, model.now)
    index, banked, depth, returns, is_certain = state.root, state.banked, 0, 0, True
    may_add = 1 if fullness(graph) > ROOMY else MAX_TRAIL
    state.stamp += 1
    lookups = state.lookups
    while index > BEYOND and depth < MAX_TRAIL and not graph.nodes[index].is_exact:
        node = graph.nodes[index]
        returns += node.stamp == state.stamp
        state.is_looping = returns > 0
        if returns > MOST_RETURNS and node.has_value:
            break
        node.stamp, node.visits, graph.path[depth] = state.stamp, node.visits + 1, index
        depth += 1
        if _is_due_for_linking(graph, node):
            _link_known(graph, model, node, banked)
        chosen = choose_edge(graph, model, trial, node)
        if chosen == NO_EDGE:
            break
        edge, nodes = graph.edges[chosen], state.nodes
        edge.visits += 1
        graph.trail[depth - 1], is_certain = edge.move, is_certain and not node.is_chance
        play(model, edge.move)
        if edge.child in (UNTRIED, BEYOND):
            has_room = may_add > 0 and depth < MAX_TRAIL and fullness(graph) < 1
            if not _link(graph, model, node, edge, banked, has_room):
                gain = play_out(graph, model, trial, depth, is_certain) - banked
                _play_beyond(graph, node, edge, gain)
            elif edge.child == END:
                note_ending(graph, model.facts[REWARD], depth, is_certain)
        may_add -= state.nodes - nodes
        index, banked = edge.child, banked + edge.reward
    state.has_cycle |= returns > 0
    state.is_stalled = state.has_cycle and state.lookups == lookups
    state.deepest = max(state.deepest, depth)
    for ply in range(depth - 1, -1, -1):
        back_up(graph, graph.nodes[graph.path[ply]])


@inline
def _is_due_for_linking(graph: Graph, node: Any) -> bool:
    """At 2, 4, 8… visits. For many moves it pays only where most positions are met again."""
    pays = node.count <= SMALL_EVENT or 2 * graph.state.merges > graph.state.lookups
    return bool(node.untried and pays and node.visits > 1 and node.visits & (node.visits - 1) == 0)


@jit
def _link_known(graph: Graph, model: Model, node: Any, banked: float) -> None:
    """Tries every move, and links those that end the game or lead to a known position."""
    copy_state(model.now, model.marked)
    for index in edges_of(node):
        if graph.edges[index].child == UNTRIED:
            play(model, graph.edges[index].move)
            _link(graph, model, node, graph.edges[index], banked, False)
            copy_state(model.marked, model.now)


@jit
def _link(graph: Graph, model: Model, node: Any, edge: Any, banked: float, may_add: bool) -> bool:
    """Joins the edge to the model's position, unless that is new and may not be added."""
    key, child = status(model, ANY_KEY if may_add else KNOWN_KEY), END
    if not model.facts[IS_OVER]:
        child = graph.table[slot_of(graph, key)]
        graph.state.lookups += 1
        graph.state.merges += child != UNTRIED
        if child == UNTRIED and not may_add:
            return False
    elif graph.state.is_looping:
        return False  # It may be a limit on the game's length, which a key tends to leave out.
    node.untried -= edge.child == UNTRIED
    edge.reward = model.facts[REWARD] - banked
    edge.child = add_node(graph, model, key) if child == UNTRIED else child
    return True


@inline
def _play_beyond(graph: Graph, node: Any, edge: Any, gain: float) -> None:
    """An edge with no node keeps its playouts' mean, or without chance their best."""
    if edge.child == UNTRIED:
        node.untried -= 1
        edge.child, edge.reward = BEYOND, gain
    elif graph.state.has_chance:
        edge.reward += (gain - edge.reward) / edge.visits
    else:
        edge.reward = max(edge.reward, gain)


@jit
def play_out(graph: Graph, model: Model, trial: Trial, length: int, is_certain: bool) -> float:
    """The final reward, after `length` moves so far. A game that never ends gets the worst."""
    for ply in range(length, length + LONGEST_PLAYOUT):
        status(model, NO_KEY)
        if model.facts[IS_OVER]:
            note_ending(graph, model.facts[REWARD], ply, is_certain)
            return float(model.facts[REWARD])
        listed = survey(model)
        is_certain &= listed > 0
        graph.state.has_chance |= listed < 0
        graph.trail[min(ply, MAX_TRAIL - 1)] = move = playout_move(model, trial, listed)
        play(model, move)
    return float(graph.state.worst)


@inline
def playout_move(model: Model, trial: Trial, listed: int) -> Any:
    if listed < 0:
        return np.int64(model.moves[random_index(trial, model.odds, -listed)])
    move = suggest(model, trial)
    return np.int64(model.moves[random_below(trial, listed)]) if move == NO_MOVE else move
