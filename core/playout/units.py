"""Scores as people read them: a win rate, or for a planning problem the game's own units."""

from collections.abc import Iterator, Sequence

from playout.game import Game
from playout.protocol.stats import MAX_TREE_NODES, PlanNode, Stats


def own_units(position: Game) -> tuple[float, float] | None:
    """The rewards that the scores 0 and 1 stand for, if people should see those instead."""
    worst, best = position.reward_bounds
    return (worst, best) if len(position.players()) == 1 and (worst, best) != (0, 1) else None


def reward_for(score: float, bounds: tuple[float, float]) -> float:
    worst, best = bounds
    return float(f"{worst + score * (best - worst):.12g}")


def with_units(stats: Stats, position: Game) -> Stats:
    stats.reward_bounds = own_units(position)
    return stats


def figure(number: float, digits: int = 4) -> str:
    """To so many significant digits, and whole numbers in full."""
    if abs(number) >= 10 ** (digits - 1):
        return f"{number:,.0f}"
    return f"{round(number, 9) + 0.0:.{digits}g}"


def value_text(stats: Stats, value: float, decimals: int = 0) -> str:
    """`value` is one of these statistics' scores."""
    if not stats.reward_bounds:
        return f"{value:.{decimals}%}"
    return figure(reward_for(value, stats.reward_bounds))


def value_name(stats: Stats) -> str:
    return "reward" if stats.reward_bounds else "win rate"


def has_branches(stats: Stats) -> bool:
    """Whether the plan says more than the best line does."""
    return any(node.chance is not None for node in stats.plan or ())


def plan_lines(stats: Stats, events: int = MAX_TREE_NODES) -> list[str]:
    """The plan as a decision tree, so many chance events deep. Moves in a row share a line."""
    nodes = stats.plan or []
    below: dict[int, list[int]] = {}
    for index, node in enumerate(nodes):
        if node.parent < index:
            below.setdefault(node.parent, []).append(index)

    def branches(parent: int, indent: str) -> Iterator[str]:
        for index in below.get(parent, []):
            run, is_last = [index], index == below[parent][-1]
            while len(later := below.get(run[-1], [])) == 1 and nodes[later[0]].chance is None:
                run += later
            fork, rail = ("└ ", "  ") if is_last else ("├ ", "│ ")
            if parent < 0 and nodes[index].chance is None:
                fork = rail = ""
            steps = _steps([nodes[each] for each in run])
            yield f"{indent}{fork}{steps} → {value_text(stats, nodes[index].value)}"
            if len(indent + rail) < 2 * events:
                yield from branches(run[-1], indent + rail)

    return list(branches(-1, ""))


def _steps(run: Sequence[PlanNode]) -> str:
    first, moves = run[0], ", ".join(node.move for node in run if node.chance is None)
    if first.chance is None:
        return moves
    return f"if {first.move} ({first.chance:.0%})" + (f": {moves}" if moves else "")
