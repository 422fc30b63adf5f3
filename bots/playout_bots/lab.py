"""The lab's trace: the `classic` search itself, run one phase at a time and written down."""

import threading
import time
from functools import lru_cache, partial

from pydantic import BaseModel

from playout.errors import quoted
from playout.game import CHANCE, Game
from playout.games import find_game
from playout.hooks import hooks_of, load_hook
from playout.policies import policy_names
from playout.protocol.lab import (
    MAX_TRACE_SIMULATIONS,
    Choice,
    LabNode,
    Option,
    Ply,
    Simulation,
    Trace,
    Traced,
)
from playout.protocol.parts import Result, Setup
from playout.spec import SearchSettings, SpecError
from playout_bots.kernels import find_kernel, rules
from playout_bots.kernels.trial import MAX_TRAIL
from playout_bots.search.phases import ALL_PHASES, BACKPROPAGATE, EXPAND, SELECT, SIMULATE
from playout_bots.search.policies.door import policy_score
from playout_bots.search.policies.puct import puct_bonus, puct_scale
from playout_bots.search.policies.step import Child, Step, child_at, step_at
from playout_bots.search.search import Search
from playout_bots.search.tree import ROOT, VALUE_SCALE, Node, mean_value

MAX_BYTES = 980_000
MAX_CPU_SECONDS = 8
HUGE = 1e9
"""Stands for an infinite score, which JSON has not."""
COUNT_BYTES = 12
"""Room for what a node's visits and wins grow to."""


def lab_policies() -> list[str]:
    """Gumbel's root depends on a budget, which the lab has not."""
    return [name for name in policy_names() if name != "gumbel"]


def trace(
    request: Trace, game: type[Game] | None = None, *, stop: threading.Event | None = None
) -> Traced:
    """Runs the request's search. It stops early, with a note, rather than grow large or slow.

    `game` gives the rules of a game that is not installed. Setting `stop` cuts the trace short.
    """
    if request.policy not in (None, *lab_policies()):
        known = ", ".join(lab_policies())
        raise SpecError(f"There is no policy {quoted(request.policy)} here; choose from {known}.")
    setup = request.model_dump_json(include=set(Setup.model_fields))
    position, root = _start(game or find_game(request.game), setup)
    reached = None
    if request.line:
        before = root.position.after(*request.line[:-1])
        before.after(request.line[-1])
        reached, _ = _ply(before, before.read_move(request.line[-1]))
    tracer = Tracer(position, root, request, stop or threading.Event())
    tracer.size += len(reached.model_dump_json().encode()) if reached else 0
    answer = partial(
        Traced,
        id=request.id,
        reward_bounds=position.reward_bounds,
        policies=lab_policies(),
        usual_c=tracer.search.tuning.c,
    )
    if position.outcome():
        return answer(nodes=tracer.nodes(), simulations=[], note="The game is over.")
    while tracer.done < request.skip and not tracer.limit():
        tracer.skip()
    nodes = tracer.nodes()
    simulations: list[Simulation] = []
    while len(simulations) < request.detail and not tracer.limit():
        simulation = tracer.detail()
        if tracer.size <= MAX_BYTES:
            simulations.append(simulation)
    note = None
    if (told := min(tracer.done, request.skip) + len(simulations)) < request.skip + request.detail:
        note = f"The trace stops after {told:,} simulations, since more would {tracer.limit()}."
    return answer(nodes=nodes, simulations=simulations, reached=reached, note=note)


class RuledPosition:
    """A position with what the rules say of it, worked out once."""

    def __init__(self, position: Game, notation: str | None = None) -> None:
        self.position, self.notation = position, notation
        over = position.outcome() is not None
        self.turn = None if over else position.turn()
        moves = () if over else position.legal()
        self.options = len(moves)
        chances = position.chances() if self.turn == CHANCE else ()
        self.probabilities = dict(zip(moves, chances, strict=False))


# A client asks for the same tree again at each step, and the referee is slower than the search.
@lru_cache(maxsize=8)
def _start(game: type[Game], setup_json: str) -> tuple[Game, RuledPosition]:
    setup = Setup.model_validate_json(setup_json)
    position = game.setup(setup.position, setup.options, setup.seats).after(*setup.moves)
    return position, RuledPosition(find_kernel(game, "classic", SearchSettings()).model(position))


@lru_cache(maxsize=2 * MAX_TRACE_SIMULATIONS)
def _step(ruled: RuledPosition, move: str) -> RuledPosition:
    return RuledPosition(ruled.position.play(move), ruled.position.notation(move))


def _ply(before: Game, move: str) -> tuple[Ply, Game]:
    after, notation = before.play(move), before.notation(move)
    text, view = str(after), after.view()
    return Ply(seat=before.turn(), move=move, notation=notation, position=text, view=view), after


