"""Tools for escape that no bot uses: an exact solver, a map generator, and weight fitting."""

from playout_bots.escape.generator import DIFFICULTIES, STYLES, generate
from playout_bots.escape.solver import solve

__all__ = ["DIFFICULTIES", "STYLES", "generate", "solve"]
