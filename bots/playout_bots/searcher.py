"""A search that a program steps, walks and keeps from move to move."""

from collections.abc import Iterator
from html import escape

from playout.errors import PlayoutError
from playout.game import Game
from playout.protocol.stats import Stats
from playout.spec import Spec, SpecError
from playout.units import figure, own_units, reward_for, with_units
from playout_bots.kernels import rules
from playout_bots.kernels.outside import Evaluator
from playout_bots.players.search_bot import BATCH
from playout_bots.search.budget import Budget
from playout_bots.search.extensions.solver import value_of
from playout_bots.search.search import Search
from playout_bots.search.settings import KINDS
from playout_bots.search.tree import ROOT, UNPROVEN

DRAWN_NODES, DRAWN_CHILDREN = 200, 8


class Searcher:
    """It always grows a tree, also for one seat. The spec's budget is not used."""

    def __init__(
        self,
        position: Game,
        spec: str = "mcts",
        *,
        evaluator: Evaluator | None = None,
        batch: int = BATCH,
    ) -> None:
        parsed = Spec.parse(spec)
        if parsed.kind not in KINDS or (settings := parsed.search_settings()).weaker_level:
            raise SpecError(f"A Searcher is {' or '.join(KINDS)}, at full strength.")
        self._search = Search(position, parsed.kind, settings, evaluator, batch)
        self._version = 0

    @property
    def position(self) -> Game:
        return self._search.position

    def step(self, simulations: int = 1) -> Stats:
        """Runs so many more, and returns the statistics of all since the last move."""
        if simulations > 0:
            self._version += 1
            self._search.run(Budget(sims=self._search.simulations + simulations))
        return self.stats()

    def stats(self) -> Stats:
        return with_units(self._search.stats(), self.position)

    def play(self, *moves: str) -> None:
        """Moves the root. `mcts` keeps the tree below it, and `classic` starts afresh."""
        position, played = self.position, list(self._search.moves)
        for text in moves:
            before, position = position, position.after(text)
            played.append(before.read_move(text))
        self._version += 1
        self._search.move_to(position, played)

    @property
    def root(self) -> "Node":
        return Node(self, ROOT, None, self._search.seat)

    def _repr_html_(self) -> str:
        return self.root._repr_html_()


class Node:
    """A node as it was when it was reached. Its children can be asked for until the next step."""

    def __init__(self, searcher: Searcher, index: int, parent: "Node | None", owner: int) -> None:
        search = searcher._search
        self._searcher, self._version, self._index = searcher, searcher._version, index
        node, self._owner = search.pool.nodes[index], owner
        self.parent = parent
        self.move: str | None = search.kernel.name(node.move) if parent else None
        self.depth: int = parent.depth + 1 if parent else 0
        self.seat: str = search.position.players()[owner]
        """Whose `value` it is: the seat that moved into it, or that moved last before chance."""
        self.visits: int = node.visits
        self.value: float | None = value_of(search.pool.tree, index, owner) if node.visits else None
        self.prior: float | None = node.prior if parent else None
        self.proven: bool = node.proof != UNPROVEN

    @property
    def line(self) -> list[str]:
        """The moves from the root."""
        return [*self.parent.line, self.move] if self.parent and self.move else []

    @property
    def position(self) -> Game:
        search = self._current_search()
        return search.kernel.model(search.position).after(*self.line)  # type: ignore[no-any-return]

    @property
    def children(self) -> "list[Node]":
        """Those that have been visited, the most visited first."""
        pool = self._current_search().pool
        turn = pool.nodes[self._index].turn
        owner = self._owner if turn == rules.CHANCE else turn
        nodes = (Node(self._searcher, index, self, owner) for index, _ in pool.tried(self._index))
        return sorted(nodes, key=lambda node: node.visits, reverse=True)

    def walk(self) -> "Iterator[Node]":
        """This node and all below it, parents first. Children that are shared come once."""
        waiting, seen = [self], {self._index}
        while waiting:
            yield (node := waiting.pop())
            unseen = [child for child in reversed(node.children) if child._index not in seen]
            seen.update(child._index for child in unseen)
            waiting += unseen

    def _current_search(self) -> Search:
        if self._version != self._searcher._version:
            raise PlayoutError("The search has gone on since this node; start again from its root.")
        return self._searcher._search

    def __repr__(self) -> str:
        bounds, value = own_units(self._searcher.position), "no value"
        if self.value is not None:
            shown = figure(reward_for(self.value, bounds)) if bounds else f"{self.value:.1%}"
            value = f"{shown} for {self.seat}" + ", proven" * self.proven
        return f"{self.move or 'root'}: {self.visits:,} visits, {value}"

    def _repr_html_(self, room: float = DRAWN_NODES) -> str:
        """Branches fold. Each has room in proportion to its visits."""
        shown = self.children[:DRAWN_CHILDREN] if room >= 2 else []
        below = (
            it._repr_html_((room - len(shown)) * it.visits / max(self.visits, 1)) for it in shown
        )
        label, style = escape(repr(self)), 'style="margin-left:1.2em"'
        if not shown:
            return f"<div {style}>{label}</div>"
        opened = " open" * (self.depth == 0)
        return f"<details {style}{opened}><summary>{label}</summary>{''.join(below)}</details>"
