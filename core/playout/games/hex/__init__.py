"""Hex."""

from playout.games.hex.rules import Hex

__all__ = ["Hex"]
