"""What goes into the event log, and what comes back out of it."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from playout_server.store.packing import Packer
from playout_server.store.sides import Side

HOLD = 0
"""In the place of a `seq`: the entry holds a clock or lets it run, and is no numbered event."""
FRAMES_AT_ONCE = 32

Row = tuple[object, ...]


class Opened(NamedTuple):
    game: str
    unlisted: bool
    terms: str
    rematch_of: str | None


class Closed(NamedTuple):
    snapshot: str
    players: Sequence[str]
    sides: Sequence[Side]
    rated: bool
    tournament: str | None
    creator: str
    """The player against whom the match's bytes are counted."""


class Change(NamedTuple):
    """New entries of one match. They take the next places in the log of all matches."""

    match: str
    first_seq: int
    frames: Sequence[bytes]
    at: float
    """Unix time."""
    opened: Opened | None = None
    closed: Closed | None = None


class Entry(NamedTuple):
    cursor: int
    """Its place in the log of all matches, from 1."""
    match: str
    seq: int
    at: float | None
    """Release 0.1 kept no time."""
    frame: bytes
    terms: str | None
    """With a match's first event."""


class Appended(NamedTuple):
    news: Sequence[Entry] = ()
    """What other servers had logged that this one has not seen. The changes come after it."""
    lost: Collection[str] = ()
    """The matches whose changes were left out, since they did not know of the news."""
    cursor: int | None = None
    """The place before the changes, if others may have moved it."""


@dataclass
class Rows:
    """Changes as the rows of their tables. Each begins with its match's id."""

    matches: list[Row] = field(default_factory=list)
    events: list[tuple[str, int, float, bytes, bytes | None]] = field(default_factory=list)
    results: list[tuple[str, Closed]] = field(default_factory=list)

    @classmethod
    async def of(cls, changes: Sequence[Change], packer: Packer) -> "Rows":
        rows, packed = cls(), 0
        for match, first_seq, frames, at, opened, closed in changes:
            if opened:
                rows.matches.append((match, *opened))
            for seq, event in enumerate(frames, first_seq):
                frame, search = packer.pack(match, seq, event) if first_seq else (event, None)
                rows.events.append((match, seq, at, frame, search))
                if frame is not event and (packed := packed + 1) % FRAMES_AT_ONCE == 0:
                    await asyncio.sleep(0)
            if closed:
                rows.results.append((match, closed))
                packer.forget(match)
        return rows
