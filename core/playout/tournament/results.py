"""From finished matches to the results of a tournament's games."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple, get_args

from playout.game import Game
from playout.protocol.parts import Occupant
from playout.protocol.replies import Snapshot
from playout.protocol.requests import Fault
from playout.spec import canonical_spec
from playout.tournament.schedule import Fixture, Schedule

ROUND_TAG = "Round"
TIMEOUT = "timeout"
ABSENT = "absent"
"""The reason for forfeiting a game that could not begin."""
FORFEIT_REASONS = (*get_args(Fault), "abandoned", "inactivity", ABSENT)


class Performance(NamedTuple):
    """How one entrant did in one match."""

    score: float
    ticks: int = 0
    """Of two equal scores, the one with fewer wins."""
    forfeit: str | None = None
    digest: str = ""
    """The same for matches that repeat each other move for move."""
    match: str | None = None

    @classmethod
    def of(cls, match: Snapshot, seats: Collection[str], game: type[Game] | None) -> "Performance":
        """Without the `game`'s rules, ticks break no tie."""
        assert match.outcome is not None
        scores, ticks = match.outcome.scores, 0
        if game and len(match.seats) == 1:
            ticks = game.setup(match.position, match.options, seats).ticks()
        forfeit = match.outcome.reason if forfeiting_seat(match) in seats else None
        digest = hashlib.sha256(f"{match.start} {match.moves} {scores}".encode()).hexdigest()[:16]
        return cls(fmean(scores[seat] for seat in seats), ticks, forfeit, digest, match.match)


NO_SHOW = Performance(score=-1, forfeit=ABSENT)
WALKOVER = Performance(score=1)
"""That of an entrant whose opponent did not come."""


class GameResult(NamedTuple):
    points: float | None
    """The first entrant's: 1, 0.5 or 0. None if neither came, which both count as a loss."""
    digest: str = ""
    """Empty for a game that is never taken for a repeat."""
    forfeits: tuple[str | None, str | None] = (None, None)
    matches: tuple[str, ...] = ()

    @classmethod
    def between(cls, first: Performance, second: Performance) -> "GameResult":
        ours, theirs = (first.score, -first.ticks), (second.score, -second.ticks)
        points = 0.5 if ours == theirs else float(ours > theirs)
        return cls(
            points=None if first.score == second.score == NO_SHOW.score else points,
            digest=first.digest + second.digest,
            forfeits=(first.forfeit, second.forfeit),
            matches=tuple(dict.fromkeys(filter(None, (first.match, second.match)))),
        )


def forfeiting_seat(match: Snapshot) -> str | None:
    """The seat that lost a finished match by a fault, rather than by the rules of the game."""
    if not (match.outcome and match.outcome.scores and match.outcome.reason in FORFEIT_REASONS):
        return None
    if match.outcome.reason == TIMEOUT and not match.outcome.detail:
        # Running out of time may only draw, and a game may have a timeout in its own rules.
        return next((seat for seat, left in (match.clocks or {}).items() if not left), None)
    return min(match.outcome.scores, key=match.outcome.scores.__getitem__)


def result_of_match(fixture: Fixture, match: Snapshot) -> GameResult:
    """That of a game in which the two entrants met."""
    seating = fixture.seating(list(match.seats))
    first, second = (
        Performance.of(match, [seat for seat in seating if seating[seat] == entrant], None)
        for entrant in (fixture.first, fixture.second)
    )
    return GameResult.between(first, second)


def round_of(match: Snapshot) -> int:
    """From 0, while the tag counts from 1."""
    tag = (match.tags or {}).get(ROUND_TAG, "")
    return int(tag) - 1 if tag.isdecimal() else 0


def entrant_key(seated_as: str) -> str:
    """The same for all ways to seat one player in `create`."""
    return seated_as.casefold() if seated_as.startswith("@") else canonical_spec(seated_as)


class ResultCollector:
    """Finds the games that finished matches decide, with nothing to go by but those matches."""

    def __init__(self, entrants: Sequence[str], schedule: Schedule, game: type[Game] | None):
        """Each entrant is given as `create` seats it: an `@name`, or a house bot's spec."""
        self._entrants = list(map(entrant_key, entrants))
        self._pairings = schedule.pairings
        self._game = game
        self._solos: defaultdict[int, dict[int, Performance]] = defaultdict(dict)

    def add(
        self, match: Snapshot, decided: Container[Fixture] = ()
    ) -> list[tuple[Fixture, GameResult]]:
        """The games that this match completes, but for those that are `decided` already."""
        if not (match.outcome and match.outcome.scores):
            return []
        if len(match.seats) == 1:
            return [game for game in self._races(match) if game[0] not in decided]
        fixture = next((each for each in self._fixtures(match) if each not in decided), None)
        return [(fixture, result_of_match(fixture, match))] if fixture else []

    def solo(self, round_number: int, entrant: int) -> Performance | None:
        return self._solos.get(round_number, {}).get(entrant)

    def _holders(self, occupant: Occupant | None) -> list[int]:
        """More than one if several entrants are the same house bot."""
        if occupant is None:
            return []
        key = entrant_key(occupant.name if occupant.house else f"@{occupant.name}")
        return [index for index, entrant in enumerate(self._entrants) if entrant == key]

    def _fixtures(self, match: Snapshot) -> Iterator[Fixture]:
        holders = {seat: self._holders(occupant) for seat, occupant in match.seats.items()}
        present = {entrant for entrants in holders.values() for entrant in entrants}
        for first, second in filter(present.issuperset, self._pairings):
            for swapped in (False, True):
                fixture = Fixture(first, second, round_of(match), swapped)
                if all(who in holders[seat] for seat, who in fixture.seating([*holders]).items()):
                    yield fixture

    def _races(self, match: Snapshot) -> Iterator[tuple[Fixture, GameResult]]:
        [occupant], round_number = match.seats.values(), round_of(match)
        solos = self._solos[round_number]
        entrant = next((each for each in self._holders(occupant) if each not in solos), None)
        if entrant is None:
            return
        solos[entrant] = Performance.of(match, match.seats, self._game)
        for first, second in self._pairings:
            if entrant in (first, second) and first in solos and second in solos:
                result = GameResult.between(solos[first], solos[second])
                yield Fixture(first, second, round_number, False), result
