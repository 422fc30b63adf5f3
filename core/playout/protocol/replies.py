"""What the server sends. Messages with a `seq` of their own are a match's numbered events."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playout.dates import tagged_date
from playout.protocol.base import OMIT_EMPTY, OMIT_NONE, Message
from playout.protocol.parts import (
    BotSummary,
    Clocks,
    GameSummary,
    MatchSummary,
    Occupant,
    Result,
    RoleName,
    SiteRules,
    Status,
    TimeControl,
    View,
)
from playout.protocol.stats import Stats

LISTED = {"open": 100, "live": 100, "finished": 20}
"""The most matches of each status in a `Lobby`."""

LONGEST_PREVIEW = 1024
"""A list carries no `view` of a position whose text is longer."""

ClockReason = Literal["restart", "storage", "stall"]


class Welcome(Message):
    """Says who the client is."""

    type: Literal["welcome"] = "welcome"
    player: str
    """A public id."""
    name: str
    """With a suffix if the name asked for was taken, and `guest-` before a house bot's name."""
    token: Annotated[str, Field(repr=False)]
    """A secret that makes its holder this player."""
    matches: list[str]
    """The unfinished matches in which it holds a seat. Their events come without a `watch`."""
    read_only: bool = False
    """True from a relay, where one can only watch."""
    operator: Annotated[bool, OMIT_EMPTY] = False
    """True for an operator, such as one whose `hello` carried the `operator_secret`."""
    role: RoleName = "player"
    fixed_name: Annotated[bool, OMIT_EMPTY] = False
    """A teacher or the operator chose its name, and a `hello` does not change it."""
    rules: SiteRules = SiteRules()
    house_movetime: Annotated[int | None, OMIT_NONE] = None
    """For a house bot: the most milliseconds of search for one move, whatever the spec."""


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
    rated: bool = False
    creator: Annotated[str | None, OMIT_NONE] = None
    """The id of the player who made the offer."""
    creator_name: Annotated[str | None, OMIT_NONE] = None
    rematch_of: Annotated[str | None, OMIT_NONE] = None


class Snapshot(Message):
    """A whole match. As an event: it was created, or its seats, moves or `hints` changed."""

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
    invited: Annotated[dict[str, str], OMIT_EMPTY] = {}
    """Seat → the id of the player that an `@name` in `reserved` stands for."""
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
    move_time: Annotated[float | None, OMIT_NONE] = None
    """The most seconds for one move."""
    clocks: Clocks
    """Seat → milliseconds left. They run once every seat is filled, unless a `clock` says no."""
    draw: list[str] = []
    """The seats that offer a draw."""
    hints: Annotated[list[str], OMIT_EMPTY] = []
    """The seats that agree to hints."""
    rated: bool = False
    """Whether the result will move a rating, or did."""
    unrated_reason: Annotated[str | None, OMIT_NONE] = None
    """Why the match is not rated though its creator asked for that, as a sentence for people."""
    unlisted: bool = False
    creator: Annotated[str | None, OMIT_NONE] = None
    """The id of the player who started it."""
    rematch_of: Annotated[str | None, OMIT_NONE] = None
    tournament: Annotated[str | None, OMIT_NONE] = None
    tags: Annotated[dict[str, str] | None, OMIT_NONE] = None
    imported: bool = False
    """It was played elsewhere, and its names stand for no player of this server."""
    created: float
    """Unix time."""
    outcome: Result | None

    def summary(self) -> MatchSummary:
        view = self.view if len(self.position) <= LONGEST_PREVIEW else None
        date = tagged_date(self.tags or {}) if self.imported else None
        own = {"view": view, "plies": len(self.moves), "date": date}
        return MatchSummary.model_validate(vars(self) | own)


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
    rated: Annotated[bool | None, OMIT_NONE] = None
    """False if a rated match rates nobody after all: it was called off, or a seat never moved."""
    seat: Annotated[str | None, OMIT_NONE] = None
    """The seat that was declined, if that ended the match."""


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
    """How long an absent holder has before it forfeits. Null if the match just waits for it."""


class Clock(Message):
    """The server holds the clock of the seat to move, as after a restart, or lets it run again.

    A new follower hears of a clock that is held, or was set in this turn. Any other is running.
    """

    type: Literal["clock"] = "clock"
    match: str
    running: bool
    reason: Annotated[ClockReason | None, OMIT_NONE] = None
    """`restart`: the turn began anew. `storage`: a move could not be stored. `stall`: the server
    stood still, and the clock with it."""
    clocks: Clocks = None
    """Seat → milliseconds left."""


class Rematched(Message):
    """A player of this finished match offers a rematch. A new follower hears of one too."""

    type: Literal["rematched"] = "rematched"
    match: str
    next: str
    by: Annotated[str | None, OMIT_NONE] = None
    """The id of the player who offered it."""


class RematchClosed(Message):
    """The rematch that `rematched` named was withdrawn, declined or left to expire."""

    type: Literal["rematch_closed"] = "rematch_closed"
    match: str
    next: str


class Synced(Message):
    """All events that a `watch` with `since` asked for have been sent."""

    type: Literal["synced"] = "synced"
    match: str
    last: int
    """The `seq` of the latest event."""
    clocks: Annotated[Clocks, OMIT_NONE] = None
    """Seat → milliseconds left now, in an unfinished match."""


class Upstream(Message):
    """From a relay: it has lost its broker or server, and nothing is current; or has them again."""

    type: Literal["upstream"] = "upstream"
    connected: bool


class Outage(Message):
    """What this server of a site cannot reach. One that lists nothing ends the outage."""

    type: Literal["outage"] = "outage"
    away: list[Literal["database", "broker"]]
    """Without the database no move is taken, and clocks stand. Without the broker play goes on,
    but searches and house bots on other servers are out of reach."""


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


class Mine(Message):
    """The unfinished matches that a player created, sits in or is invited to, newest first."""

    type: Literal["mine"] = "mine"
    matches: list[MatchSummary]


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
    moves: list[str] = []
    """The same, as `legal` spells them."""
    movers: list[str] = []
    """The seat that made each."""
    outcome: Result | None


class Exported(Message):
    """A match as a file."""

    type: Literal["exported"] = "exported"
    match: str
    filename: str
    text: str
    more: Annotated[bool | None, OMIT_NONE] = None
    """True if the text goes on in another `exported`, as it may when `parts` was asked for."""
