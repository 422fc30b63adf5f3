"""Game rules, the protocol, and the connection that bots and clients share."""

from playout.errors import IllegalMoveError, MalformedMoveError, PlayoutError, PositionError
from playout.game import CHANCE, Game, GameOptions, Outcome
from playout.games import find_game, load_game

__all__ = [
    "CHANCE",
    "Game",
    "GameOptions",
    "IllegalMoveError",
    "MalformedMoveError",
    "Outcome",
    "PlayoutError",
    "PositionError",
    "find_game",
    "load_game",
]
