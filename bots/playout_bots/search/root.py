"""The root's moves one by one: searching only some of them, and the line that follows each."""

from collections.abc import Collection
from typing import NamedTuple

from playout_bots.search import report
from playout_bots.search.budget import Budget
from playout_bots.search.search import Search
from playout_bots.search.tree import ROOT, UNSEEN, Node


class Sequel(NamedTuple):
    moves: list[str]
    plies: int
    """To the end of the game, the first move included, if that move is proven."""


def restrict(search: Search, moves: Collection[str]) -> None:
    """Starts afresh with only these legal moves, until `forget`. Call it after `move_to`."""
    search.forget()
    search.run(Budget(sims=1))  # Lists the moves, with their priors.
    store = search.store
    children = (store.nodes[index] for index in store.children(ROOT))
    kept = [(node.move, node.prior) for node in children if search.kernel.name(node.move) in moves]
    total = sum(prior for _, prior in kept) or 1
    first = store.root.first
    for index, (move, prior) in enumerate(kept, start=first):
        store.nodes[index] = Node(move=move, prior=prior / total, turn=UNSEEN)
    store.nodes[ROOT] = Node(first=first, count=len(kept), turn=store.root.turn)
    search.simulations = search.reused = 0


def sequel(search: Search, move: str) -> Sequel:
    """The best line that begins with one of the root's moves."""
    store, name = search.store, search.kernel.name
    index = next(child for child in store.children(ROOT) if name(store.nodes[child].move) == move)
    rest = report.line_from(store, index, name, report.LINE_PLIES - 1)
    return Sequel([move, *rest], store.nodes[index].plies + 1)
