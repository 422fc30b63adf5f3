"""How each level of each game is held back. `benchmarks/levels.py` measures the result."""

from typing import NamedTuple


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


class Ladder(NamedTuple):
    handicaps: tuple[Handicap, ...]
    """Levels 1 to 7."""
    patience: int = 15
    """The moves for which a level may dawdle in a won game, before it begins to try harder."""


USUAL = Ladder(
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
"""For a game that is not listed below."""

LADDERS = {
    # Proofs decide this game, so the simulations set how near the end a level stops erring.
    ("ten", 2): Ladder(tuple(Handicap(sims, 1.0, 1.0) for sims in (1, 4, 9, 17, 32, 48, 83))),
    # One playout often finds a way out here, so the levels differ in how much they heed it.
    ("escape", 1): Ladder(
        (
            Handicap(2, 2.0, 1.0, lapse=1.0, floor=0.11),
            Handicap(24, 1.6, 0.25, proofs=False),
            Handicap(24, 1.1, 0.2, proofs=False),
            Handicap(24, 0.72, 0.2, proofs=False),
            Handicap(2, 1.0, 1.0, lapse=0.33, floor=0.4),
            Handicap(6, 1.0, 1.0, lapse=0.12, floor=0.4),
            Handicap(16, 1.0, 1.0, floor=0.3),
        ),
        patience=30,
    ),
    ("escape", 2): Ladder(
        (
            Handicap(2, 2.0, 1.0, lapse=1.0, floor=0.11),
            Handicap(8, 2.0, 0.6, lapse=0.1, floor=0.11),
            Handicap(16, 1.5, 0.4),
            Handicap(32, 1.0, 0.2),
            Handicap(80, 0.5, 0.1),
            Handicap(300, 0.3, 0.05),
            Handicap(1500, 0.2, 0.02),
        )
    ),
    ("chess", 2): Ladder(
        (
            Handicap(3, 1.1, 0.35, lapse=0.55, floor=0.07),
            Handicap(4, 0.8, 0.25, lapse=0.27, floor=0.1),
            Handicap(7, 0.7, 0.2, lapse=0.09, floor=0.1),
            Handicap(14, 0.6, 0.12, floor=0.1),
            Handicap(45, 0.45, 0.07),
            Handicap(200, 0.3, 0.04),
            Handicap(1500, 0.2, 0.02),
        )
    ),
}
"""By game, and by the number of seats in play."""
