"""A search that lasts from move to move: its tree, its workers and its budget."""

import math
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from random import Random

from playout.errors import PlayoutError
from playout.game import CHANCE, Game
from playout.protocol.stats import Stats
from playout.spec import SearchSettings
from playout_bots.jit.memory import DEFAULT_MEMORY, MEGABYTE
from playout_bots.kernels import Kernel, find_kernel
from playout_bots.kernels.outside import Evaluator, OutsideKernel
from playout_bots.kernels.trial import MAX_SEATS
from playout_bots.search import final_move, report
from playout_bots.search.budget import Budget
from playout_bots.search.extensions import best_line, reuse, solver
from playout_bots.search.policies.halving import SequentialHalving
from playout_bots.search.policies.loading import policy_of
from playout_bots.search.runtime.batches import BatchWorker
from playout_bots.search.runtime.node_pool import NodePool
from playout_bots.search.runtime.threads import Round, run_together
from playout_bots.search.runtime.worker import Worker
from playout_bots.search.settings import tuning_for
from playout_bots.search.tree import NONE, ROOT, UNPROVEN, scaled

REPORT_SECONDS = 0.1
SLICE_SECONDS = 0.02
"""How often a search that shares its threads offers to pause."""
MAX_REPORT_COST = 0.003


def _kernel_for(
    game: type[Game], kind: str, settings: SearchSettings, evaluator: Evaluator | None
) -> Kernel:
    if not evaluator:
        return find_kernel(game, kind, settings)
    if settings.game_keys:
        raise PlayoutError(f"An evaluator takes the place of {', '.join(settings.game_keys)}.")
    return OutsideKernel(kind, settings)


