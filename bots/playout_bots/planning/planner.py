"""A planner that lasts from move to move. To a bot it looks like a `Search`."""

import math
import secrets
import threading
import time
from collections.abc import Callable, Sequence

import numpy as np

from playout.errors import PlayoutError
from playout.game import Game
from playout.protocol.stats import Stats
from playout.spec import SearchSettings
from playout_bots.jit.cache import compiled
from playout_bots.jit.memory import DEFAULT_MEMORY, MEGABYTE
from playout_bots.jit.native import Array
from playout_bots.kernels import find_kernel
from playout_bots.kernels.interpreted import InterpretedKernel
from playout_bots.kernels.trial import Trial, record_of
from playout_bots.once.kernel import OnceKernel
from playout_bots.planning import driver, report
from playout_bots.planning.backups import best_edge
from playout_bots.planning.graph import NO_EDGE, fullness, new_graph, slot_of
from playout_bots.planning.model import rules_of
from playout_bots.planning.nrpa import new_nrpa
from playout_bots.planning.report import Line
from playout_bots.planning.simulation import ROOMY
from playout_bots.search.budget import Budget
from playout_bots.search.runtime.worker import BATCH_SECONDS, MAX_BATCH, seed_from
from playout_bots.search.search import REPORT_SECONDS, SLICE_SECONDS
from playout_bots.search.settings import KINDS, with_spec

MOST_BACKUPS, BACKUPS_A_SECOND = 10**7, 2 * 10**6
"""For one sweep, which cannot be stopped. So it takes about a tenth of a timed search at most."""
QUICK_SWEEP_EDGES = 20_000
"""A timed search ends with a sweep only if the graph is no larger."""


def wants_planner(position: Game, kind: str, settings: SearchSettings) -> bool:
    """A game's own kernel, nets, and keys that only the tree search follows come first."""
    if kind != "mcts" or len(position.players()) > 1 or settings.asks_for_the_tree:
        return False
    kernel = find_kernel(type(position), kind, settings)
    return type(kernel) is OnceKernel or isinstance(kernel, InterpretedKernel)


class Planner:
    def __init__(self, start: Game, settings: SearchSettings) -> None:
        self.settings = settings
        self.seed = secrets.randbits(64) if settings.seed is None else settings.seed
        self._rules, self._trial = rules_of(start), Trial()
        self.position, self.moves = start, list[str]()
        self.line: Line | None = None
        self.forget()
        self._nrpa, self._record = new_nrpa(), record_of(self._trial)
        examples = self.graph, self._rules.model, self._nrpa, self._record, 0, 0, np.zeros(0)
        self._drive = compiled(driver.drive, *examples, title="the planner")
        self.move_to(start, ())

    def forget(self) -> None:
        size = (self.settings.memory or DEFAULT_MEMORY) * MEGABYTE
        self.graph = new_graph(size, self._rules.key_bytes, self.position.reward_bounds)
        self._rules.forget()

    def move_to(self, position: Game, moves: Sequence[str]) -> None:
        self.started, self._paused = time.perf_counter(), 0.0
        self.tuning = with_spec(KINDS["mcts"], self.settings)
        played = moves[len(self.moves) :]
        goes_on = list(moves[: len(self.moves)]) == self.moves and self._leads(played, position)
        self.line = self.line.after(played) if goes_on and self.line else None
        self.position, self.moves, self.over = position, list(moves), bool(position.outcome())
        state, self.simulations, self.reused = self.graph.state, 0, 0
        if state["simulations"]:
            self._nrpa = new_nrpa()
        is_spent = fullness(self.graph) > ROOMY and not self._is_exact(position)
        if not goes_on or is_spent or (state["simulations"] and not self.tuning.reuse):
            self.forget()
        state = self.graph.state
        state["c"], state["line_reward"], state["line_length"] = self.tuning.c, -math.inf, 0
        self._trial.rng, state["deepest"] = seed_from(self.seed, len(moves)), 0
        self._rules.load(position)
        if not self.over:
            self._run(driver.ROOT, 0)
            self.reused = int(self.root["visits"])

    def _leads(self, played: Sequence[str], position: Game) -> bool:
        """A key may leave out what never changes in a game, so it means nothing in another."""
        try:
            return str(self.position.after(*played)) == str(position)
        except PlayoutError:
            return False

    def _node_of(self, position: Game) -> Array:
        graph = self.graph
        return graph.nodes[graph.table[slot_of(graph, self._rules.key_of(position))]]

    def _is_exact(self, position: Game) -> bool:
        return not position.outcome() and bool(self._node_of(position)["is_exact"])

    @property
    def root(self) -> Array:
        return self.graph.nodes[self.graph.state["root"]]

    def _run(self, task: int, count: int, rewards: Array = None) -> int:
        rewards = np.zeros(0) if rewards is None else rewards
        parts = self.graph, self._rules.model, self._nrpa, self._record
        return int(self._drive(*parts, task, count, rewards))

    def run(
        self,
        budget: Budget,
        stop: threading.Event | None = None,
        on_report: Callable[[Stats], None] | None = None,
        pause: Callable[[], None] | None = None,
    ) -> None:
        """As `Search.run`, but it ends once the root is exact."""
        batch, report_at, pause_at = 1, self.started + REPORT_SECONDS, self.started + SLICE_SECONDS
        seconds = min(budget.seconds, budget.on_clock)
        self.graph.state["allowance"] = min(BACKUPS_A_SECOND * seconds, MOST_BACKUPS)
        while not (self.over or self.root["is_exact"]):
            began = time.perf_counter()
            self.simulations += self._run(
                driver.SIMULATE, int(min(batch, budget.sims - self.simulations))
            )
            now = time.perf_counter()
            left = self.started + min(budget.seconds + self._paused, budget.on_clock) - now
            is_forced = budget.thrifty and self.root["count"] == 1
            if (
                self.simulations >= budget.sims
                or left <= 0
                or is_forced
                or (stop and stop.is_set())
            ):
                if left > 0 or self.graph.state["edges"] < QUICK_SWEEP_EDGES:
                    self._run(driver.SWEEP, 1)
                return
            fitting = batch * min(BATCH_SECONDS, left / 2) / max(now - began, 1e-9)
            batch = max(1, min(int(fitting), 8 * batch, MAX_BATCH))
            if on_report and now >= report_at:
                on_report(self.stats())
                report_at = now + REPORT_SECONDS
            if pause and now >= pause_at:
                pause()
                self._paused += time.perf_counter() - now
                pause_at = time.perf_counter() + SLICE_SECONDS

    def stats(self) -> Stats:
        if self.over:
            return Stats()
        self.line = report.best_line(self.graph, self._rules.name, self.line)
        stats = report.read(self.graph, self._rules.name, self.certain_line)
        stats.simulations, stats.reused = self.simulations, self.reused
        stats.elapsed_ms = round((time.perf_counter() - self.started - self._paused) * 1000, 3)
        return stats

    @property
    def certain_line(self) -> Line | None:
        """After `stats`: the plan, if chance has no say in it."""
        return self.line if self.line and report.is_best(self.graph, self.line) else None

    def move_for(self, position: Game) -> str | None:
        """The graph's best move in any position, if it knows one."""
        node = self._node_of(position)
        best = NO_EDGE if node["is_chance"] else best_edge(self.graph, node)
        return None if best == NO_EDGE else self._rules.name(self.graph.edges[best]["move"])

    def try_out(self, games: int) -> Array:
        """The rewards of fresh games, in which the graph is followed and learns nothing."""
        self._run(driver.TRY, games, rewards := np.zeros(games))
        return rewards
