"""The levels' ratings."""

from playout.hooks import Hooks
from playout.levels import Levels

HOOKS = Hooks(
    levels=Levels(
        ratings=(0, 330, 620, 930, 1200, 1440, 1920, 2550), scale="Ratings are Elo above level 1."
    ),
    gives_way=True,
)
