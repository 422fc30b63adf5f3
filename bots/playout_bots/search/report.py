"""Reads a tree's candidates, best line and busiest branches, at a cost that no size changes."""

import heapq
import math
from collections.abc import Callable

from playout.protocol.stats import EVEN, MAX_CANDIDATES, MAX_LINE, Candidate, Proof, Stats, TreeNode
from playout_bots.kernels.rules import CHANCE
from playout_bots.search.extensions.best_line import Line
from playout_bots.search.extensions.solver import proven_score, value_of
from playout_bots.search.final_move import line_from
from playout_bots.search.policies.puct import puct_bonus, puct_scale
from playout_bots.search.policies.uct import uct_bonus
from playout_bots.search.runtime.node_pool import NodePool
from playout_bots.search.tree import DRAW, ROOT, UNPROVEN, Node, mean_value

TREE_NODES = 48
TREE_PLIES = 8
"""Where one line has nearly all visits, it would otherwise be all that is shown."""
DIGITS = 4

Name = Callable[[int], str]


def read(pool: NodePool, name: Name, ranking: list[int], line: Line | None) -> Stats:
    """`ranking` is the root's children, the one to play first. `line` is what is to follow it."""
    if not ranking:
        return Stats()
    candidates = [_candidate(pool, child, name) for child in ranking[:MAX_CANDIDATES]]
    played = candidates[0]
    if line:
        pv = line.moves[:MAX_LINE]
        played.value = 1 if line.wins else round(line.score, DIGITS)
        played.proven = "win" if line.wins else played.proven
    else:
        pv = [name(pool.nodes[index].move) for index in line_from(pool, ranking[0])]
    by_chance = pool.root.turn == CHANCE
    return Stats(
        value=_value(pool, ROOT, 0) if by_chance else played.value,
        scored=None if by_chance or played.has_value else False,
        pv=pv,
        candidates=candidates,
        tree=_busiest(pool, name, ranking[0]),
    )


def _value(pool: NodePool, index: int, seat: int) -> float:
    if not pool.nodes[index].visits:
        return EVEN  # The protocol reads that as no score.
    return min(round(value_of(pool.tree, index, seat), DIGITS), 1)


def _candidate(pool: NodePool, index: int, name: Name) -> Candidate:
    node, settings, seat = pool.nodes[index], pool.settings, max(pool.root.turn, 0)
    has_prior = settings.puct or settings.gumbel or pool.root.turn == CHANCE
    bonus = _bonus(pool, node)
    return Candidate(
        move=name(node.move),
        visits=node.visits,
        value=_value(pool, index, seat),
        prior=min(round(node.prior, DIGITS), 1) if has_prior else None,
        exploration=None if bonus is None else round(bonus, 6),
        proven=_proof(pool, index, seat),
    )


def _bonus(pool: NodePool, child: Node) -> float | None:
    """The term that selection adds to the Q of one of the root's moves."""
    tree, root = pool.tree, pool.root
    if root.turn == CHANCE or pool.settings.gumbel or pool.settings.own_selection:
        return None
    if pool.settings.puct:
        value = mean_value(root) if root.visits else EVEN
        return puct_bonus(child, puct_scale(tree, root.visits, value))
    return uct_bonus(tree, root.visits, child) if child.visits else None


def _proof(pool: NodePool, index: int, seat: int) -> Proof | None:
    if (proof := pool.nodes[index].proof) == UNPROVEN:
        return None
    score = proven_score(pool.tree, index, seat)
    return "win" if score == 1 else "loss" if score == 0 else "draw" if proof == DRAW else None


def _busiest(pool: NodePool, name: Name, played: int) -> list[TreeNode]:
    """The move to play, however few its visits, and then the most visited nodes."""
    found: list[TreeNode] = []
    waiting: list[tuple[float, int, int, int, int]] = []
    index, seat, depth, node = ROOT, 0, 0, pool.root
    while len(found) < TREE_NODES:
        children, parent = pool.children(index) if depth < TREE_PLIES else range(0), len(found) - 1
        seat = seat if node.turn == CHANCE else node.turn
        for child, visits in zip(children, pool.visits(children), strict=True):
            if priority := (math.inf if index == ROOT and child == played else visits):
                heapq.heappush(waiting, (-priority, parent, child, seat, depth + 1))
        if not waiting:
            break
        _, parent, index, seat, depth = heapq.heappop(waiting)
        node = pool.nodes[index]
        move, value = name(node.move), _value(pool, index, seat)
        found.append(TreeNode(parent=parent, move=move, visits=node.visits, value=value))
    return found
