"""Who shares a table with whom. Entrants are known by their numbers."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

EFFORT = 20_000
"""The tables that are tried, before entrants may meet once more than they have."""
LADDER_MEMORY = 3
"""For so many rounds, a ladder keeps apart those who have met."""

NOBODY = -1

Meetings = Counter[frozenset[int]]


class Table(NamedTuple):
    """With fewer entrants than the game has seats, it is a bye."""

    round: int
    entrants: tuple[int, ...]

    def seating(self, game: int) -> tuple[int, ...]:
        """In the order of the seats. All move on by one for each game."""
        turn = game % len(self.entrants)
        return self.entrants[turn:] + self.entrants[:turn]


def round_robin(entrants: Sequence[int], seats: int, cycles: int) -> list[Table]:
    """Each choice of entrants shares a table once in each cycle."""
    rounds = list(_circle(entrants)) if seats == 2 else [list(combinations(entrants, seats))]
    return [
        Table(cycle * len(rounds) + number, Table(0, table).seating(cycle))
        for cycle in range(cycles)
        for number, tables in enumerate(rounds)
        for table in tables
    ]


def swiss_rounds(entrants: int) -> int:
    return max(min(math.ceil(math.log2(max(entrants, 1))) + 1, entrants - 1), 1)


def swiss_round(ranking: Sequence[int], seats: int, earlier: Sequence[Table]) -> list[Table]:
    """Neighbours in the ranking meet, unless they have. The last without a bye get one."""
    number = earlier[-1].round + 1 if earlier else 0
    byes = _count(table.entrants for table in earlier if len(table.entrants) < seats)
    by_claim = sorted(ranking, key=lambda each: (byes[each], -ranking.index(each)))
    resting = by_claim[: len(ranking) % seats]
    played = [table.entrants for table in earlier if len(table.entrants) == seats]
    met = Meetings(frozenset(pair) for table in played for pair in combinations(table, 2))
    led = _count(table[:1] for table in played)
    tables = _fewest_repeats([each for each in ranking if each not in resting], seats, met)
    seated = [tuple(sorted(table, key=led.__getitem__)) for table in tables]
    return [Table(number, table) for table in (*seated, *[tuple(resting)] * bool(resting))]


def ladder_round(ranking: Sequence[int], seats: int, earlier: Sequence[Table]) -> list[Table]:
    """A Swiss that forgets. So strong entrants meet each other most, and not only each other."""
    last, entrants = earlier[-1].round if earlier else 0, len(ranking)
    memory = max(min(LADDER_MEMORY, entrants - 2), 1)
    recent = [
        table
        for table in earlier[-entrants * entrants - LADDER_MEMORY :]
        if last - table.round < (memory if len(table.entrants) == seats else entrants - 1)
    ]
    return swiss_round(ranking, seats, recent)


def _circle(entrants: Sequence[int]) -> Iterator[list[tuple[int, ...]]]:
    """Rounds in which nobody plays twice, and all have the first seat about as often."""
    fixed, *ring = [*[NOBODY] * (len(entrants) % 2), *entrants]
    for number in range(len(ring)):
        pairs = [(fixed, ring[0]) if number % 2 else (ring[0], fixed)]
        pairs += [(ring[n], ring[-n]) for n in range(1, len(ring) // 2 + 1)]
        yield [pair for pair in pairs if NOBODY not in pair]
        ring.append(ring.pop(0))


def _count(tables: Iterable[tuple[int, ...]]) -> Counter[int]:
    return Counter(entrant for table in tables for entrant in table)


def _fewest_repeats(ranking: list[int], seats: int, met: Meetings) -> list[tuple[int, ...]]:
    def seat(waiting: list[int], most: int, effort: Iterator[int]) -> list[tuple[int, ...]] | None:
        if not waiting:
            return []
        for others, _ in zip(combinations(waiting[1:], seats - 1), effort, strict=False):
            table = (waiting[0], *others)
            if all(met[frozenset(pair)] <= most for pair in combinations(table, 2)):
                rest = seat([each for each in waiting if each not in table], most, effort)
                if rest is not None:
                    return [table, *rest]
        return None

    tries = (seat(ranking, most, iter(range(EFFORT))) for most in count())
    return next(tables for tables in tries if tables is not None)
