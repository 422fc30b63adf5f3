"""The levels' ratings."""

from playout.hooks import Hooks
from playout.levels import Levels

HOOKS = Hooks(
    levels=Levels(
        ratings=(0, 160, 290, 430, 670, 1080, 1680, 2560), scale="Ratings are Elo above level 1."
    ),
    gives_way=True,
)
