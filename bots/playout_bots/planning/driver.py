"""The one compiled function through which Python runs the planner."""

from playout_bots.jit.native import Array, inline
from playout_bots.jit.python import drop_gil, take_gil
from playout_bots.kernels.evaluator import LONGEST_PLAYOUT
from playout_bots.kernels.trial import Trial
from playout_bots.once.kernel import copy_state
from playout_bots.planning.backups import best_edge
from playout_bots.planning.entries import ANY_KEY, IS_OVER, KNOWN_KEY, REWARD
from playout_bots.planning.graph import NO_EDGE, UNTRIED, Graph, add_node, slot_of
from playout_bots.planning.model import Model, play, status, survey
from playout_bots.planning.nrpa import Nrpa, adapt_once
from playout_bots.planning.shortcuts import try_shortcut
from playout_bots.planning.simulation import playout_move, simulate
from playout_bots.planning.sweep import sweep

ROOT, SIMULATE, SWEEP, TRY = range(4)


def drive(
    graph: Graph, model: Model, nrpa: Nrpa, trial: Trial, task: int, count: int, rewards: Array
) -> int:
    """Does a task up to `count` times, and returns how often. Fresh games fill in `rewards`."""
    if model.is_python:
        take_gil()
    if task == ROOT:
        _find_root(graph, model)
    for game in range(len(rewards)):
        rewards[game] = _follow_plan(graph, model, trial)
    done = 0
    while task in (SIMULATE, SWEEP) and done < count and not graph.nodes[graph.state.root].is_exact:
        if task == SIMULATE:
            _simulate(graph, model, nrpa, trial)
        # Sweeps take a fixed share of the work, however large the graph is.
        if task == SWEEP or graph.state.work > 2 * graph.state.edges:
            graph.state.work = 0
            sweep(graph)
            graph.state.work = -graph.state.work
        done += 1
    if model.is_python:
        drop_gil()
    return done


@inline
def _simulate(graph: Graph, model: Model, nrpa: Nrpa, trial: Trial) -> None:
    graph.state.simulations += 1
    if graph.state.has_chance or graph.state.simulations % 2:
        simulate(graph, model, trial)
    else:
        adapt_once(nrpa, graph, model, trial)
    try_shortcut(graph, model)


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
