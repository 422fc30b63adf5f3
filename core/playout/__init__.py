"""Game rules, the protocol, and the connection that bots and clients share."""

from playout.errors import IllegalMoveError, MalformedMoveError, PlayoutError, PositionError
from playout.game import CHANCE, Game, Outcome
from playout.games import find_game

__all__ = [
    "CHANCE",
    "Game",
    "IllegalMoveError",
    "MalformedMoveError",
    "Outcome",
    "PlayoutError",
    "PositionError",
    "find_game",
]
