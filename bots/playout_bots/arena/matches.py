"""A match between two bots, in pairs of games on one opening, with its Elo and its SPRT."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

from playout.errors import PlayoutError
from playout.game import Game
from playout.notebook.searches import paragraph, table
from playout.tournament.elo import Sprt, Verdict, elo_from, error_of
from playout.tournament.openings import opening_length, random_opening
from playout.tournament.schedule import Fixture
from playout_bots.arena.playing import (
    Player,
    in_order,
    name_of,
    play_game,
    require_player,
    start_of,
)


@dataclass
class MatchResult:
    """From the first bot's side."""

    first: str
    second: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    llr: float | None = None
    verdict: Verdict | None = None
    """Of the SPRT: `H1` if the higher Elo gain was accepted, and `H0` if the lower."""
    pairs: Counter[float] = field(default_factory=Counter, repr=False)
    """How many pairs had each mean score. One that repeats another move for move is left out."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / max(self.games, 1)

    @property
    def elo(self) -> float:
        return elo_from(fmean(list(self.pairs.elements()) or [0.5]), 2 * self.pairs.total())

    @property
    def error(self) -> float:
        """Half the width of the Elo's 95% interval."""
        return error_of(self.pairs)

    def __str__(self) -> str:
        counts = f"+{self.wins} ={self.draws} -{self.losses}"
        test = "" if self.llr is None else f", SPRT {self.verdict or 'undecided'}"
        elo = f"{self.score:.1%}, {self.elo:+.0f} ± {self.error:.0f} Elo"
        return f"{self.first} against {self.second}: {counts}, {elo}{test}"

    def _repr_html_(self) -> str:
        counts = {"Wins": self.wins, "Draws": self.draws, "Losses": self.losses}
        rows = ((pair, pair[1] / max(self.games, 1)) for pair in counts.items())
        return paragraph(str(self)) + table(("", "Games"), rows)


class Pairing:
    """The starts of a series of pairs. A lone seat's pair is the same game, played by each bot."""

    def __init__(self, start: Game, seed: int, pairs: int, *, vary: bool = True) -> None:
        self.start, self._seed, self._pairs = start, seed, pairs
        self.is_solo = len(start.players()) == 1
        self._varies = vary and not self.is_solo and opening_length(start, pairs) > 0

    def play(
        self, first: Player, second: Player, number: int, most: int, stop: threading.Event
    ) -> tuple[list[float], int]:
        """The first bot's points in up to `most` games, and a hash of their moves."""
        start, seats, played = self.start, self.start.players(), []
        opening = random_opening(start, self._seed, number, self._pairs) if self._varies else []
        leads = []
        for swapped in (False, True)[: 2 if self.is_solo else most]:
            seating = Fixture(0, 1, number, swapped).seating(seats)
            players = {seat: (first, second)[entrant] for seat, entrant in seating.items()}
            moves, outcome = play_game(
                start, players, opening, seed=(self._seed, number), stop=stop
            )
            own, other = ([outcome.rewards[s] for s in seats if seating[s] == n] for n in (0, 1))
            leads.append(fmean(own or [0]) - fmean(other or [0]))
            played.append(tuple(moves))
        leads = [sum(leads)] if self.is_solo else leads
        return [0.5 if lead == 0 else float(lead > 0) for lead in leads], hash(tuple(played))


def play_match(
    game: Game | type[Game] | str,
    first: Player,
    second: Player,
    *,
    games: int = 100,
    seed: int | None = None,
    sprt: tuple[float, float] | None = None,
    openings: bool = True,
    workers: int = 1,
    on_progress: Callable[[MatchResult], object] | None = None,
) -> MatchResult:
    """`game` may be a position to start from. With `sprt`, it ends as soon as that has decided."""
    start, result = start_of(game), MatchResult(name_of(first), name_of(second))
    if games < 1 or workers < 1 or (sprt and not sprt[0] < sprt[1]):
        raise PlayoutError("A match needs a game and a worker, and an SPRT the lower gain first.")
    for player in (first, second):
        require_player(player, start)
    test, seen = sprt and Sprt(*sprt), set[int]()
    firsts = range(0, games, 1 if len(start.players()) == 1 else 2)
    seed = secrets.randbits(32) if seed is None else seed
    pairing = Pairing(start, seed, len(firsts), vary=openings)
    jobs = (partial(pairing.play, first, second, n, games - at) for n, at in enumerate(firsts))
    with closing(in_order(jobs, workers)) as pairs:
        for points, digest in pairs:
            result.wins, result.draws = (
                result.wins + points.count(1),
                result.draws + points.count(0.5),
            )
            result.losses += points.count(0)
            result.pairs[fmean(points)] += digest not in seen
            seen.add(digest)
            if test:
                result.llr = test.llr(result.pairs)
                result.verdict = test.verdict(result.llr)
            if on_progress:
                on_progress(result)
            if result.verdict:
                break
    return result
