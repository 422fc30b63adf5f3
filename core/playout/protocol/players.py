"""A player's page, and one player on several devices."""

from typing import Annotated, Literal

from pydantic import Field

from playout.protocol.base import Count, Message, Model
from playout.protocol.parts import Kind
from playout.protocol.requests import Who


class ShowProfile(Message):
    """Asks for a player's ratings and results. Answered by `profile`."""

    type: Literal["profile"] = "profile"
    who: Who
    """A player's id, `@name`, or a house bot's spec."""


class RatingHistory(Model):
    """A rating in one game, over time."""

    game: str
    games: Count
    deviation: float
    ratings: list[tuple[float, float]]
    """Unix time and the rating then, oldest first, for at most 200 of the games."""


class Tally(Model):
    """Results against one opponent, or in one game."""

    who: str
    """The opponent, as `profile` takes it; or the game's id."""
    name: str
    house: bool = False
    wins: Count
    draws: Count
    losses: Count


class Profile(Message):
    """A player, by its listed matches. Its own profile counts the unlisted ones too."""

    type: Literal["profile"] = "profile"
    who: str
    name: str
    kind: Kind
    house: bool
    ratings: list[RatingHistory]
    games: list[Tally]
    opponents: list[Tally]
    """The 100 that it met most often."""


class Link(Message):
    """Asks for a code with which another device becomes this player. Answered by `linked`."""

    type: Literal["link"] = "link"


class Linked(Message):
    """A code for one `hello`. It replaces the player's last one."""

    type: Literal["linked"] = "linked"
    code: Annotated[str, Field(repr=False)]
    seconds: float
    """How long it is good for."""
    devices: Count
    """How many are signed in as this player, the sender included."""


class SignOut(Message):
    """Makes tokens worthless, and closes their connections. Answered by `ok`."""

    type: Literal["sign_out"] = "sign_out"
    others: bool = False
    """The player's other devices, rather than this one."""
