"""The answer to a planning problem: what to do, what that earns, and how sure it is."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from playout.errors import PlayoutError
from playout.game import Game
from playout.notebook.searches import plan_html
from playout.protocol.stats import Stats
from playout.spec import Spec, SpecError
from playout.tournament.elo import Z_95
from playout.units import figure, with_units
from playout_bots.jit.native import Array
from playout_bots.planning.planner import Planner, wants_planner
from playout_bots.planning.report import Line
from playout_bots.players.search_bot import analyse
from playout_bots.search.budget import Budget

FRESH_RUNS, RUNS_AT_ONCE, MOST_SECONDS = 1000, 40, 20
"""Slow rules get fewer runs, and so a wider interval."""


@dataclass(frozen=True)
class Plan:
    moves: list[str]
    """To the end of the game, or to the first chance event."""
    reward: float
    """Expected, in the game's own units."""
    error: float
    """Half the width of the reward's 95% interval. It is 0 if the reward is certain."""
    exact: bool
    """Whether no plan is better, and the reward is its exact value."""
    stats: Stats = field(repr=False)
    """The search, with the plan as a decision tree."""
    move_for: Callable[[Game], str | None] = field(repr=False, compare=False)
    """The plan's move in a later position, or None where it leaves the move to `suggest`."""

    def verdict(self) -> str:
        if self.exact:
            return f"Expected reward {figure(self.reward)}, exact: no plan is better."
        if not self.error:
            return f"Reward {figure(self.reward)}, for certain. A better plan may exist."
        interval = f"{figure(self.reward)} ± {figure(self.error, 2)}"
        return f"Expected reward {interval} (95%, from fresh runs)."

    def _repr_html_(self) -> str:
        return plan_html(self.verdict(), self.stats)


def plan(
    position: Game,
    spec: str = "mcts",
    *,
    stop: threading.Event | None = None,
    on_report: Callable[[Stats], None] | None = None,
) -> Plan:
    """Plans a game with one seat, by a bot such as `mcts:sims=100000`."""
    parsed = Spec.parse(spec)
    settings = parsed.search_settings()
    if len(position.players()) > 1:
        raise PlayoutError(f"A plan is for one seat, and {position.id} has more; use analyse.")
    if parsed.kind != "mcts" or settings.asks_for_the_tree or settings.game_keys:
        raise SpecError("A plan is made by mcts, with the keys sims, movetime, c, memory and seed.")
    if outcome := position.outcome():
        return Plan([], float(*outcome.rewards.values()), 0, True, Stats(), lambda _: None)
    planner = Planner(position, settings)
    if not wants_planner(position, "mcts", settings):
        planner.line = _whole_line(position, analyse(position, spec, stop=stop).pv)
        planner.move_to(position, ())
    report = on_report and (lambda stats: on_report(with_units(stats, position)))
    planner.run(Budget.of(settings, planner.tuning, None, 0), stop, report)
    return _answer(planner, position, with_units(planner.stats(), position))


def _whole_line(start: Game, moves: list[str]) -> Line | None:
    """A game's own kernel may know far better than the planner does."""
    position = start
    for move in moves:
        if position.outcome() or position.turn() != start.players()[0]:
            return None
        if move not in position.legal():
            return None
        position = position.play(move)
    return (
        Line(float(*outcome.rewards.values()), moves) if (outcome := position.outcome()) else None
    )


def _fresh_rewards(planner: Planner) -> Array:
    deadline, rewards = time.monotonic() + MOST_SECONDS, planner.try_out(RUNS_AT_ONCE)
    while len(rewards) < FRESH_RUNS and time.monotonic() < deadline:
        rewards = np.append(rewards, planner.try_out(RUNS_AT_ONCE))
    return rewards


def _answer(planner: Planner, position: Game, stats: Stats) -> Plan:
    if line := planner.certain_line:
        if not (replayed := _whole_line(position, line.moves)):
            raise PlayoutError("The plan does not replay: key() merges positions that differ.")
        positions = accumulate(line.moves, type(position).play, initial=position)
        steps = dict(zip(map(str, positions), line.moves, strict=False))
        exact = bool(stats.exact)
        return Plan(line.moves, replayed.reward, 0, exact, stats, lambda it: steps.get(str(it)))
    moves = [] if planner.root["is_chance"] else stats.pv
    if planner.root["is_exact"]:
        reward = float(f"{planner.graph.state['banked'] + planner.root['value']:.12g}")
        return Plan(moves, reward, 0, True, stats, planner.move_for)
    # The search's own value is too high, since it has picked the moves whose samples were lucky.
    rewards, state = _fresh_rewards(planner), planner.graph.state
    spread = max(state["highest"], rewards.max()) - min(state["lowest"], rewards.min())
    unseen = 3 / len(rewards) * (spread or state["best"] - state["worst"])  # The rule of three.
    error = max(Z_95 * rewards.std(ddof=1) / math.sqrt(len(rewards)), unseen)
    return Plan(moves, float(rewards.mean()), float(error), False, stats, planner.move_for)
