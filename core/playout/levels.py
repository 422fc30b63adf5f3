"""The levels of `mcts` as people choose among them: their names, and their measured ratings."""

from functools import cache

from playout.protocol.parts import Level
from playout.spec import TOP_LEVEL

NAMES = ("Beginner", "Novice", "Casual", "Steady", "Skilled", "Expert", "Master", "Champion")
USUAL_LEVEL = 2
"""What a person meets who asks for no other."""

RATINGS: dict[str, tuple[int, ...]] = {
    "ten": (0, 90, 200, 310, 400, 500, 590, 680),
    "chess": (570, 890, 1120, 1500, 1810, 2200, 2550, 2730),
    "escape": (0, 150, 300, 500, 640, 750, 900, 1030),
}
"""As `benchmarks/levels.py` prints them. A row that begins with 0 is relative to level 1."""

SCALES = {
    "ten": "Ratings are Elo above level 1.",
    "escape": "Ratings are a lone runner's Elo above level 1.",
    "chess": "Ratings are Elo, measured against Stockfish.",
}


def level_spec(level: int) -> str:
    return f"mcts:level={level}"


def levels_note(game: str) -> str:
    """What to tell someone who is choosing a level."""
    span = f"Level 1 suits a child, and level {TOP_LEVEL} is full strength."
    return f"{span} {SCALES[game]}" if game in RATINGS else span


@cache
def levels_of(game: str) -> tuple[Level, ...]:
    """Weakest first. In a game that was not measured they have no ratings."""
    ratings = RATINGS.get(game) or (None,) * TOP_LEVEL
    return tuple(
        Level(
            level=level,
            name=name,
            spec=level_spec(level),
            rating=rating,
            relative=ratings[0] == 0,
            usual=level == USUAL_LEVEL,
        )
        for level, (name, rating) in enumerate(zip(NAMES, ratings, strict=True), start=1)
    )
