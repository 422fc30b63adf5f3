"""The levels' ratings."""

from playout.hooks import Hooks
from playout.levels import Levels

HOOKS = Hooks(
    levels=Levels(
        ratings=(0, 190, 310, 410, 570, 720, 810, 830), scale="Ratings are Elo above level 1."
    ),
    gives_way=True,
)
