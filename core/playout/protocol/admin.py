"""What the operator does, and an organiser for its own class. Every act is logged."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Field

from playout.protocol.base import OMIT_NONE, Count, Message, Model, Word
from playout.protocol.parts import BotSummary, Kind, RoleName, SiteRules
from playout.protocol.requests import MatchRequest, Who

MAX_CLASS_BYTES, MAX_PUPILS = 2**17, 500
Days = Annotated[float, Field(ge=0, le=36_500)]
Secret = Annotated[str, Field(repr=False)]


class ListPlayers(Message):
    """Asks for 100 players by name. An organiser gets its own pupils. Answered by `players`."""

    type: Literal["players"] = "players"
    name: Word = ""
    """Only those who have had a name with this in it."""
    pupils: bool = False
    """Only those on the sender's class list."""
    offset: Count = 0


class PlayerRecord(Model):
    player: str
    name: str
    kind: Kind
    role: RoleName
    banned: bool
    online: bool
    pupil: bool
    """It was made from a class list."""


class Players(Message):
    """A page of players."""

    type: Literal["players"] = "players"
    players: list[PlayerRecord]
    next: int | None
    """Pass it as `offset` for the following page; null on the last."""


class ManagePlayer(Message):
    """Acts on a player. Answered by `ok`.

    An organiser may `rename`, `revoke` or `delete` its own pupils.
    """

    type: Literal["manage_player"] = "manage_player"
    who: Who
    """An id or `@name`."""
    action: Literal["rename", "ban", "unban", "delete", "revoke", "role"]
    """`revoke` makes all its tokens and codes worthless."""
    name: Word | None = None
    """For `rename`. It replaces the earlier names in all records."""
    role: RoleName | None = None
    """For `role`."""


class Invite(Message):
    """Makes an invitation code. An organiser invites no staff. Answered by `invited`."""

    type: Literal["invite"] = "invite"
    role: RoleName = "player"
    uses: Annotated[int, Field(ge=1, le=100_000)] = 1
    days: Annotated[Days, Field(gt=0)] = 7


class Invited(Message):
    """A `code` for `hello`. It gives its role, and spares its holder the server's key."""

    type: Literal["invited"] = "invited"
    code: Secret
    expires: float
    """Unix time."""


class WithdrawInvitations(Message):
    """Makes all invitation codes worthless. Answered by `ok`."""

    type: Literal["withdraw_invitations"] = "withdraw_invitations"


class Enrol(Message):
    """Makes a player for each new name on a class list. Answered by `sign_in_codes`."""

    type: Literal["enrol"] = "enrol"
    data: Annotated[Base64Bytes, Field(max_length=MAX_CLASS_BYTES)]
    """A name on each line, or CSV."""


class Reissue(Message):
    """Replaces pupils' codes, and signs their devices out. Answered by `sign_in_codes`."""

    type: Literal["reissue"] = "reissue"
    who: Who | None = None
    """By default, the sender's whole class."""


class SignInCode(Model):
    player: str
    name: str
    code: Secret


class SignInCodes(Message):
    """Codes for `hello` that last until they are replaced. The server keeps only their hashes."""

    type: Literal["sign_in_codes"] = "sign_in_codes"
    codes: list[SignInCode]
    known: Count = 0
    """The names that were in the class already, and keep their codes."""


class ManageMatch(MatchRequest):
    """Calls a match off, or strikes its result from ratings and standings. Answered by `ok`."""

    type: Literal["manage_match"] = "manage_match"
    action: Literal["abort", "annul"]


class Configure(Message):
    """Replaces the site's rules. Answered by `configured`."""

    type: Literal["configure"] = "configure"
    rules: SiteRules


class Configured(Message):
    """The site's rules have changed. Everyone gets this."""

    type: Literal["configured"] = "configured"
    rules: SiteRules


class ShowOverview(Message):
    """Asks for bots, load and disk. Answered by `overview`."""

    type: Literal["overview"] = "overview"


class Overview(Message):
    """The site just now."""

    type: Literal["overview"] = "overview"
    servers: Count
    people: Count
    """Who are online."""
    bots: list[BotSummary]
    matches: Count
    """Unfinished ones."""
    load: float | None
    """The last minute's load average on this server's machine, for each core."""
    database_bytes: Count
    free_bytes: Count | None
    """On the database's disk, if that is this machine's."""


class ListActs(Message):
    """Asks for 100 acts of the staff, newest first. Answered by `acts`."""

    type: Literal["acts"] = "acts"
    before: Count | None = None
    """The `number` of the last act on the page before."""


class Act(Model):
    number: int
    at: float
    """Unix time."""
    actor: str
    """Its present name."""
    action: str
    player: str | None
    """The id of the player that it concerned."""
    name: str | None
    """That player's present name."""
    detail: str


class Acts(Message):
    """A page of the log."""

    type: Literal["acts"] = "acts"
    acts: list[Act]


class Prune(Message):
    """Drops part of the matches that began over `days` ago. Answered by `pruned`."""

    type: Literal["prune"] = "prune"
    what: Literal["trees", "bot-matches"]
    """The `tree` of each move's statistics; or unrated matches among bots, outside tournaments."""
    days: Days
    trial: bool = True
    """Only says what would be dropped."""


class Pruned(Message):
    """What has been dropped so far, or would be."""

    type: Literal["pruned"] = "pruned"
    matches: Count
    size: Count
    """In bytes."""
    done: Count
    """The matches that were looked at."""
    total: Count
    more: Annotated[bool | None, OMIT_NONE] = None
    """True if another `pruned` follows."""
