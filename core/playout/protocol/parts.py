"""The pieces that several messages are made of."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field

from playout.game import Game, Outcome
from playout.protocol.base import OMIT_EMPTY, OMIT_NONE, Count, Model, Share, Word
from playout.units import own_units

MAX_OPENING_MOVES = 2000
MAX_TAGS = 64

Kind = Literal["human", "bot"]
RoleName = Literal["operator", "organiser", "player", "spectator"]
Status = Literal["open", "live", "finished"]
MoveTime = Annotated[float, Field(gt=0, le=86_400)]
Clocks = dict[str, int] | None
View = Annotated[dict[str, Any] | None, OMIT_NONE]
Tags = Annotated[dict[Word, Annotated[str, Field(max_length=255)]], Field(max_length=MAX_TAGS)]


class TimeControl(Model):
    """Each seat's time, in seconds."""

    initial: Annotated[float, Field(gt=0, le=7 * 86_400)]
    increment: Annotated[float, Field(ge=0, le=86_400)] = 0


class Occupant(Model):
    """Who holds a seat."""

    name: str
    """For a house bot, its spec."""
    kind: Kind
    player: str
    """The holder's public id, as in its `welcome`."""
    house: bool = False
    spec: Annotated[str | None, OMIT_NONE] = None
    """For one of the operator's own bots: the house spec that it plays."""


class Result(Model):
    """How a match ended."""

    scores: dict[str, Share]
    """Empty for a match that was called off."""
    reason: str
    """Empty for an imported game whose file gives none."""
    detail: Annotated[str | None, OMIT_NONE] = None
    """What a player said when it declined or resigned, or how the game's own code failed."""
    reward: Annotated[float | None, OMIT_NONE] = None
    """For a lone seat with units of its own: its score in those."""

    @classmethod
    def of(cls, position: Game) -> Self | None:
        """The result that the rules give, or None while the game goes on."""
        return cls.at(position, outcome) if (outcome := position.outcome()) else None

    @classmethod
    def at(cls, position: Game, outcome: Outcome, detail: str | None = None) -> Self:
        reward = float(*outcome.rewards.values()) if own_units(position) else None
        scores = position.scores(outcome)
        return cls(scores=scores, reason=outcome.reason, detail=detail, reward=reward)


class Setup(Model):
    """A position outside any match."""

    game: Word
    position: str | None = None
    """The game's usual start if left out."""
    options: dict[str, Any] | None = None
    seats: Annotated[list[Word], Field(max_length=16)] | None = None
    """The seats in play; by default those that are not optional."""
    moves: Annotated[list[Word], Field(max_length=MAX_OPENING_MOVES)] = []
    """Played from `position`."""


class SiteRules(Model):
    """What the operator allows."""

    games: Annotated[list[Word], Field(max_length=256)] | None = None
    """The games in which matches can be started. Null for all that are hosted."""
    hints: bool = True
    """If false, nobody gets a hint, or an analysis of a match that it is playing."""
    guests: Literal["player", "spectator"] = "player"
    """The role of those who came with no code, and were given no role."""

    def __str__(self) -> str:
        games = "all" if self.games is None else ", ".join(self.games) or "none"
        hints = "on" if self.hints else "off"
        return f"Games on offer: {games}. Hints: {hints}. Guests: {self.guests}s."


class MatchSummary(Model):
    """A match as a list shows it."""

    match: str
    game: str
    status: Status
    seats: dict[str, Occupant | None]
    reserved: dict[str, str]
    """Empty seats that wait for one player: seat → `@name` or a bot spec."""
    invited: Annotated[dict[str, str], OMIT_EMPTY] = {}
    """Seat → the id of the player that an `@name` in `reserved` stands for."""
    position: str
    view: View = None
    """Left out if `position` has more than 1,024 characters."""
    turn: Annotated[str | None, OMIT_NONE] = None
    plies: Count
    clock: TimeControl | None
    rated: bool
    unlisted: Annotated[bool, OMIT_EMPTY] = False
    creator: Annotated[str | None, OMIT_NONE] = None
    rematch_of: Annotated[str | None, OMIT_NONE] = None
    tournament: Annotated[str | None, OMIT_NONE] = None
    imported: bool = False
    created: float
    """Unix time."""
    date: Annotated[str | None, OMIT_NONE] = None
    """An imported game's day by its file: `1997-05-11`, `1997-05`, `1997` or empty."""
    outcome: Result | None


class BotSummary(Model):
    """A connected bot."""

    name: str
    games: list[str]
    house: bool
    """A house bot is seated by spec; any other as `@name`."""
    ready: bool
    """False while it compiles."""
    playing: Count


class Level(Model):
    """A named strength of the house bot `mcts`, in one game."""

    level: int
    name: str
    spec: str
    """What seats it."""
    rating: int | None
    """Measured Elo, which is not the leaderboard's. Null if the game's levels were not measured."""
    relative: bool
    """Whether `rating` counts from level 1, for want of an outside scale."""
    usual: bool
    """Marks the level to offer first."""


class GameSummary(Model):
    """A game that the server hosts."""

    game: str
    title: str
    rules: str
    seats: list[str]
    optional_seats: list[str]
    start: str
    named_starts: dict[str, str]
    options: dict[str, Any]
    """The JSON Schema of its options."""
    formats: list[str]
    """What `export` can write for it."""
    levels: list[Level] = []
    """Weakest first."""
    levels_note: str = ""
    """What the levels and their ratings mean, for people."""
    digest: Annotated[str | None, OMIT_NONE] = None
    """For a game from a file, a hash of its code: a bot with another one has other rules."""
