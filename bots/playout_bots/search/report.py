"""Reads a tree's candidates, best line and busiest branches, at a cost that no size changes."""

import heapq
import math
from collections.abc import Callable

from playout.protocol.stats import MAX_CANDIDATES, MAX_LINE, Candidate, Proof, Stats, TreeNode
from playout_bots.kernels.interface import CHANCE
from playout_bots.search import formulas
from playout_bots.search.proofs import for_seat, merit, proven_score
from playout_bots.search.tree import DRAW, LOSS, ROOT, UNPROVEN, WIN, Node, Store

TREE_NODES = 48
TREE_PLIES = 8
"""Where one line has nearly all visits, it would otherwise be all that is shown."""
LINE_PLIES = 40
DIGITS = 4
VISITS_WORTH, DOUBT = 0.01, 0.3
PROOFS: dict[int, Proof] = {LOSS: "loss", DRAW: "draw", WIN: "win"}
UNDECIDED = merit(Node(proof=DRAW), 0)

Name = Callable[[int], str]


def read(store: Store, name: Name, winning_line: list[str]) -> Stats:
    """A line that is certain to win goes before whatever the visits say."""
    root = store.root
    ranked = sorted((store.nodes[i] for i in store.children(ROOT)), key=rank(root), reverse=True)
    line = winning_line[:MAX_LINE] or line_from(store, ROOT, name)
    if winning_line or (line and ranked[0].visits):
        ranked.sort(key=lambda node: name(node.move) != line[0])
    exploration = _exploration(store)
    shown = ranked[:MAX_CANDIDATES]
    candidates = [_candidate(store, node, name(node.move), exploration(node)) for node in shown]
    if not candidates:
        return Stats()
    if winning_line:
        candidates[0].proven, candidates[0].value = "win", 1
    return Stats(
        value=_value(root, 0) if root.turn == CHANCE else candidates[0].value,
        pv=line if line[:1] == [candidates[0].move] else [candidates[0].move],
        candidates=candidates,
        tree=_busiest(store, name),
    )


def rank(parent: Node) -> Callable[[Node], tuple[int, int, int, float]]:
    """Proven wins first and proven losses last; otherwise by visits."""
    seat = parent.turn

    def place(node: Node) -> tuple[int, int, int, float]:
        certain = node.proof in (WIN, LOSS) and seat != CHANCE
        return merit(node, seat) if certain else UNDECIDED, node.visits, node.wins, node.prior

    return place


def _value(node: Node, seat: int) -> float:
    if node.proof != UNPROVEN:
        return proven_score(node.proof, seat)
    return min(round(formulas.mean(node), DIGITS), 1) if node.visits else 0.5


def _exploration(store: Store) -> Callable[[Node], float | None]:
    """The term that selection adds to the mean of one of the root's moves."""
    pool, root = store.pool, store.root
    if root.turn == CHANCE:
        return lambda _: None
    if pool.puct:
        urge = formulas.puct_urge(pool, root.visits, formulas.mean(root) if root.visits else 0.5)
        return lambda node: formulas.puct_exploration(node, urge)
    urge = formulas.uct_urge(pool, max(root.visits, 1))
    return lambda node: formulas.uct_exploration(node, urge) if node.visits else None


def _candidate(store: Store, node: Node, move: str, exploration: float | None) -> Candidate:
    pool, root = store.pool, store.root
    return Candidate(
        move=move,
        visits=node.visits,
        value=_value(node, root.turn),
        prior=min(round(node.prior, DIGITS), 1) if pool.puct or root.turn == CHANCE else None,
        exploration=None if exploration is None else round(exploration, 6),
        proven=PROOFS.get(for_seat(node.proof, root.turn)),
    )


def _trust(node: Node) -> float:
    """A move's mean, less what its few visits leave in doubt."""
    mean = formulas.mean(node) if node.proof == UNPROVEN else 0.5
    return mean + VISITS_WORTH * math.log(node.visits) - DOUBT / math.sqrt(node.visits)


def favourite(store: Store, index: int) -> int | None:
    """The child to play, of those that have been tried.

    Where visits can be owed, a move may be found best too late to gather the most.
    """
    parent, tried = store.nodes[index], dict(store.tried(index))
    place = rank(parent)
    if any(node.proof in (WIN, LOSS) for node in tried.values()):
        best = max(place(node)[0] for node in tried.values())
        tried = {child: node for child, node in tried.items() if place(node)[0] == best}
        if best != UNDECIDED:
            return max(tried, key=lambda child: place(tried[child]))
    worth = _trust if store.pool.quota else place
    return max(tried, key=lambda child: worth(tried[child]), default=None)


def line_from(store: Store, index: int, name: Name, plies: int = LINE_PLIES) -> list[str]:
    line: list[str] = []
    while len(line) < plies and (child := favourite(store, index)) is not None:
        line.append(name(store.nodes[child].move))
        index = child
    return line


def _busiest(store: Store, name: Name) -> list[TreeNode]:
    found: list[TreeNode] = []
    waiting: list[tuple[int, int, int, int, int]] = []
    index, seat, depth, node = ROOT, 0, 0, store.root
    while len(found) < TREE_NODES:
        children, parent = store.children(index) if depth < TREE_PLIES else range(0), len(found) - 1
        seat = seat if node.turn == CHANCE else node.turn
        for child, visits in zip(children, store.visits(children), strict=True):
            if visits:
                heapq.heappush(waiting, (-visits, parent, child, seat, depth + 1))
        if not waiting:
            break
        _, parent, index, seat, depth = heapq.heappop(waiting)
        node = store.nodes[index]
        move, value = name(node.move), _value(node, seat)
        found.append(TreeNode(parent=parent, move=move, visits=node.visits, value=value))
    return found
