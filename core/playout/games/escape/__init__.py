"""A runner races to an exit on a grid while a pursuer hunts it."""

from playout.games.escape.files import read_map_file
from playout.games.escape.rules import Escape

__all__ = ["Escape", "read_map_file"]
