"""Bringing the whole graph up to date, since a simulation backs up only its own path.

A cycle can never become exact by backups alone. So a part of the graph that has been explored to
its last edge is solved by value iteration. Where that does not settle, as in a loop that pays,
nothing is called exact.
"""

from playout_bots.jit.native import inline, jit
from playout_bots.planning.backups import back_up
from playout_bots.planning.graph import BEYOND, CLOSED, FAR, Graph, frontier_of

FEWEST_PASSES, USUAL_PASSES = 50, 300
"""Where the allowance is too small for the first, value iteration is not begun."""
EXACTLY, ROUGHLY = 1e-14, 1e-6
"""When values have settled, as a share of the game's bounds."""


@jit
def sweep(graph: Graph) -> None:
    if graph.state.nodes > graph.state.allowance:
        return
    count = _list_children_first(graph)
    for place in range(count):
        back_up(graph, graph.nodes[graph.order[place]])
    passes = min(graph.state.allowance // count, USUAL_PASSES)
    if not graph.state.has_cycle or passes < FEWEST_PASSES:
        return
    if _find_frontier(graph, count, passes) and _solve_closed(graph, count):
        count = _list_children_first(graph)
    _iterate_values(graph, count, ROUGHLY, passes)


@inline
def _solve_closed(graph: Graph, count: int) -> bool:
    """Returns whether there was any such part, in which case `order` has changed."""
    closed = 0
    for place in range(count):
        node = graph.nodes[graph.order[place]]
        if node.frontier == CLOSED and not node.is_exact:
            graph.order[closed], node.has_value = graph.order[place], True
            closed += 1
    if closed and _iterate_values(graph, closed, EXACTLY, graph.state.allowance // closed):
        for place in range(closed):
            graph.nodes[graph.order[place]].is_exact = True
    return closed > 0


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
            count, top, node.is_on_stack = count + 1, top - 2, False
            continue
        child, node.is_on_stack = graph.edges[node.first + stack[top + 1]].child, True
        stack[top + 1] += 1
        is_new = graph.nodes[child].stamp != state.stamp
        state.has_cycle |= child > BEYOND and not is_new and graph.nodes[child].is_on_stack
        if child > BEYOND and is_new and not graph.nodes[child].is_exact:
            top += 2
            stack[top], stack[top + 1], graph.nodes[child].stamp = child, 0, state.stamp
    return count


@inline
def _find_frontier(graph: Graph, count: int, passes: int) -> bool:
    """Returns whether the nodes that are still `CLOSED` lead to nothing unexplored for certain."""
    for place in range(count):
        graph.nodes[graph.order[place]].frontier = CLOSED
    for _ in range(passes):
        has_spread = False
        for place in range(count):
            node = graph.nodes[graph.order[place]]
            was_closed, node.frontier = node.frontier == CLOSED, frontier_of(graph, node)
            has_spread |= was_closed and node.frontier < CLOSED
        if not has_spread:
            return True
    return False


@jit
def _iterate_values(graph: Graph, count: int, precision: float, passes: int) -> bool:
    """Returns whether they have settled.

    They rise from below, or else a loop that costs nothing would keep any value that it had.
    """
    state = graph.state
    for place in range(count):
        node = graph.nodes[graph.order[place]]
        if not node.is_exact:
            node.value, node.noise, node.plies = state.worst - node.banked, 0, FAR
    for _ in range(passes):
        is_moving = False
        for place in range(count):
            node = graph.nodes[graph.order[place]]
            value, plies = node.value, node.plies
            if not node.is_exact:
                back_up(graph, node)
            is_moving |= abs(node.value - value) > precision * (state.best - state.worst)
            is_moving |= node.plies < FAR and abs(node.plies - plies) > precision * FAR
        if not is_moving:
            return True
    return False
