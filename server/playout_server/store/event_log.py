"""The numbered events of every match, and the results that they add up to."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from playout_server.store.sides import Side


class Opened(NamedTuple):
    game: str
    unlisted: bool
    terms: bytes


class Closed(NamedTuple):
    snapshot: bytes
    players: Sequence[str]
    sides: Sequence[Side]
    rated: bool = False
    tournament: str | None = None
    creator: str = ""
    """The player against whom the match's bytes are counted."""


class Change(NamedTuple):
    """New events of one match. They take the next places in the log of all matches."""

    match: str
    first_seq: int
    frames: Sequence[bytes]
    opened: Opened | None = None
    closed: Closed | None = None


class Logged(NamedTuple):
    cursor: int
    """Its place in the log of all matches, from 1."""
    match: str
    frame: bytes


class EventLog(Protocol):
    """Frames, terms and snapshots are opaque JSON to it."""

    async def append(self, changes: Sequence[Change]) -> None: ...

    async def unfinished(self) -> list[tuple[str, bytes]]:
        """Each unfinished match with its terms, oldest first."""

    async def events(self, match: str, after: int, until: int) -> list[bytes]:
        """The frames with `after < seq <= until`."""

    async def finished(self, match: str) -> bytes | None:
        """The last snapshot of a finished match."""

    async def terms(self, match: str) -> bytes | None: ...

    async def listed_events(self, after: int, until: int, limit: int) -> list[Logged]:
        """Events of listed matches with `after < cursor <= until`."""

    def stored_bytes(self, player: str) -> int:
        """The size of the finished matches that a player created. It answers from memory."""

    async def cursor(self) -> int:
        """The place of the newest event."""
