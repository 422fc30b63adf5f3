"""The root's moves one by one: searching only some of them, and the line that follows each."""

from collections.abc import Collection
from typing import NamedTuple

from playout_bots.search.budget import Budget
from playout_bots.search.final_move import line_from
from playout_bots.search.search import Search
from playout_bots.search.tree import MAX_PLIES, ROOT, UNEXPANDED, Node


class Sequel(NamedTuple):
    moves: list[str]
    plies: int
    """To the end of the game, the first move included, if that move is proven."""


def restrict(search: Search, moves: Collection[str]) -> None:
    """Starts afresh with only these legal moves, for this root. Call it after `move_to`."""
    search.forget()
    search.run(Budget(sims=1))  # Lists the moves, with their priors.
    pool = search.pool
    children = (pool.nodes[index] for index in pool.children(ROOT))
    kept = [(node.move, node.prior) for node in children if search.kernel.name(node.move) in moves]
    total = sum(prior for _, prior in kept) or 1
    first = pool.root.first_child
    for index, (move, prior) in enumerate(kept, start=first):
        pool.nodes[index] = Node(move=move, prior=prior / total, turn=UNEXPANDED, plies=MAX_PLIES)
    pool.nodes[ROOT] = Node(first_child=first, child_count=len(kept), turn=pool.root.turn)
    search.simulations = search.reused = 0
    search.is_restricted = True


def sequel(search: Search, move: str) -> Sequel:
    """The best line that begins with one of the root's moves."""
    nodes, line = search.pool.nodes, line_from(search.pool, search.child_named(move))
    moves = [search.kernel.name(nodes[index].move) for index in line]
    return Sequel(moves, nodes[line[0]].plies + 1)
