"""Game rules, the protocol, and the connection that bots and clients share."""

from playout.errors import IllegalMoveError, MalformedMoveError, PlayoutError, PositionError
from playout.game import CHANCE, Game, GameOptions, Outcome
from playout.games import find_game, load_game
from playout.once import Choice, Grid, Int, Ints, Rules

__all__ = [
    "CHANCE",
    "Choice",
    "Game",
    "GameOptions",
    "Grid",
    "IllegalMoveError",
    "Int",
    "Ints",
    "MalformedMoveError",
    "Outcome",
    "PlayoutError",
    "PositionError",
    "Rules",
    "find_game",
    "load_game",
]