class Search:
    """Making one compiles it, if need be. It is for one game, and for one caller at a time."""

    def __init__(
        self,
        start: Game,
        kind: str,
        settings: SearchSettings,
        evaluator: Evaluator | None = None,
        batch: int = 1,
        kernel: Kernel | None = None,
    ) -> None:
        if len(start.players()) > MAX_SEATS:
            raise PlayoutError(f"The search handles games of up to {MAX_SEATS} seats.")
        self.settings = settings
        self.seed = secrets.randbits(64) if settings.seed is None else settings.seed
        self.kernel = kernel or _kernel_for(type(start), kind, settings, evaluator)
        self.tuning = tuning_for(self.kernel, start, settings)
        room = (settings.memory or DEFAULT_MEMORY) * MEGABYTE - self.kernel.table_bytes
        self.policy = policy_of(settings)
        self.pool = NodePool(room, self.tuning, min(len(start.seats), MAX_SEATS), self.policy)
        if evaluator and isinstance(self.kernel, OutsideKernel):
            self.workers: list[Worker] = [BatchWorker(self.pool, self.kernel, evaluator, batch)]
        else:
            threads = settings.threads if self.kernel.compiled else 1
            self.workers = [Worker(self.pool, self.kernel) for _ in range(threads)]
        self._report_cost = 0.0
        self.position = start
        self.moves: list[str] = []
        self.is_restricted = False
        self.line: best_line.Line | None = None
        self._halving: SequentialHalving | None = None
        self.move_to(start, ())

    def forget(self) -> None:
        self.pool.clear()
        self.kernel.forget()
        self.line = self._halving = None

    def move_to(self, position: Game, moves: Sequence[str]) -> None:
        """Makes this the root, keeping what still applies. `moves` are the match's, up to here."""
        self.started, self._paused, self._halving = time.perf_counter(), 0.0, None
        self.tuning = tuning_for(self.kernel, position, self.settings)
        self._keep_what_applies(position, moves)
        self.position, self.moves = position, list(moves)
        self.over = position.outcome() is not None
        self.simulations, self.reused, self._kept = 0, self.pool.root.visits, self.pool.size()

        players = position.players()
        self.pool.configure(self.tuning, len(players), len(self.workers))
        if self.pool.settings.proofs and self.reused:
            solver.prove(self.pool.tree, ROOT, [0.0] * len(players))
        self.seat = 0 if self.over or position.turn() == CHANCE else players.index(position.turn())
        for number, worker in enumerate(self.workers):
            worker.load(position, self.seat, (self.seed, len(moves), self.reused, number))

    def _keep_what_applies(self, position: Game, moves: Sequence[str]) -> None:
        played = moves[len(self.moves) :]
        has_tree = (
            self.tuning.reuse and self.pool.root.visits and (played or not self.is_restricted)
        )
        self.is_restricted = False
        goes_on = (
            (self.line or has_tree)
            and list(moves[: len(self.moves)]) == self.moves
            and reuse.leads_to(self.kernel, self.position, played, position)
        )
        self.line = self.line.after(played) if goes_on and self.line else None
        if goes_on and has_tree:
            reuse.keep_subtree(self.pool, self.kernel, played)
        else:
            self.pool.clear()

    def run(
        self,
        budget: Budget,
        stop: threading.Event | None = None,
        on_report: Callable[[Stats], None] | None = None,
        pause: Callable[[], None] | None = None,
    ) -> None:
        """Searches the root, for at least one simulation. Time counts from `move_to`.

        `pause` is called between slices, while no thread searches, and may block. That changes no
        visit, and is charged only to a match clock.
        """
        if self.over:
            return
        stop = stop or threading.Event()
        report_at = self.started + REPORT_SECONDS
        self._begin_halving(budget, stop)
        while True:
            deadline = self._deadline(budget)
            slice_end = time.perf_counter() + SLICE_SECONDS if pause else deadline
            self._run_round(budget, min(deadline, report_at, slice_end), stop)
            now = time.perf_counter()
            spent = self.simulations >= budget.sims or now >= deadline
            if spent or stop.is_set() or self._has_had_enough(budget):
                return
            if now >= report_at:
                report_at = now + REPORT_SECONDS
                if on_report:
                    on_report(self.stats())
            if pause:
                began = time.perf_counter()
                pause()
                self._paused += time.perf_counter() - began

    def _begin_halving(self, budget: Budget, stop: threading.Event) -> None:
        if self.tuning.gumbel:
            # No simulation, so this only lists the root's moves.
            run_together(self.workers[:1], lambda worker: worker.run(0), stop)
            dice = Random(f"{self.seed} {len(self.moves)}")
            self._halving = SequentialHalving(self.pool.tree, self.tuning, budget.sims, dice)

    def _run_round(self, budget: Budget, until: float, stop: threading.Event) -> None:
        sims, seconds = budget.sims, max(min(budget.seconds, budget.usual), 1e-9)
        if self._halving:
            self._halving.advance(self.simulations, self._spent() / seconds)
            sims = min(sims, self._halving.sims_due)
            until = min(until, self.started + self._paused + seconds * self._halving.time_due)
        this_round = Round(self.workers, sims - self.simulations, until, stop)
        self.simulations += this_round.run(lambda: self._has_had_enough(budget))
        if self.pool.full:
            self.pool.swap()

    def _spent(self) -> float:
        return time.perf_counter() - self.started - self._paused

    def _deadline(self, budget: Budget) -> float:
        seconds = min(budget.seconds + self._paused, budget.on_clock)
        # The last report is on the clock too, and will cost about what the one before did.
        return self.started + seconds - min(self._report_cost, 0.2 * budget.seconds)

    def _has_had_enough(self, budget: Budget) -> bool:
        """Whether a paced or thrifty search has little left to learn."""
        pool, root, spent = self.pool, self.pool.root, self._spent()
        if budget.has_had_enough(spent, consensus=1):
            most = max(pool.visits(pool.children(ROOT)), default=0)
            if budget.has_had_enough(spent, most / max(root.visits, 1)):
                return True
        if not budget.thrifty or (root.proof == UNPROVEN and root.child_count != 1):
            return False
        if root.child_count == 1 or root.plies <= 1:
            return True
        hunted = spent > self.tuning.hunt_share * min(budget.seconds, 1)
        quickest = root.plies <= solver.SHORT_WIN + 1
        return all(pool.visits(pool.children(ROOT))) and (quickest or hunted)

    def child_named(self, move: str) -> int:
        pool, name = self.pool, self.kernel.name
        return next(child for child in pool.children(ROOT) if name(pool.nodes[child].move) == move)

    def improved_policy(self) -> dict[str, float]:
        """A target for a policy net: Gumbel's π', or else each move's share of the visits."""
        pool, children = self.pool, self.pool.children(ROOT)
        shares = self._halving.improved_policy() if self._halving else pool.visits(children)
        moves, total = (self.kernel.name(pool.nodes[i].move) for i in children), math.fsum(shares)
        return {move: share / total for move, share in zip(moves, shares, strict=True)}

    def stats(self, move: str | None = None) -> Stats:
        """The search as it stands. Its first candidate is `move`, or else the one to play."""
        began = time.perf_counter()
        paths = [path for worker in self.workers for path in worker.paths]
        self.line = best_line.best_of(self.line, paths, self.kernel.name)
        stats = report.read(self.pool, self.kernel.name, *self._ranking(move))
        if move is None and (own := self._own_final_move(stats)):
            stats = report.read(self.pool, self.kernel.name, *self._ranking(own))
        stats.simulations, stats.reused = self.simulations, self.reused
        stats.nodes = min(self._kept + sum(path.new_nodes for path in paths), self.pool.allocated)
        stats.depth = max(path.deepest for path in paths)
        if not self.over:
            self.kernel.annotate(stats, self.position, [worker.board for worker in self.workers])
        self._report_cost = min(time.perf_counter() - began, MAX_REPORT_COST)
        stats.elapsed_ms = round(self._spent() * 1000, 3)
        return stats

    def _own_final_move(self, stats: Stats) -> str | None:
        choose = self.policy.functions.get("final_move")
        tried = [candidate for candidate in stats.candidates if candidate.visits]
        if not (choose and tried) or self.position.turn() == CHANCE:
            return None
        chosen = choose(list(tried))
        if (move := getattr(chosen, "move", chosen)) not in [each.move for each in tried]:
            raise PlayoutError("A policy's final_move must return one of its candidates.")
        return str(move)

    def _ranking(self, move: str | None) -> tuple[list[int], best_line.Line | None]:
        """The root's children, best first, and the certain line if that is what to play."""
        pool, children, seat = self.pool, self.pool.children(ROOT), self.pool.root.turn
        if not children:
            return [], None
        finalists = (
            [children[offset] for offset in self._halving.ranking()] if self._halving else []
        )
        best, line = final_move.favourite(pool, ROOT, finalists), self.line
        if line and not line.wins and best != NONE:
            estimate = solver.value_of(pool.tree, best, seat)
            line = line if scaled(line.score) >= scaled(estimate) else None
        leaders = [self.child_named(line.moves[0]) if line else best]
        if move is not None and self.child_named(move) != leaders[0]:
            leaders, line = [self.child_named(move), *leaders], None
        rest = sorted(children, key=lambda i: final_move.standing(pool, pool.root, i), reverse=True)
        return [child for child in dict.fromkeys([*leaders, *rest]) if child != NONE], line
