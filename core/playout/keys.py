"""Finds two positions that `Game.key` merges, although their futures differ."""

import math
from collections.abc import Hashable, Sequence
from itertools import accumulate
from numbers import Real

from playout.defaults import defines
from playout.game import CHANCE, Game

MOST_KEYS = 20_000
REPLAYS = 8
"""For each game, so many of its merges are followed to the end, and the rest for one move."""
BREADTH = 16
"""So many moves of each position are tried beside the one that was played."""


def clash(start: Game, moves: Sequence[str], known: dict[Hashable, Game]) -> str | None:
    """Looks along one game. `known` holds a position for each key that earlier games have met."""
    if not (defines(type(start), "key") or defines(type(start), "earned")):
        return None
    positions, replays = list(accumulate(moves, type(start).play, initial=start)), REPLAYS
    for ply, position in enumerate(positions[:-1]):
        if not (isinstance(earned := _earned(position), Real) and math.isfinite(earned)):
            return f"earned gives {earned!r}, which is no finite number, in {position}"
        for each in [position, *map(position.play, position.legal()[:BREADTH])]:
            if each.outcome() or str(other := _meet(each, known)) == str(each):
                continue
            is_replayed = each is position and (replays := replays - 1) >= 0
            line = moves[ply:] if is_replayed else each.legal()[:1]
            if difference := _difference(each, other, line):
                advice = "add what they differ in to key, or to earned if it is reward so far"
                return f"{each} and {other} have the key {_key(each)!r}, but {difference}; {advice}"
    return None


def _key(position: Game) -> Hashable:
    return position.key() if defines(type(position), "key") else str(position)


def _earned(position: Game) -> float:
    return position.earned() if defines(type(position), "earned") else 0


def _meet(position: Game, known: dict[Hashable, Game]) -> Game:
    key = _key(position)
    return known.setdefault(key, position) if len(known) < MOST_KEYS else known.get(key, position)


def _difference(one: Game, other: Game, line: Sequence[str]) -> str | None:
    banked = _earned(one), _earned(other)
    tolerance = 1e-9 * (one.reward_bounds[1] - one.reward_bounds[0])
    for ply in range(len(line) + 1):
        where = f"after {' '.join(line[:ply])}" if ply else "now"
        (choices, gains), (others, other_gains) = _future(one, banked[0]), _future(other, banked[1])
        if choices != others:
            return f"{where} one has {choices} and the other {others}"
        if any(
            abs(gain - rival) > tolerance for gain, rival in zip(gains, other_gains, strict=True)
        ):
            return f"{where} one has gained {gains[0]:g} and the other {other_gains[0]:g}"
        if ply < len(line):
            one, other = one.play(line[ply]), other.play(line[ply])
    return None


def _future(position: Game, banked: float) -> tuple[str, list[float]]:
    """What can happen next, and once the game is over what each seat has gained."""
    if outcome := position.outcome():
        return "ended", [outcome.rewards[seat] - banked for seat in position.players()]
    moves = list(position.legal())
    if position.turn() == CHANCE:
        moves = [
            f"{move} ({odds:.9g})" for move, odds in zip(moves, position.chances(), strict=True)
        ]
    return f"{position.turn()} to choose from {', '.join(sorted(moves))}", []
