"""The standings of entrants who meet at tables, from their finished matches alone."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import permutations
from typing import NamedTuple

from playout.protocol.replies import Snapshot
from playout.protocol.standings import Standing
from playout.tournament.elo import fit_elos
from playout.tournament.pairing import Table
from playout.tournament.results import ABSENT, forfeiting_seat
from playout.tournament.scoreboard import Tally

BOARD_TAG = "Board"
ANNULLED = "annulled"
ATTEMPTS = 3
"""At a game that is called off each time. After that it counts for nobody."""


class Board(NamedTuple):
    """One game of one table."""

    table: int
    game: int

    @classmethod
    def of(cls, tags: dict[str, str] | None) -> "Board":
        return cls(*(int(part) - 1 for part in (tags or {})[BOARD_TAG].split(".")))

    def __str__(self) -> str:
        return f"{self.table + 1}.{self.game + 1}"


class Ledger:
    def __init__(self, seats: int, games: int) -> None:
        """Of each table."""
        self._seats, self._games = seats, games
        self._tallies: defaultdict[int, Tally] = defaultdict(lambda: Tally(""))
        self._points: defaultdict[int, float] = defaultdict(float)
        self._byes = Counter[int]()
        self._cross: defaultdict[tuple[int, int], float] = defaultdict(float)
        self._beaten: defaultdict[tuple[int, int], float] = defaultdict(float)
        self.tables: list[Table] = []
        self.undecided: dict[Board, int] = {}
        """Each with the count of its matches that were called off."""
        self.played = 0

    def add_table(self, table: Table) -> None:
        if len(table.entrants) < self._seats:
            self._byes.update(table.entrants)
        else:
            self.undecided |= {Board(len(self.tables), game): 0 for game in range(self._games)}
        self.tables.append(table)

    def seating(self, board: Board) -> tuple[int, ...]:
        return self.tables[board.table].seating(board.game)

    def add_result(self, match: Snapshot) -> None:
        board, outcome = Board.of(match.tags), match.outcome
        if outcome is None or board not in self.undecided:
            return
        self.undecided[board] += 1
        if outcome.scores or outcome.reason == ANNULLED or self.undecided[board] >= ATTEMPTS:
            del self.undecided[board]
            self.played += 1
        if outcome.scores:
            seated = dict(zip(match.seats, self.seating(board), strict=True))
            absent = [
                seat for seat in seated if outcome.reason == ABSENT and not outcome.scores[seat]
            ]
            at_fault = [seated[seat] for seat in absent or filter(None, [forfeiting_seat(match)])]
            scores = {entrant: outcome.scores[seat] for seat, entrant in seated.items()}
            self._count(scores, at_fault, outcome.reason)

    def ranking(self, names: Sequence[str], *, by_elo: bool) -> dict[int, Standing]:
        """Best first: by points, and then by Elo, which takes the opponents into account."""
        elos = fit_elos(len(names), self._beaten)
        bye = 0 if by_elo else self._games * (1 if self._seats == 2 else 1 / self._seats)
        rows = {n: self._standing(n, name, elos[n], bye) for n, name in enumerate(names)}
        order = sorted(rows, key=lambda n: (0 if by_elo else -(rows[n].points or 0), -rows[n].elo))
        return {entrant: rows[entrant] for entrant in order}

    def cross_table(self, order: Collection[int]) -> list[list[float | None]]:
        points = {pair: round(total, 3) for pair, total in self._cross.items()}
        return [[points.get((own, other)) for other in order] for own in order]

    def _count(self, scores: dict[int, float], at_fault: Collection[int], reason: str) -> None:
        for entrant, score in scores.items():
            best = max([s for other, s in scores.items() if other != entrant], default=0.5)
            stayed_away = reason == ABSENT and entrant in at_fault
            result = 0 if stayed_away else _compared(score, best)
            self._tallies[entrant].count(result, reason if entrant in at_fault else None)
            self._tallies[entrant].pairs[result] += 1
            self._points[entrant] += score
        for own, other in permutations(scores, 2):
            self._cross[own, other] += scores[own]
            self._beaten[own, other] += _compared(scores[own], scores[other])

    def _standing(self, entrant: int, name: str, elo: float, bye: float) -> Standing:
        points = round(self._points[entrant] + bye * self._byes[entrant], 3)
        return self._tallies[entrant].standing(name, elo, points=points)


def _compared(score: float, other: float) -> float:
    return 0.5 if score == other else float(score > other)
