"""The planner against optima that are computed exactly here, by dynamic programming.

    python benchmarks/planning.py [PART...]

Everything is seeded and counted in simulations. Exits with 1 if a target is missed.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from races.race import Result, counted

from playout import CHANCE, Game, load_game
from playout_bots import analyse, plan

EXAMPLES = Path(__file__).parents[1] / "examples/games"
Policy = Callable[[Any], str | None]


def example(file: str, name: str) -> Any:
    return load_game(f"{EXAMPLES / file}.py:{name}")


def value_of(start: Game, policy: Policy | None = None) -> float:
    """The optimum, or a policy's exact value. Where that has no move, the game's rule decides."""
    futures: dict[object, float] = {}

    def value(position: Game) -> float:
        if outcome := position.outcome():
            return float(*outcome.rewards.values())
        if (key := position.key()) not in futures:
            moves = position.legal()
            if position.turn() == CHANCE:
                total = np.dot(position.chances(), [value(position.play(it)) for it in moves])
            elif policy:
                total = value(position.play(policy(position) or position.suggest(Random(0))))
            else:
                total = max(value(position.play(move)) for move in moves)
            futures[key] = total - position.earned()
        return position.earned() + futures[key]

    return value(start)


def small_stock() -> Iterator[Result]:
    for weeks, stock in [(0, 0), (0, 7), (1, 3)]:
        start = example("stock", "Stock").setup(f"week={weeks} stock={stock}")
        best = value_of(start)
        earned = value_of(start, lambda now: analyse(now, "mcts:sims=2000,seed=1").pv[0])
        title, made = f"Stock from {start}", plan(start, "mcts:sims=100000,seed=1")
        figures = (
            f"{earned:.3f} of {best:.3f}; its rule earns {value_of(start, lambda _: None):.3f}"
        )
        yield Result(f"{title}: the policy of mcts:sims=2000", figures, earned / best, least=0.97)
        miss = abs(made.reward - best) if made.exact else np.inf
        figures = f"{made.verdict()} {made.stats.simulations:,} simulations"
        yield Result(f"{title}: plan at 100,000", figures, miss, most=1e-6)


class StockTables:
    """A stock game as arrays, since the plain rules would take minutes over 10,000 states."""

    def __init__(self, game: Any) -> None:
        self.game, self.rules = game, sys.modules[game.__module__]
        self.levels = np.arange(self.rules.LOTS * game.LOT + 1)

    def value(self, policy: Callable[[int, int], int] | None = None) -> float:
        """`policy` gives the lots to order in a week with some stock. By default, the best."""
        rules, lot, future = self.rules, self.game.LOT, np.zeros(len(self.levels))
        for week in reversed(range(self.game.WEEKS)):
            odds = np.array(self.game.setup(f"week={week} ordered=1").chances())
            sold = np.minimum(np.arange(len(odds)), self.levels[:, None])
            left = self.levels[:, None] - sold
            stocked = (rules.PRICE * sold - rules.HOLDING * left + future[left]) @ odds
            future = np.zeros(len(self.levels))
            for stock in self.levels.tolist():
                fitting = range((len(self.levels) - 1 - stock) // lot + 1)
                future[stock] = max(
                    stocked[stock + lots * lot]
                    - (rules.COST * lots + rules.DELIVERY) * lot * (lots > 0)
                    for lots in ([policy(week, stock)] if policy else fitting)
                )
        return float(future[0])

    def best_rule(self) -> float:
        """Of all rules that refill to a level once the stock is below another."""
        lot, lots = self.game.LOT, self.rules.LOTS

        def refill(below: int, target: int) -> Callable[[int, int], int]:
            return lambda _, stock: max(target - stock, 0) // lot if stock < below else 0

        levels = range(0, lots * lot + 1, max(lot // 2, 1))
        return max(self.value(refill(*pair)) for pair in combinations_with_replacement(levels, 2))


def large_stock() -> Iterator[Result]:
    game = example("stock", "BigStock")
    tables = StockTables(game)
    rule, best = tables.best_rule(), tables.value()
    for sims in (2000, 100_000):
        made = plan(game.setup(), f"mcts:sims={sims},seed=1")

        def lots(week: int, stock: int, policy: Policy = made.move_for) -> int:
            position = game.setup(f"week={week} stock={stock}")
            return int(game.moves.index(policy(position) or position.suggest(Random(0))))

        earned, seconds = tables.value(lots), made.stats.elapsed_ms / 1000
        figures = (
            f"{earned:,.0f} in {seconds:.1f} s; the best rule {rule:,.0f}, the optimum {best:,.0f}"
        )
        title = f"BigStock, 10,050 states: the plan at {sims:,} simulations, over the best rule"
        yield Result(title, f"{figures}\n{made.verdict()}", earned / rule, least=1)


def shortest_round(xs: list[int], ys: list[int]) -> float:
    """Held and Karp's."""
    distances, stops = (
        np.rint(np.hypot(*(np.subtract.outer(it, it) for it in (xs, ys)))),
        len(xs) - 1,
    )
    best = np.full((1 << stops, stops), np.inf)
    best[1 << np.arange(stops), np.arange(stops)] = distances[0, 1:]
    for served in range(1, 1 << stops):
        onward = (best[served, :, None] + distances[1:, 1:]).min(axis=0)
        for stop in (stop for stop in range(stops) if not served >> stop & 1):
            best[served | 1 << stop, stop] = onward[stop]
    return float((best[-1] + distances[1:, 0]).min())


def rounds() -> Iterator[Result]:
    no_hooks = {"key": vars(Game)["key"], "earned": vars(Game)["earned"]}
    game: Any = type("Bare", (example("delivery", "Delivery"),), no_hooks)
    gaps = []
    for seed in counted("rounds", 20):
        dice = Random(seed)
        xs, ys = ([dice.randint(0, 100) for _ in range(game.PLACES)] for _ in "xy")
        start = game.setup(f"x={','.join(map(str, xs))} y={','.join(map(str, ys))}")
        made = plan(start, f"mcts:sims=20000,seed={seed}")
        gaps.append(100 * (-made.reward / shortest_round(xs, ys) - 1))
    figures = (
        f"{fmean(gaps):.2f}% on average, {max(gaps):.1f}% at most; {gaps.count(0)} of 20 shortest"
    )
    yield Result("13-stop rounds, no hooks: over the shortest", figures, fmean(gaps), most=8)


def intervals() -> Iterator[Result]:
    start, held, errors = example("stock", "Stock").setup(), 0, []
    for seed in counted("plans", 200):
        made = plan(start, f"mcts:sims=20,seed={seed}")
        assert not made.exact
        held += abs(made.reward - value_of(start, made.move_for)) <= made.error
        errors.append(made.error)
    figures = f"{held} of 200, with a mean error of ±{fmean(errors):.2f}"
    yield Result(
        "Stock at 20 simulations: intervals that hold the plan's value", figures, held / 2, least=90
    )


PARTS = {
    "small-stock": small_stock,
    "large-stock": large_stock,
    "rounds": rounds,
    "intervals": intervals,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    names, missed = parser.parse_args().parts, False
    if unknown := set(names) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    for name in names or PARTS:
        for result in PARTS[name]():
            print(result, end="\n\n", flush=True)
            missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