class Tracer:
    """A search, and for each of its nodes the position and a number, in order of creation."""

    def __init__(
        self, position: Game, root: RuledPosition, request: Trace, stop: threading.Event
    ) -> None:
        self.stop = stop
        self.search = Search(
            position, "classic", SearchSettings(seed=request.seed, policy=request.policy)
        )
        self.pool, self.worker = self.search.pool, self.search.workers[0]
        self.schedule = {stretch.first: stretch.c for stretch in request.schedule}
        self.deadline = time.thread_time() + MAX_CPU_SECONDS
        self.done = self.size = 0
        self.node_label = hooks_of(type(position)).node_label
        self.numbers = {ROOT: 0}
        self.positions: list[RuledPosition] = []
        self.described: list[LabNode] = []
        self._describe(root, None, None)

    def limit(self) -> str | None:
        """Why the trace can't go on, if it can't."""
        if self.size > MAX_BYTES or self.pool.full:
            return "not fit in one answer"
        if self.stop.is_set():
            return "not be read"
        return "take too long" if time.thread_time() > self.deadline else None

    def nodes(self) -> list[LabNode]:
        for index, described in zip(self.numbers, self.described, strict=True):
            node = self.pool.nodes[index]
            described.visits, described.wins = node.visits, round(node.value_sum / VALUE_SCALE, 6)
        return list(self.described)

    def skip(self) -> None:
        self._begin()
        self.worker.run(1, ALL_PHASES)
        self._new_node()

    def detail(self) -> Simulation:
        self._begin()
        path = self.worker.path
        self.worker.run(1, SELECT)
        selection = [self._choice(depth) for depth in range(path.depth)]
        self.worker.run(1, EXPAND)
        expansion = self._new_node()
        self.worker.run(1, SIMULATE)
        start = self.positions[self.numbers[path.nodes[path.depth]]].position
        playout, result = self._playout(start)
        nodes = [self.pool.nodes[index] for index in path.nodes[: path.depth + 1]]
        before, policy = [node.value_sum for node in nodes], self.search.policy
        self.worker.run(1, BACKPROPAGATE)
        gains = [(it.value_sum - was) / VALUE_SCALE for it, was in zip(nodes, before, strict=True)]
        simulation = Simulation(
            c=self.pool.settings.c,
            selection=selection,
            expansion=expansion,
            position=str(start),
            view=start.view(),
            playout=playout,
            result=result,
            gains=gains if policy.backs_up else None,
            favourite=self.search.stats().pv[0] if "final_move" in policy.functions else None,
        )
        self._count(simulation)
        return simulation

    def _begin(self) -> None:
        self.pool.settings.c = self.schedule.get(self.done, self.pool.settings.c)
        self.done += 1

    def _count(self, part: BaseModel) -> None:
        self.size += len(part.model_dump_json().encode()) + COUNT_BYTES

    def _choice(self, depth: int) -> Choice:
        """What selection saw, which is without the visit that it has since counted."""
        worker, options = self.worker, []
        parent, taken = worker.path.nodes[depth : depth + 2]
        step = step_at(self.pool.tree, worker.path, worker.trial, depth)
        for index, node in self.pool.tried(parent) if step.seat != rules.CHANCE else ():
            seen = Node(visits=node.visits - (index == taken), value_sum=node.value_sum)
            child = child_at(step, index)._replace(visits=seen.visits, mean=mean_value(seen))
            bonus = min(max(self._score(step, child) - child.mean, -HUGE), HUGE)
            number = self.numbers[index]
            options.append(Option(node=number, exploitation=child.mean, exploration=bonus))
        return Choice(node=self.numbers[taken], options=options)

    def _score(self, step: Step, child: Child) -> float:
        policy = self.search.policy
        if "select" in policy.functions:
            return child.mean
        if self.pool.settings.puct and not policy.selects:
            scale = puct_scale(step.tree, max(step.visits, 1), step.total / max(step.visits, 1))
            return child.mean + puct_bonus(Node(visits=child.visits, prior=child.prior), scale)
        return float(policy_score(policy.token, step, child))

    def _new_node(self) -> LabNode | None:
        path = self.worker.path
        index = path.nodes[path.depth]
        if index in self.numbers:
            return None
        parent = self.numbers[path.nodes[path.depth - 1]]
        self.numbers[index] = len(self.numbers)
        move = self.search.kernel.name(self.pool.nodes[index].move)
        return self._describe(_step(self.positions[parent], move), parent, move)

    def _describe(self, ruled: RuledPosition, parent: int | None, move: str | None) -> LabNode:
        seat, owner, probability = None, ruled.position.players()[self.search.seat], None
        if parent is not None and move is not None:
            seat, probability = (
                self.positions[parent].turn,
                self.positions[parent].probabilities.get(move),
            )
            owner = seat if seat and seat != CHANCE else self.described[parent].owner
        label = load_hook(self.node_label)(ruled.position) if self.node_label else ruled.notation
        described = LabNode(
            parent=parent,
            move=move,
            notation=ruled.notation,
            seat=seat,
            owner=owner,
            turn=ruled.turn,
            label=label or "",
            probability=probability,
            options=ruled.options,
            visits=0,
            wins=0,
        )
        self.positions.append(ruled)
        self.described.append(described)
        self._count(described)
        return described

    def _playout(self, position: Game) -> tuple[list[Ply], Result]:
        trial, plies = self.worker.trial, []
        for number in trial.trail[: min(trial.length, MAX_TRAIL - 1)]:
            ply, position = _ply(position, self.search.kernel.name(number))
            plies.append(ply)
        outcome = position.outcome()
        scores = dict(zip(position.players(), trial.scores, strict=False))
        return plies, Result(scores=scores, reason=outcome.reason if outcome else "depth limit")
