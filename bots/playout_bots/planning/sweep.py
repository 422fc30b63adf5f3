"""Bringing the whole graph up to date, since a simulation backs up only its own path.

A cycle can never become exact by backups alone. So a part of the graph that has been explored to
its last edge is solved by value iteration.
"""

from playout_bots.jit.native import inline, jit
from playout_bots.planning.backups import back_up, tolerance
from playout_bots.planning.graph import BEYOND, END, FAR, Graph, edges_of

MOST_SPREADING_PASSES = 32
MOST_ITERATION_WORK = 100_000_000
"""In edges. Where values still move after that, as in a loop that pays, none is called exact."""


@jit
def sweep(graph: Graph) -> None:
    count = _list_children_first(graph)
    for place in range(count):
        back_up(graph, graph.nodes[graph.order[place]])
    if _find_open(graph, count):
        closed = 0
        for place in range(count):
            node = graph.nodes[graph.order[place]]
            if not (node.is_open or node.is_exact):
                graph.order[closed] = graph.order[place]
                closed += 1
        _iterate_values(graph, closed)


@inline
def _list_children_first(graph: Graph) -> int:
    """Fills `order` with the inexact nodes that the root leads to, and returns how many."""
    state, stack, count, top = graph.state, graph.stack, 0, 0
    state.stamp += 1
    stack[0], stack[1], graph.nodes[state.root].stamp = state.root, 0, state.stamp
    while top >= 0:
        node = graph.nodes[stack[top]]
        if stack[top + 1] == node.count or node.is_exact:
            graph.order[count] = stack[top]
            count, top = count + 1, top - 2
            continue
        child = graph.edges[node.first + stack[top + 1]].child
        stack[top + 1] += 1
        is_new = graph.nodes[child].stamp != state.stamp
        if child > BEYOND and is_new and not graph.nodes[child].is_exact:
            top += 2
            stack[top], stack[top + 1], graph.nodes[child].stamp = child, 0, state.stamp
    return count


@inline
def _find_open(graph: Graph, count: int) -> bool:
    """Marks the nodes that lead to something unexplored. Returns whether it has found them all."""
    for place in range(count):
        graph.nodes[graph.order[place]].is_open = False
    for _ in range(MOST_SPREADING_PASSES):
        has_spread = False
        for place in range(count):
            node = graph.nodes[graph.order[place]]
            for index in edges_of(node):
                if node.is_open or node.is_exact:
                    break
                child = graph.edges[index].child
                node.is_open = graph.nodes[child].is_open if child > BEYOND else child != END
                has_spread |= node.is_open
        if not has_spread:
            return True
    return False


@inline
def _iterate_values(graph: Graph, count: int) -> None:
    """From below, or else a loop that costs nothing would keep up any value that it began with."""
    state, limit = graph.state, graph.state.work + MOST_ITERATION_WORK
    for place in range(count):
        node = graph.nodes[graph.order[place]]
        node.value, node.noise, node.plies = state.worst - node.banked, 0, FAR
        node.has_value = True
    is_moving = count > 0
    while is_moving and state.work < limit:
        is_moving = False
        for place in range(count):
            node = graph.nodes[graph.order[place]]
            value, plies = node.value, node.plies
            back_up(graph, node)
            is_moving |= abs(node.value - value) > tolerance(graph) / 100
            is_moving |= node.plies < FAR and abs(node.plies - plies) > 1e-6
    for place in range(count):
        graph.nodes[graph.order[place]].is_exact = not is_moving
