"""Who is stronger: tournaments, which their organisers score, and the server's own ratings."""

from typing import Annotated, Literal

from pydantic import Field

from playout.protocol.base import Count, Message, Model, Share, Word
from playout.protocol.requests import MatchRequest

MAX_ENTRANTS = 64


class Standing(Model):
    name: Word
    wins: Count
    draws: Count
    losses: Count
    elo: float
    """Against the average of the opponents that it met."""
    error: float
    """Half the width of the 95% interval."""


class SprtState(Model):
    """A sequential test of the first bot's lead."""

    elo0: float
    elo1: float
    llr: float
    bound: float
    """The test ends when `llr` passes this, on either side of zero."""
    verdict: Literal["H0", "H1"] | None


class Tournament(Model):
    """A run of games among bots. Its matches name it in their `tournament`."""

    tournament: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    """An id, chosen by the organiser."""
    title: Annotated[str, Field(max_length=200)]
    game: Word
    format: Word
    status: Literal["running", "stopped", "finished"]
    """It is `stopped` while its organiser is away."""
    played: Count
    total: Count
    standings: Annotated[list[Standing], Field(max_length=MAX_ENTRANTS)]
    """Best first."""
    sprt: SprtState | None = None
    updated: float = 0
    """Unix time, set by the server."""


class Publish(Message, Tournament):
    """Starts a tournament, or updates one of the sender's. Answered by `ok`."""

    type: Literal["publish"] = "publish"


class Adjudicate(MatchRequest):
    """Ends an unrated match among bots that the sender created. Answered by `ended`."""

    type: Literal["adjudicate"] = "adjudicate"
    scores: Annotated[dict[Word, Share], Field(max_length=16)]


class ListTournaments(Message):
    """Asks for the 50 latest tournaments, or for one. Answered by `tournaments`."""

    type: Literal["tournaments"] = "tournaments"
    tournament: Word | None = None
    follow: bool = False
    """Send `standings` whenever any tournament changes."""


class Tournaments(Message):
    """Tournaments, the one that changed last first."""

    type: Literal["tournaments"] = "tournaments"
    tournaments: list[Tournament]


class Standings(Message, Tournament):
    """A tournament has changed."""

    type: Literal["standings"] = "standings"


class ListRatings(Message):
    """Asks for a game's 100 best players. Answered by `leaderboard`."""

    type: Literal["leaderboard"] = "leaderboard"
    game: Word


class Rating(Model):
    name: str
    kind: Literal["human", "bot"]
    house: bool
    player: str | None
    """Null for a house bot, which is rated by its spec."""
    rating: float
    """On the Elo scale, from 1500."""
    deviation: float
    games: Count


class Leaderboard(Message):
    """Ordered by `rating` less twice `deviation`, so that a few lucky games do not lead it."""

    type: Literal["leaderboard"] = "leaderboard"
    game: str
    ratings: list[Rating]
