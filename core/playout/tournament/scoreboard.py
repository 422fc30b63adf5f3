"""The results so far. Adding one costs the same however long the run has been."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from playout.protocol.standings import SprtState, Standing
from playout.tournament.elo import Sprt, Verdict, error_of, fit_elos
from playout.tournament.results import GameResult
from playout.tournament.schedule import Fixture, Schedule

MOST_REPEATS_IN_A_ROW = 16
"""An SPRT gives up after this many repeated pairs, since it is learning nothing."""

Played = tuple[Fixture, GameResult]


@dataclass
class Tally:
    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: Counter[str] = field(default_factory=Counter)
    repeats: int = 0
    """Games that the Elo leaves out."""
    pairs: Counter[float] = field(default_factory=Counter)
    """The different pairs of games, by their mean score."""

    def count(self, points: float, forfeit: str | None) -> None:
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0
        if forfeit:
            self.forfeits[forfeit] += 1

    def standing(
        self, name: str, elo: float, *, points: float | None = None, repeats: int | None = None
    ) -> Standing:
        return Standing(
            name=name,
            wins=self.wins,
            draws=self.draws,
            losses=self.losses,
            points=points,
            elo=round(elo, 1) + 0.0,  # Never -0.0.
            error=round(error_of(self.pairs), 1),
            forfeits=dict(self.forfeits),
            repeats=repeats,
        )


class Scoreboard:
    """Wins, draws and losses count every game. Elo and the SPRT count a repeated pair once."""

    def __init__(self, names: Sequence[str], schedule: Schedule, sprt: Sprt | None = None) -> None:
        self.tallies = [Tally(name) for name in names]
        self.played = 0
        self.repeats = 0
        self.unplayed = 0
        """Games that were decided without a match."""
        self.games: list[Played] = []
        self.total = len(schedule)
        self.sprt = sprt
        self.llr = 0.0
        self._games_in_pair = schedule.games_in_pair
        self._upcoming = iter(schedule)
        self._next = next(self._upcoming, None)
        self._early: dict[Fixture, GameResult] = {}
        self._unpaired: defaultdict[Fixture, list[Played]] = defaultdict(list)
        self._seen: set[frozenset[tuple[Fixture, str]]] = set()
        """The pairs that have been counted, and each of their games alone."""
        self._repeats_in_a_row = 0
        self._points = Counter[tuple[int, int]]()
        """Half points of one entrant against another, in the pairs that have been counted."""

    @property
    def verdict(self) -> Verdict | None:
        return self.sprt.verdict(self.llr) if self.sprt else None

    @property
    def is_over(self) -> bool:
        stuck = self.sprt is not None and self._repeats_in_a_row >= MOST_REPEATS_IN_A_ROW
        return bool(self.verdict) or stuck or self.played >= self.total

    def add(self, fixture: Fixture, result: GameResult) -> None:
        if self.sprt is None:
            self._count(fixture, result)
            return
        # In the schedule's order, so that where the test stops does not depend on timing.
        self._early[fixture] = result
        while self._next in self._early and not self.is_over:
            assert self._next is not None
            self._count(self._next, self._early.pop(self._next))
            self._next = next(self._upcoming, None)

    def standings(self) -> list[Standing]:
        """In the plan's order."""
        points = self._points.copy()
        for games in self._unpaired.values():
            if not self._is_repeat(games):
                points.update(_half_points(games))
        elos = fit_elos(len(self.tallies), {key: half / 2 for key, half in points.items()})
        return [
            tally.standing(tally.name, elo, repeats=tally.repeats)
            for tally, elo in zip(self.tallies, elos, strict=True)
        ]

    def ranking(self) -> list[Standing]:
        """Best first."""
        return sorted(self.standings(), key=lambda row: (-row.elo, row.losses - row.wins))

    def sprt_state(self) -> SprtState | None:
        if (sprt := self.sprt) is None:
            return None
        return SprtState(
            elo0=sprt.elo0, elo1=sprt.elo1, llr=self.llr, bound=sprt.bound, verdict=self.verdict
        )

    def _count(self, fixture: Fixture, result: GameResult) -> None:
        self.played += 1
        self.unplayed += any(result.forfeits) and len(result.matches) * self._games_in_pair < 2
        self.games.append((fixture, result))
        points = (0.0, 0.0) if result.points is None else (result.points, 1 - result.points)
        self.tallies[fixture.first].count(points[0], result.forfeits[0])
        self.tallies[fixture.second].count(points[1], result.forfeits[1])
        key = fixture._replace(swapped=False)
        self._unpaired[key].append((fixture, result))
        if len(self._unpaired[key]) == self._games_in_pair:
            self._count_pair(key, self._unpaired.pop(key))

    def _count_pair(self, fixture: Fixture, games: list[Played]) -> None:
        first, second = self.tallies[fixture.first], self.tallies[fixture.second]
        points = [result.points for _, result in games if result.points is not None]
        if self._is_repeat(games):
            self._repeats_in_a_row += 1
            self.repeats += len(games)
            first.repeats += len(games)
            second.repeats += len(games)
        elif points:
            self._repeats_in_a_row = 0
            self._seen.update([_key(games), *(_key([game]) for game in games)])
            self._points.update(_half_points(games))
            first.pairs[fmean(points)] += 1
            second.pairs[1 - fmean(points)] += 1
            if self.sprt:
                self.llr = self.sprt.llr(first.pairs)

    def _is_repeat(self, games: list[Played]) -> bool:
        return all(result.digest for _, result in games) and _key(games) in self._seen


def _key(games: list[Played]) -> frozenset[tuple[Fixture, str]]:
    return frozenset((fixture._replace(round=0), result.digest) for fixture, result in games)


def _half_points(games: list[Played]) -> Counter[tuple[int, int]]:
    half_points = Counter[tuple[int, int]]()
    for fixture, result in games:
        if result.points is not None:
            half_points[fixture.first, fixture.second] += round(2 * result.points)
            half_points[fixture.second, fixture.first] += round(2 - 2 * result.points)
    return half_points
