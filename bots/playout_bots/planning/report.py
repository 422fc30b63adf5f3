"""Reads a graph's candidates and its plan."""

import heapq
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from playout.protocol.stats import MAX_CANDIDATES, MAX_LINE, Candidate, PlanNode, Proof, Stats
from playout_bots.kernels.trial import MAX_TRAIL
from playout_bots.planning.backups import best_edge, estimate, prior_of, q_of, tolerance
from playout_bots.planning.graph import BEYOND, END, FIRST_NODE, NO_EDGE, Graph, edges_of

PLAN_NODES, SHOWN_OUTCOMES, PLAN_EVENTS = 48, 6, 2
"""The decision tree shows the likeliest outcomes, of so many chance events in a row."""

Name = Callable[[int], str]


class Line(NamedTuple):
    """Moves that are certain to earn this reward."""

    reward: float
    moves: list[str]

    def after(self, played: Sequence[str]) -> Self | None:
        rest = self.moves[len(played) :]
        return self._replace(moves=rest) if rest and [*played, *rest] == self.moves else None


def greedy_line(graph: Graph, name: Name) -> tuple[Line, bool]:
    """The best moves up to chance, a loop or the unknown, and whether they end the game."""
    index, reward = int(graph.state["root"]), float(graph.state["banked"])
    moves, seen = list[str](), set[int]()
    while index > BEYOND and index not in seen and len(moves) < MAX_TRAIL:
        seen.add(index)
        node = graph.nodes[index]
        if node["is_chance"] or (best := best_edge(graph, node)) == NO_EDGE:
            break
        edge = graph.edges[best]
        moves.append(name(edge["move"]))
        index, reward = int(edge["child"]), reward + float(edge["reward"])
    return Line(reward, moves), index == END


def best_line(graph: Graph, name: Name, known: Line | None) -> Line | None:
    """The best whole plan without chance: an earlier one, a playout's, or one through the graph."""
    played = [name(move) for move in graph.line[: graph.state["line_length"]].tolist()]
    greedy, is_whole = greedy_line(graph, name)
    lines = [known, Line(float(graph.state["line_reward"]), played), greedy if is_whole else None]
    lines_found = [line for line in lines if line and line.moves]
    highest = max((line.reward for line in lines_found), default=0)
    equal = (line for line in lines_found if line.reward >= highest - tolerance(graph))
    return min(equal, key=lambda line: len(line.moves), default=None)


def is_best(graph: Graph, line: Line) -> bool:
    root = graph.nodes[graph.state["root"]]
    if not (graph.state["has_chance"] and root["has_value"]):
        return True
    return bool(line.reward >= graph.state["banked"] + root["value"] - tolerance(graph))


def read(graph: Graph, name: Name, line: Line | None) -> Stats:
    root, banked = graph.nodes[graph.state["root"]], graph.state["banked"]
    moves = line.moves if line else greedy_line(graph, name)[0].moves
    prior = prior_of(graph, root)
    candidates = [
        _candidate(graph, root, graph.edges[index], prior, name) for index in edges_of(root)
    ]
    candidates.sort(key=lambda it: ([it.move] == moves[:1], it.has_value, it.value), reverse=True)
    value = _score(graph, line.reward if line else banked + root["value"])
    if line:
        candidates[0].value, candidates[0].scored = value, True
        candidates[0].proven = "win" if value == 1 else candidates[0].proven
    has_value = bool(line or root["has_value"])
    return Stats(
        nodes=int(graph.state["nodes"]) - FIRST_NODE,
        depth=int(graph.state["deepest"]),
        value=value if has_value else 0.5,
        scored=has_value,
        exact=bool(root["is_exact"] or (line and value == 1)),
        pv=moves[:MAX_LINE] or [candidates[0].move],
        candidates=candidates[:MAX_CANDIDATES],
        plan=_chain(line, value) if line else _decision_tree(graph, name),
    )


def _score(graph: Graph, reward: float) -> float:
    worst, best = graph.state["worst"], graph.state["best"]
    return min(max(round(float((reward - worst) / (best - worst)), 12), 0), 1)


def _candidate(graph: Graph, root: Any, edge: Any, prior: Any, name: Name) -> Candidate:
    child = graph.nodes[edge["child"]]
    q = q_of(graph, edge) if root["is_chance"] else estimate(graph, edge, prior)[0]
    value = _score(graph, graph.state["banked"] + q) if child["has_value"] else 0.5
    proofs: dict[float, Proof] = {0: "loss", 1: "win"}
    return Candidate(
        move=name(edge["move"]),
        visits=int(edge["visits"]),
        value=value,
        scored=bool(child["has_value"]),
        prior=min(round(float(edge["odds"]), 4), 1) if root["is_chance"] else None,
        proven=proofs.get(value) if child["is_exact"] else None,
    )


def _chain(line: Line, value: float) -> list[PlanNode]:
    moves = enumerate(line.moves[:PLAN_NODES])
    return [PlanNode(parent=place - 1, move=move, value=value) for place, move in moves]


def _decision_tree(graph: Graph, name: Name) -> list[PlanNode]:
    """The best move of each decision, and chance's outcomes, in the order of their likelihood."""
    found: list[PlanNode] = []
    waiting: list[tuple[int, float, int, int, float, bool]] = []

    def add_below(index: int, likelihood: float, events: int, banked: float) -> None:
        node, chosen = graph.nodes[index], list[int]()
        if not node["is_chance"]:
            chosen = [best_edge(graph, node)]
        elif events < PLAN_EVENTS:
            chosen = sorted(edges_of(node), key=lambda it: -graph.edges[it]["odds"])[
                :SHOWN_OUTCOMES
            ]
        for edge in chosen:
            if edge != NO_EDGE and graph.nodes[graph.edges[edge]["child"]]["has_value"]:
                odds = graph.edges[edge]["odds"] if node["is_chance"] else 1
                by_chance = bool(node["is_chance"])
                entry = (
                    events + by_chance,
                    -likelihood * odds,
                    len(found) - 1,
                    edge,
                    banked,
                    by_chance,
                )
                heapq.heappush(waiting, entry)

    root_value = graph.nodes[graph.state["root"]]["value"]
    add_below(graph.state["root"], 1, 0, graph.state["banked"])
    while waiting and len(found) < PLAN_NODES:
        events, unlikelihood, parent, index, banked, by_chance = heapq.heappop(waiting)
        edge = graph.edges[index]
        is_first_move = parent < 0 and not by_chance
        value = _score(graph, banked + (root_value if is_first_move else q_of(graph, edge)))
        chance = min(round(float(edge["odds"]), 4), 1) if by_chance else None
        found.append(PlanNode(parent=parent, move=name(edge["move"]), value=value, chance=chance))
        add_below(edge["child"], -unlikelihood, events, banked + edge["reward"])
    return found
