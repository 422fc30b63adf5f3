"""All that the server asks of a database. Frames and terms are opaque JSON to it."""

from collections.abc import Collection, Sequence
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
    rated: bool = False
    tournament: str | None = None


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


class Skill(NamedTuple):
    """A rating in one game."""

    game: str
    subject: str
    name: str
    kind: str
    """`human`, `bot`, `house`, or `puzzle` for the start of a solo game."""
    mu: float
    sigma: float
    games: int
    place: int
    """That of the last result that it takes in."""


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
        self,
        game: str | None,
        player: str | None,
        before: int | None,
        limit: int,
        tournament: str | None = None,
    ) -> list[Finished]:
        """Finished matches, newest first: a player's own, or else the listed ones."""

    async def log(self, after: int, until: int, limit: int) -> list[Logged]:
        """Events of listed matches with `after < cursor <= until`."""

    async def cursor(self) -> int:
        """The place of the newest event."""

    async def rated_results(self, after: int, limit: int) -> list[Finished]:
        """Oldest first."""

    async def rated_place(self) -> int:
        """The place of the newest result that any skill takes in."""

    async def skills(self, keys: Collection[tuple[str, str]]) -> list[Skill]:
        """Those that there are, by game and subject."""

    async def best_skills(self, game: str, limit: int) -> list[Skill]:
        """Of players, by `mu - 2 * sigma`."""

    async def save_skills(self, skills: Sequence[Skill]) -> None: ...

    async def save_tournament(
        self, tournament: str, organiser: str, updated: float, frame: bytes
    ) -> bool:
        """False, with nothing changed, if the id is another organiser's."""

    async def tournaments(self, only: str | None, limit: int) -> list[tuple[str, bytes]]:
        """Organisers and frames, the one that changed last first."""

    async def close(self) -> None: ...
