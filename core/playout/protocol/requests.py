"""What a client sends."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt

from playout.protocol.base import OMIT_EMPTY, OMIT_NONE, Count, Message, Word
from playout.protocol.parts import MAX_OPENING_MOVES, Kind, MoveTime, Setup, Tags, TimeControl
from playout.protocol.runs import Adjudication, RandomOpening
from playout.protocol.stats import Stats

MAX_NAME_LENGTH = 64
MAX_SPEC_LENGTH = 256

Secret = Annotated[str | None, Field(max_length=256, repr=False)]
Index = Annotated[StrictInt, Field(ge=0, le=2**53)]
Fault = Literal["crash", "illegal move", "timeout", "out of memory", "flood"]
Who = Annotated[str, Field(min_length=1, max_length=MAX_SPEC_LENGTH)]
Seed = Annotated[int, Field(ge=0, lt=2**64)]


class Hello(Message):
    """The first message of a connection. Answered by `welcome`."""

    type: Literal["hello"] = "hello"
    protocol: int
    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
    kind: Kind
    """A player keeps the kind that it first had."""
    token: Secret = None
    """From an earlier `welcome`: be that player again."""
    keep_name: bool = False
    """With a `token`: ignore `name`, as another device may have changed it."""
    code: Secret = None
    """From `linked` or `sign_in_codes`: become that player, with a new token. From `invited`: take
    its role."""
    games: Annotated[list[Word], Field(max_length=256)] | None = None
    """The games that a bot plays; all if left out."""
    capacity: Count | None = None
    """How many seats a bot can hold at once."""
    ready: bool = True
    """False from a bot that is still compiling and will send `ready`."""
    key: Secret = None
    """The operator's key, on a server that requires one."""
    secret: Secret = None
    """The server's house secret, which makes a bot a house bot."""
    operator_secret: Secret = None
    """The same secret, from the operator, whose matches are rated as it asks."""
    spec: Annotated[str, Field(max_length=MAX_SPEC_LENGTH)] | None = None
    """From a bot with the `operator_secret`: the house spec that it plays, and is rated as."""
    owner: Word | None = None
    """From a bot: the id of the player who runs it, and may start rated matches for it."""
    tournament: Annotated[Word | None, OMIT_NONE] = None
    """Enters this tournament, unless the player has done so before."""


class Ready(Message):
    """A bot has finished compiling. Not answered."""

    type: Literal["ready"] = "ready"


class Ping(Message):
    """Asks whether the server is still there. Answered by `ok`."""

    type: Literal["ping"] = "ping"


class Create(Message):
    """Starts a match, which the sender follows from then on. Answered by `snapshot`."""

    type: Literal["create"] = "create"
    game: Word
    seats: Annotated[dict[Word, Annotated[str, Field(max_length=256)]], Field(max_length=16)]
    """Seat → `me`, `open`, `@name` or a house bot's spec."""
    position: str | None = None
    """The starting position, or the name of one."""
    options: dict[str, Any] | None = None
    moves: Annotated[list[Word], Field(max_length=MAX_OPENING_MOVES)] = []
    """An opening, played from `position` before the seats take over."""
    random_opening: Annotated[RandomOpening | None, OMIT_NONE] = None
    """Has the server draw the opening, in place of `moves`."""
    adjudication: Annotated[Adjudication | None, OMIT_NONE] = None
    """Has the server end the match early. Only where the sender could `adjudicate` it."""
    clock: TimeControl | None = None
    move_time: Annotated[MoveTime | None, OMIT_NONE] = None
    """The most seconds for one move. The server allows half a second more, and the lag."""
    rated: bool = False
    """The `snapshot` says whether it is, and if not, why."""
    unlisted: Annotated[bool | None, OMIT_NONE] = None
    """Keeps the match out of the lobby, the history and MQTT: only its id leads to it.

    By default, a match is unlisted if it keeps a seat for a person.
    """
    hints: Annotated[bool, OMIT_EMPTY] = False
    """The sender's seats agree to hints, as with `allow_hints`."""
    seed: Annotated[Seed | None, OMIT_NONE] = None
    """Matches with one seed get the same dice. In a rated match it counts only from the operator,
    or from the owner of all its bots."""
    tournament: Word | None = None
    """One that the sender has published."""
    tags: Tags | None = None
    """Notes for an export, such as PGN's `Event` and `Round`."""


class MatchRequest(Message):
    match: Word


class Join(MatchRequest):
    """Takes an open seat, or accepts an `offer`. Answered by `snapshot`."""

    type: Literal["join"] = "join"
    seat: Word | None = None
    """The first seat that the sender may take, if left out."""


