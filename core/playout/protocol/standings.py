"""Who is stronger: the standings of tournaments, and the server's ratings."""

from typing import Annotated, Literal

from pydantic import Field

from playout.protocol.base import OMIT_EMPTY, OMIT_NONE, Count, Message, Model, Share, Word
from playout.protocol.contests import ContestPlan
from playout.protocol.requests import MatchRequest

MAX_ENTRANTS = 128

TournamentId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


class Standing(Model):
    name: Word
    wins: Count
    draws: Count
    losses: Count
    points: Annotated[float | None, OMIT_NONE] = None
    """If the server runs the tournament: the sum of its scores and byes, which it is ranked by."""
    elo: float
    """With two entrants, its lead. With more, fitted to all games, and 0 is the mean."""
    error: float
    """Half the width of the 95% interval."""
    forfeits: Annotated[dict[Word, Count] | None, Field(max_length=16), OMIT_NONE] = None
    """Reason → the games that it gave away by a fault, such as `timeout` or `illegal move`."""
    repeats: Annotated[Count | None, OMIT_NONE] = None
    """Its games that repeat earlier ones, and which `elo` and `error` therefore leave out."""
    withdrawn: Annotated[bool, OMIT_EMPTY] = False

    @property
    def points_earned(self) -> float:
        return self.wins + self.draws / 2 if self.points is None else self.points


Table = Annotated[list[Standing], Field(max_length=MAX_ENTRANTS)]


class SprtState(Model):
    """A sequential test of the first bot's lead."""

    elo0: float
    elo1: float
    llr: float
    bound: float
    """The test ends when `llr` passes this, on either side of zero."""
    verdict: Literal["H0", "H1"] | None


class Hosted(Model):
    """What there is to know of a tournament that the server runs."""

    plan: ContestPlan
    organiser: str
    """Its id."""
    round: Count
    """How many have been drawn."""
    rounds: Count | None
    cross: Annotated[list[list[float | None]] | None, OMIT_NONE] = None
    """In the order of `standings`: each entrant's points in its games with each other.
    A page of many tournaments leaves it out."""


class Tournament(Model):
    """A run of games. Its matches name it in their `tournament`."""

    tournament: TournamentId
    """Chosen by the organiser. It must not be the id of a match."""
    title: Annotated[str, Field(max_length=200)]
    game: Word
    format: Word
    status: Literal["open", "running", "stopped", "finished"]
    """It is `open` to entrants until it starts. One that a command runs is `stopped` while that
    command is away."""
    played: Count
    total: Count
    standings: Table = []
    """Best first. If the organiser leaves them out, the server counts them from the matches."""
    sprt: SprtState | None = None
    entrants: Annotated[
        list[Annotated[str, Field(max_length=256)]], Field(max_length=MAX_ENTRANTS)
    ] = []
    """As `create` seats them, a gauntlet's challenger first. By default, those in `standings`."""
    solo: bool = False
    """Each match has one seat. Those with the same tag `Round` are compared."""
    updated: float = 0
    """Unix time, set by the server."""
    organiser: str = ""
    """Its name, set by the server."""
    claimed: bool = True
    """Set by the server: `standings`, `played` and `sprt` are only the organiser's claim."""
    counted: Annotated[Table | None, OMIT_NONE] = None
    """Set by the server beside a claim: the standings by the listed matches that it holds."""
    hosted: Annotated[Hosted | None, OMIT_NONE] = None
    """Set by the server if it runs the tournament itself."""


class Publish(Message, Tournament):
    """Starts a tournament, or updates one of the sender's. Answered by `ok`."""

    type: Literal["publish"] = "publish"


class Adjudicate(MatchRequest):
    """Ends an unrated match among bots that the sender created. Answered by `ended`."""

    type: Literal["adjudicate"] = "adjudicate"
    scores: Annotated[dict[Word, Share], Field(max_length=16)]


class ListTournaments(Message):
    """Asks for a page of 50 tournaments, or for one. Answered by `tournaments`."""

    type: Literal["tournaments"] = "tournaments"
    tournament: Word | None = None
    before: float | None = None
    """The `next` of the page before."""
    follow: bool = False
    """Send `standings` whenever any tournament changes."""


class Tournaments(Message):
    """Tournaments, the one that changed last first."""

    type: Literal["tournaments"] = "tournaments"
    tournaments: list[Tournament]
    next: float | None = None
    """Pass it as `before` for the following page; null on the last."""


class Standings(Message, Tournament):
    """A tournament has changed."""

    type: Literal["standings"] = "standings"


class ListRatings(Message):
    """Asks for a page of 100 of a game's rated players. Answered by `leaderboard`."""

    type: Literal["leaderboard"] = "leaderboard"
    game: Word
    offset: Count = 0
    """How many better players to skip."""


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
    next: int | None = None
    """Pass it as `offset` for the following page; null on the last."""
    version: int = 0
    """Changes whenever a rating does."""
