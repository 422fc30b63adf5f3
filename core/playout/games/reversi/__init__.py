"""Reversi."""

from playout.games.reversi.rules import Reversi

__all__ = ["Reversi"]
