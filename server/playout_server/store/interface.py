"""All that the server asks of a database. Frames and terms are opaque JSON to it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from playout.errors import PlayoutError


class StorageError(PlayoutError):
    code = "storage_failed"


class Account(NamedTuple):
    player: str
    name: str
    kind: str


class Opened(NamedTuple):
    game: str
    unlisted: bool
    terms: bytes


class Closed(NamedTuple):
    snapshot: bytes
    players: Sequence[str]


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


class Finished(NamedTuple):
    place: int
    """Rises in the order of finishing."""
    snapshot: bytes


class Store(Protocol):
    """Writes are atomic, and on disk when they return. Any failure is a `StorageError`."""

    async def append(self, changes: Sequence[Change]) -> None: ...

    async def enrol(self, token_hash: bytes, player: str, name: str, kind: str) -> Account:
        """Creates a player or updates one. A name that is another's comes back with a suffix."""

    async def account(self, token_hash: bytes, name: str) -> tuple[Account, bool] | None:
        """The token's player, and whether `name` is what it asked for last time."""

    async def named(self, name: str) -> Account | None: ...

    async def unfinished(self) -> list[tuple[str, bytes]]:
        """Each unfinished match with its terms, oldest first."""

    async def events(self, match: str, after: int, until: int) -> list[bytes]:
        """The frames with `after < seq <= until`."""

    async def finished(self, match: str) -> bytes | None:
        """The last snapshot of a finished match."""

    async def terms(self, match: str) -> bytes | None: ...

    async def history(
        self, game: str | None, player: str | None, before: int | None, limit: int
    ) -> list[Finished]:
        """Finished matches, newest first: a player's own, or else the listed ones."""

    async def log(self, after: int, until: int, limit: int) -> list[Logged]:
        """Events of listed matches with `after < cursor <= until`."""

    async def cursor(self) -> int:
        """The place of the newest event."""

    async def close(self) -> None: ...
