"""The levels of `mcts`: their names, and how a game holds each one back and rates it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from playout.protocol.parts import Level

NAMES = ("Beginner", "Novice", "Casual", "Steady", "Skilled", "Expert", "Master", "Champion")
TOP_LEVEL = len(NAMES)
"""Full strength."""
USUAL_LEVEL = 2
"""What a person meets who asks for no other."""


class Handicap(NamedTuple):
    sims: int
    """For each move, on a fresh tree."""
    temperature: float
    """0 plays the search's best move, 1 follows its attention, and more evens the odds."""
    margin: float
    """The most expected score that it gives away knowingly. An unvisited move is not known."""
    lapse: float = 0
    """The share of its moves that it plays by the priors alone, blind to what the search found."""
    floor: float = 0.05
    """A move with less than this share of the favourite's attention is never played."""
    proofs: bool = True
    """Whether it may use certain results. A runner without them strays from a known way out."""


NEARLY_FULL = Handicap(50_000, 0.05, 0.005)


class Ladder(NamedTuple):
    handicaps: tuple[Handicap, ...]
    """Levels 1 to 7."""
    patience: int = 15
    """The moves for which a level may dawdle in a won game, before it begins to try harder."""

    def handicap(self, level: float) -> Handicap:
        """A fraction of a level goes that far towards the next, its simulations in ratio."""
        whole, part = divmod(level, 1)
        lower, upper = (*self.handicaps, NEARLY_FULL)[int(whole) - 1 :][:2]
        blended = {
            name: (1 - part) * getattr(lower, name) + part * getattr(upper, name)
            for name in ("temperature", "margin", "lapse", "floor")
        }
        sims = round(lower.sims * (upper.sims / lower.sims) ** part)
        return Handicap(sims, **blended, proofs=lower.proofs)


USUAL_LADDER = Ladder(
    (
        Handicap(8, 2.0, 0.6),
        Handicap(16, 1.5, 0.4),
        Handicap(32, 1.0, 0.3),
        Handicap(64, 0.7, 0.2),
        Handicap(150, 0.5, 0.1),
        Handicap(400, 0.3, 0.05),
        Handicap(1200, 0.2, 0.02),
    )
)


NET_LADDER = Ladder(
    (
        Handicap(1, 10.0, 1.0, floor=0),
        Handicap(1, 3.5, 1.0, floor=0),
        Handicap(2, 2.4, 1.0, floor=0),
        Handicap(3, 1.7, 0.7, floor=0),
        Handicap(8, 1.2, 0.5, floor=0.003),
        Handicap(40, 0.8, 0.2, floor=0.02),
        Handicap(400, 0.4, 0.05),
    )
)
"""A learnt policy plays well with no search at all, so its low levels must stray from that too."""


@dataclass(frozen=True, kw_only=True)
class Levels:
    ladders: Mapping[int, Ladder] = field(default_factory=dict)
    """By the number of seats in play."""
    ratings: tuple[int, ...] = ()
    """As `benchmarks/levels.py` prints them. If the first is 0, they are relative to level 1."""
    scale: str = ""
    """A sentence that says what the ratings mean."""

    def ladder(self, seats: int, *, has_nets: bool = False) -> Ladder:
        return self.ladders.get(seats, NET_LADDER if has_nets else USUAL_LADDER)

    def level_for(self, rating: float) -> float:
        """From 1 to `TOP_LEVEL`, with a fraction between two levels' ratings."""
        steps = pairwise(self.ratings)
        return 1 + sum(min(max((rating - low) / (high - low), 0), 1) for low, high in steps)

    def note(self) -> str:
        """What to tell someone who is choosing a level."""
        return (
            f"Level 1 suits a child, and level {TOP_LEVEL} is full strength. {self.scale}".strip()
        )

    def choices(self) -> list[Level]:
        """Weakest first. In a game that was not measured they have no ratings."""
        ratings = self.ratings or (None,) * TOP_LEVEL
        return [
            Level(
                level=level,
                name=name,
                spec=level_spec(level),
                rating=rating,
                relative=ratings[0] == 0,
                usual=level == USUAL_LEVEL,
            )
            for level, (name, rating) in enumerate(zip(NAMES, ratings, strict=True), start=1)
        ]


def level_spec(level: int) -> str:
    return f"mcts:level={level}"
