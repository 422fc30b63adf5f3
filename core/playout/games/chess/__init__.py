"""Chess, refereed by python-chess."""

from playout.games.chess.rules import Chess, Placement

__all__ = ["Chess", "Placement"]
