"""Rules written once: a class of integer fields and plain loops, from which all else follows."""

from playout.once.fields import Choice, Int, Ints
from playout.once.grid import Grid
from playout.once.rules import Rules

__all__ = ["Choice", "Grid", "Int", "Ints", "Rules"]
