"""The graph: a node for each key, and an edge for each of its moves.

Values are in the game's own units, and count only what is still to come. An edge holds what its
move earns, so that paths which have banked different amounts can share a node.
"""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from playout_bots.jit import memory
from playout_bots.jit.bits import mix
from playout_bots.jit.native import Array, inline, jit
from playout_bots.kernels.trial import MAX_MOVES, MAX_TRAIL
from playout_bots.planning.entries import REWARD
from playout_bots.planning.model import Model, survey

UNTRIED, END, BEYOND, FIRST_NODE = range(4)
"""An edge's `child`, where that is no node. `BEYOND` is a playout, whose return is the edge's."""
NO_EDGE = -1
FAR = 1e9
"""The `plies` of a node from which no way to the end is known."""
CLOSED = 2**40
SMALL_EVENT = 32
"""A chance event of up to so many outcomes is enumerated. A wider one widens progressively."""
EDGES_FOR_A_NODE = 8

NODE = np.dtype(
    [
        ("key", np.int64),
        ("value", np.float64),
        ("noise", np.float64),  # the variance of `value`, from the outcomes that were not seen
        ("plies", np.float64),  # expected, to the end; it decides between equal values
        ("banked", np.float64),  # when it was first reached
        ("first", np.int32),
        ("count", np.int32),
        ("untried", np.int32),
        ("visits", np.int32),
        ("frontier", np.int64),  # the fewest moves to something unexplored, or CLOSED
        ("stamp", np.int64),  # of the last simulation or sweep that came by
        ("is_chance", np.bool_),
        ("has_value", np.bool_),
        ("is_exact", np.bool_),
        ("is_on_stack", np.bool_),  # of `sweep`
    ],
    align=True,
)
EDGE = np.dtype(
    [
        ("reward", np.float64),
        ("odds", np.float64),
        ("child", np.int32),
        ("visits", np.int32),
        ("draws", np.int32),  # how often a wide event has sampled it
        ("move", np.uint16),
    ],
    align=True,
)
_COUNTS = (
    "nodes",
    "edges",
    "root",
    "stamp",
    "lookups",
    "merges",
    "simulations",
    "deepest",
    "events",
)
_WORK = ("work", "allowance", "line_length", "cuts_tried")
_AMOUNTS = ("banked", "worst", "best", "c", "lowest", "highest", "line_reward", "variance")
STATE = np.dtype(
    [(name, np.int64) for name in (*_COUNTS, *_WORK)]
    + [(name, np.float64) for name in _AMOUNTS]
    + [(name, np.bool_) for name in ("has_chance", "has_cycle", "is_stalled", "is_looping")],
    align=True,
)


class Graph(NamedTuple):
    nodes: Array
    edges: Array
    table: Array
    """From a key's hash to its node, by linear probing."""
    state: Any
    """`banked` is the root's. `lowest` and `highest` are of the final rewards seen.
    `variance` is that of one chance event's outcomes, as a mean of so many `events`.
    `allowance` is the most backups that one sweep may take."""
    path: Array
    trail: Array
    """The moves of the running simulation."""
    line: Array
    """The best whole game without chance that any simulation has played."""
    order: Array
    """Scratch for `sweep`, like the next."""
    stack: Array


def new_graph(size: int, key_bytes: int, bounds: tuple[float, float]) -> Graph:
    """`size` is in bytes, which are taken only as it grows."""
    each = NODE.itemsize + EDGES_FOR_A_NODE * EDGE.itemsize + 7 * 4 + key_bytes
    zeros = partial(memory.zeros, small_start=True)
    count, int32 = min(size // each, 2**27), np.dtype(np.int32)
    nodes, edges = zeros(NODE, count), zeros(EDGE, count * EDGES_FOR_A_NODE + MAX_MOVES)
    state = np.zeros(1, STATE)[0]
    state["nodes"], (state["worst"], state["best"]) = FIRST_NODE, bounds
    state["lowest"], state["highest"] = math.inf, -math.inf
    nodes["has_value"][END:FIRST_NODE], nodes["is_exact"][END], nodes["plies"][BEYOND] = 1, 1, FAR
    table = zeros(int32, 1 << (2 * count).bit_length())
    moves = np.zeros(MAX_TRAIL, np.uint16), np.zeros(MAX_TRAIL, np.uint16)
    scratch = zeros(int32, count), zeros(int32, 2 * count)
    return Graph(nodes, edges, table, state, np.zeros(MAX_TRAIL, np.int32), *moves, *scratch)


@inline
def fullness(graph: Graph) -> float:
    """At 1 it takes no more nodes."""
    edges = graph.state["edges"] / (len(graph.edges) - MAX_MOVES)
    return float(max(graph.state["nodes"] / len(graph.nodes), edges))


@inline
def slot_of(graph: Graph, key: int) -> int:
    """Where the table has this key's node, or else `UNTRIED`."""
    mask = len(graph.table) - 1
    slot = mix(key, 0x2545F4914F6CDD1D) & mask
    while graph.table[slot] != UNTRIED and graph.nodes[graph.table[slot]]["key"] != key:
        slot = (slot + 1) & mask
    return slot


@jit
def add_node(graph: Graph, model: Model, key: int) -> int:
    """For the model's position, just after its `status`. There must be room."""
    state, listed = graph.state, survey(model)
    index, node = state.nodes, graph.nodes[state.nodes]
    node.key, node.banked, node.plies = key, model.facts[REWARD], FAR
    node.first, node.is_chance = state.edges, listed < 0
    for place in range(abs(listed)):
        if listed > 0 or model.odds[place] > 0:
            edge = graph.edges[state.edges]
            edge.move, edge.odds = model.moves[place], model.odds[place]
            state.edges += 1
    node.count = node.untried = state.edges - node.first
    state.has_chance |= node.is_chance
    graph.table[slot_of(graph, key)] = index
    state.nodes += 1
    return int(index)


@inline
def edges_of(node: Any) -> range:
    return range(node["first"], node["first"] + node["count"])


@inline
def frontier_beyond(graph: Graph, edge: Any) -> int:
    """An edge that is untried, or ends in a playout, is unexplored itself."""
    child = graph.nodes[edge.child]
    return CLOSED if child.is_exact else int(child.frontier)


@inline
def frontier_of(graph: Graph, node: Any) -> int:
    nearest = CLOSED
    for index in edges_of(node):
        nearest = min(nearest, frontier_beyond(graph, graph.edges[index]) + 1)
    return nearest


@jit
def note_ending(graph: Graph, reward: float, length: int, is_certain: bool) -> None:
    """Keeps the trail if it is the best whole plan so far: the highest, and then the shortest."""
    state = graph.state
    state.lowest, state.highest = min(state.lowest, reward), max(state.highest, reward)
    is_shorter = reward >= state.line_reward and length < state.line_length
    if is_certain and length <= MAX_TRAIL and (reward > state.line_reward or is_shorter):
        state.line_reward, state.line_length, state.cuts_tried = reward, length, 0
        for ply in range(length):
            graph.line[ply] = graph.trail[ply]
