"""What the server sends. Messages with a `seq` of their own are a match's numbered events."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playout.protocol.base import OMIT_NONE, Message
from playout.protocol.parts import (
    BotSummary,
    Clocks,
    GameSummary,
    MatchSummary,
    Occupant,
    Result,
    Status,
    TimeControl,
    View,
)
from playout.protocol.stats import Stats

LISTED = {"open": 100, "live": 100, "finished": 20}
"""The most matches of each status in a `Lobby`."""


class Welcome(Message):
    """Says who the client is."""

    type: Literal["welcome"] = "welcome"
    player: str
    """A public id."""
    name: str
    """With a suffix if the name asked for was taken."""
    token: Annotated[str, Field(repr=False)]
    """A secret that makes its holder this player."""
    matches: list[str]
    """The unfinished matches in which it holds a seat. Their events come without a `watch`."""
    read_only: bool = False
    """True from a relay, where one can only watch."""


class Ok(Message):
    """The request was carried out."""

    type: Literal["ok"] = "ok"


class Error(Message):
    """The request was refused, and changed nothing."""

    type: Literal["error"] = "error"
    code: str
    message: str
    match: Annotated[str | None, OMIT_NONE] = None


class Offer(Message):
    """A seat waits for this player, who answers with `join` or `decline`."""

    type: Literal["offer"] = "offer"
    match: str
    game: str
    seat: str
    clock: TimeControl | None
    spec: Annotated[str | None, OMIT_NONE] = None
    """For a house bot: how to play."""
    seats: list[str]
    """All the seats in play."""
    options: dict[str, Any]
    start: str


class Snapshot(Message):
    """A whole match. As an event: it was created, a seat was filled, or a move was taken back."""

    type: Literal["snapshot"] = "snapshot"
    match: str
    seq: int
    game: str
    status: Status
    options: dict[str, Any]
    seats: dict[str, Occupant | None]
    """Null while a seat is open."""
    reserved: dict[str, str] = {}
    """Empty seats that wait for one player: seat → `@name` or a bot spec."""
    start: str
    moves: list[str]
    notation: list[str]
    """`moves` as people write them."""
    position: str
    view: View = None
    """What the game adds to `position` for drawing it."""
    turn: str | None
    """Null once the match is over."""
    legal: list[str]
    clock: TimeControl | None = None
    clocks: Clocks
    """Seat → milliseconds left. They run once every seat is filled, unless a `clock` says no."""
    draw: list[str] = []
    """The seats that offer a draw."""
    rated: bool = False
    unlisted: bool = False
    tournament: Annotated[str | None, OMIT_NONE] = None
    tags: Annotated[dict[str, str] | None, OMIT_NONE] = None
    imported: bool = False
    """It was played elsewhere, and its names stand for no player of this server."""
    created: float
    """Unix time."""
    outcome: Result | None

    def summary(self) -> MatchSummary:
        return MatchSummary.model_validate({**vars(self), "plies": len(self.moves)})


class Moved(Message):
    """A move was played. It ends any draw offer of the other seats."""

    type: Literal["moved"] = "moved"
    match: str
    seq: int
    ply: int
    seat: str
    move: str
    notation: str
    position: str
    view: View = None
    turn: str | None
    """Null if this move ended the game; `ended` follows."""
    legal: list[str]
    clocks: Clocks
    stats: Stats | None


class Proposed(Message):
    """A draw was offered, refused or withdrawn."""

    type: Literal["proposed"] = "proposed"
    match: str
    seq: int
    seat: str
    draw: list[str]
    """The seats that now offer a draw."""


class Ended(Message):
    """The match is over."""

    type: Literal["ended"] = "ended"
    match: str
    seq: int
    outcome: Result
    clocks: Clocks = None


class Thinking(Message):
    """A search in progress. A slow reader misses some of these."""

    type: Literal["thinking"] = "thinking"
    match: str
    ply: int
    seat: str
    stats: Stats


class Presence(Message):
    """A seat's holder has left or come back."""

    type: Literal["presence"] = "presence"
    match: str
    seat: str
    present: bool
    grace_ms: int | None
    """How long an absent holder has before it forfeits."""


class Clock(Message):
    """The server holds the clock of the seat to move, as after a restart, or lets it run again.

    A new follower hears of a clock that is held. Any other is running.
    """

    type: Literal["clock"] = "clock"
    match: str
    running: bool


class Rematched(Message):
    """A player of this finished match has created a rematch."""

    type: Literal["rematched"] = "rematched"
    match: str
    next: str


class Synced(Message):
    """All events that a `watch` with `since` asked for have been sent."""

    type: Literal["synced"] = "synced"
    match: str
    last: int
    """The `seq` of the latest event."""


class Games(Message):
    """The games that the server hosts."""

    type: Literal["games"] = "games"
    games: list[GameSummary]


class Lobby(Message):
    """The newest listed matches of each status, and the connected bots."""

    type: Literal["lobby"] = "lobby"
    open: list[MatchSummary]
    live: list[MatchSummary]
    finished: list[MatchSummary]
    bots: list[BotSummary]


class History(Message):
    """A page of finished matches."""

    type: Literal["history"] = "history"
    matches: list[MatchSummary]
    next: int | None
    """Pass it as `before` for the following page; null on the last."""


class Inspected(Message):
    """What the rules say of a position."""

    type: Literal["inspected"] = "inspected"
    position: str
    view: View = None
    turn: str | None
    legal: list[str]
    notation: list[str]
    """The request's `moves` as people write them."""
    outcome: Result | None


class Exported(Message):
    """A match as a file."""

    type: Literal["exported"] = "exported"
    match: str
    filename: str
    text: str
