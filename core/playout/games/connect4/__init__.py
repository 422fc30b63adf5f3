"""Connect Four."""

from playout.games.connect4.rules import ConnectFour

__all__ = ["ConnectFour"]