class Decline(MatchRequest):
    """Turns down an `offer`, which calls the match off. Answered by `ended`."""

    type: Literal["decline"] = "decline"
    reason: Annotated[str, Field(max_length=200)] | None = None


class Watch(MatchRequest):
    """Follows a match. Answered by `snapshot`, or with `since` by events and then `synced`."""

    type: Literal["watch"] = "watch"
    since: Index | None = None
    """The last `seq` seen. 0 replays the whole match, from its first `snapshot`."""


class Unwatch(MatchRequest):
    """Stops following a match. Answered by `ok`."""

    type: Literal["unwatch"] = "unwatch"


class Move(MatchRequest):
    """Plays a move. Answered by `moved`, also when that same move already stands."""

    type: Literal["move"] = "move"
    ply: Index
    """The number of moves made before this one."""
    move: Word
    seq: Index | None = None
    """The last `seq` seen. One from before a take-back is refused."""
    stats: Stats | None = None


class Think(MatchRequest):
    """Shows the search of the seat to move. Not answered."""

    type: Literal["thinking"] = "thinking"
    ply: Index
    seq: Index | None = None
    stats: Stats


class Resign(MatchRequest):
    """Gives the match up. Answered by `ended`."""

    type: Literal["resign"] = "resign"
    reason: Literal["resignation", Fault] = "resignation"
    """A bot that cannot go on says why."""
    detail: Annotated[str, Field(max_length=200)] | None = None
    """Such as the illegal move."""


class Abort(MatchRequest):
    """Calls a match off before the sender's first move. Answered by `ended`."""

    type: Literal["abort"] = "abort"


class Draw(MatchRequest):
    """Offers a draw, or accepts one. Answered by `proposed`, or by `ended` once all agree."""

    type: Literal["draw"] = "draw"
    agree: bool = True
    """False refuses or withdraws the offer."""


class Takeback(MatchRequest):
    """Undoes the sender's last move, against bots in an unrated match. Answered by `snapshot`."""

    type: Literal["takeback"] = "takeback"
    seq: Index | None = None
    """The last `seq` seen. One from before another take-back is refused."""


class Rematch(MatchRequest):
    """Asks to play a finished match again with the seats rotated, or accepts.

    Answered by the `snapshot` of the new match; followers of the old one get `rematched`.
    """

    type: Literal["rematch"] = "rematch"
    next: Word | None = None
    """Accepts the offer that this `rematched` named, and makes no other if it is gone."""
    unlisted: bool | None = None
    """By default, a rematch is unlisted if it invites a person, or if the match was."""


class ListGames(Message):
    """Asks which games the server hosts. Answered by `games`."""

    type: Literal["games"] = "games"


class ListLobby(Message):
    """Asks for the matches and the connected bots. Answered by `lobby`."""

    type: Literal["lobby"] = "lobby"
    follow: bool = False
    """Send a fresh `lobby` whenever it changes, a few times a second at most."""


class ListMine(Message):
    """Asks for the sender's unfinished matches, unlisted ones included. Answered by `mine`."""

    type: Literal["mine"] = "mine"
    follow: bool = False
    """Send a fresh `mine` whenever it changes, a few times a second at most."""


class ListHistory(Message):
    """Asks for a page of finished matches, newest first. Answered by `history`."""

    type: Literal["history"] = "history"
    game: Word | None = None
    mine: bool = False
    """Only the matches that the sender played or started, unlisted ones included."""
    tournament: Word | None = None
    """Only this tournament's matches."""
    in_tournament: bool | None = None
    """Only the matches of any tournament, or only the others."""
    player: Word | None = None
    """Only matches in which a seat's name contains this, in any case."""
    who: Who | None = None
    """Only this player's matches, as `profile` names it."""
    seat: Word | None = None
    result: Literal["won", "drawn", "lost"] | None = None
    """For a seat that fits `mine`, `player`, `who` and `seat`. A lone seat wins above a half."""
    since: float | None = None
    """Only matches that were created at this Unix time or later."""
    until: float | None = None
    """Only those from before this one."""
    rated: bool | None = None
    called_off: bool = True
    """False leaves out the matches that ended with no scores, such as aborted ones."""
    before: Index | None = None
    """The `next` of the page before."""
    limit: Annotated[int, Field(ge=1, le=100)] = 20


class Inspect(Message, Setup):
    """Checks a position and asks what the rules say of it. Answered by `inspected`."""

    type: Literal["inspect"] = "inspect"


class Export(MatchRequest):
    """Asks for a match as a file. Answered by `exported`."""

    type: Literal["export"] = "export"
    format: Word = "json"
    parts: bool = False
    """Send a long text in several frames. A long match with statistics takes many megabytes."""
