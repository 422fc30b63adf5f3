"""The one compiled function through which Python runs the planner."""

from playout_bots.jit.native import Array, inline
from playout_bots.kernels.evaluator import LONGEST_PLAYOUT
from playout_bots.kernels.trial import Trial
from playout_bots.once.kernel import copy_state
from playout_bots.planning.backups import best_edge
from playout_bots.planning.entries import ANY_KEY, IS_OVER, KNOWN_KEY, REWARD
from playout_bots.planning.graph import NO_EDGE, UNTRIED, Graph, add_node, slot_of
from playout_bots.planning.model import Model, play, status, survey
from playout_bots.planning.nrpa import Nrpa, adapt_once
from playout_bots.planning.simulation import playout_move, simulate
from playout_bots.planning.sweep import sweep

ROOT, SIMULATE, SWEEP, TRY = range(4)


def drive(
    graph: Graph, model: Model, nrpa: Nrpa, trial: Trial, task: int, count: int, rewards: Array
) -> int:
    """Does a task up to `count` times, and returns how often. `TRY` fills in `rewards`."""
    state = graph.state
    if task == ROOT:
        _find_root(graph, model)
    for done in range(count):
        if task == TRY:
            rewards[done] = _follow_plan(graph, model, trial)
        elif graph.nodes[state.root].is_exact:
            return done
        elif task == SIMULATE:
            state.simulations += 1
            if state.has_chance or state.simulations % 2:
                simulate(graph, model, trial)
            else:
                adapt_once(nrpa, graph, model, trial)
        # Sweeps take a fixed share of the work, however large the graph is.
        if task == SWEEP or (task == SIMULATE and state.work > 2 * state.edges):
            state.work = 0
            sweep(graph)
            state.work = -state.work
    return count


@inline
def _find_root(graph: Graph, model: Model) -> None:
    copy_state(model.root, model.now)
    key = status(model, ANY_KEY)
    graph.state.banked, graph.state.root = model.facts[REWARD], graph.table[slot_of(graph, key)]
    if graph.state.root == UNTRIED:
        graph.state.root = add_node(graph, model, key)


@inline
def _follow_plan(graph: Graph, model: Model, trial: Trial) -> float:
    """A fresh game: by the graph's best moves, and where it has none as a playout would."""
    copy_state(model.root, model.now)
    for _ in range(LONGEST_PLAYOUT):
        key = status(model, KNOWN_KEY)
        if model.facts[IS_OVER]:
            return float(model.facts[REWARD])
        node = graph.nodes[graph.table[slot_of(graph, key)]]
        best = NO_EDGE if node.is_chance else best_edge(graph, node)
        if best == NO_EDGE:
            play(model, playout_move(model, trial, survey(model)))
        else:
            play(model, graph.edges[best].move)
    return float(graph.state.worst)
