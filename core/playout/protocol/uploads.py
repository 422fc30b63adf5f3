"""Games that were played elsewhere, brought in to be replayed."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field, field_validator

from playout.errors import quoted
from playout.protocol.base import OMIT_NONE, Count, Message, Model, Share, Word
from playout.protocol.parts import MAX_OPENING_MOVES, Result, TimeControl
from playout.protocol.stats import Signed

MAX_TAG_CHARACTERS = 24_000
MAX_IMPORTED_NAME = 255
EARLIEST, LATEST = -(3 * 10**10), 10**11


class ImportedMove(Model):
    move: Word
    clock: Annotated[Count | None, OMIT_NONE] = None
    """The mover's milliseconds left."""
    value: Annotated[Share | None, OMIT_NONE] = None
    """The mover's expected score, by whoever annotated the game."""
    centipawns: Annotated[Signed | None, OMIT_NONE] = None
    """With `mate` and `depth`, what goes with `value` in the move's `stats`."""
    mate: Annotated[Signed | None, OMIT_NONE] = None
    depth: Annotated[Count | None, OMIT_NONE] = None


class Upload(Message):
    """Puts a finished game into the history, unrated. Answered by `imported`."""

    type: Literal["import"] = "import"
    game: Word
    position: str | None = None
    options: dict[str, Any] | None = None
    moves: Annotated[list[ImportedMove], Field(max_length=MAX_OPENING_MOVES)]
    players: Annotated[
        dict[Word, Annotated[str, Field(max_length=MAX_IMPORTED_NAME)]], Field(max_length=16)
    ]
    """Seat → a name, which stands for no player of this server."""
    outcome: Result
    """Its `reason` is empty if none is known."""
    clock: TimeControl | None = None
    created: Annotated[float, Field(ge=EARLIEST, le=LATEST)] | None = None
    """When it was played, as Unix time."""
    tags: dict[str, str] = {}
    """What else the file said of it, such as its `Date`. They come back in an export."""

    @field_validator("tags")
    @classmethod
    def _bound_tags(cls, tags: dict[str, str]) -> dict[str, str]:
        if sum(len(name) + len(value) for name, value in tags.items()) > MAX_TAG_CHARACTERS:
            longest = quoted(max(tags, key=lambda name: len(name) + len(tags[name])))
            limit = f"{MAX_TAG_CHARACTERS:,} characters in all"
            raise ValueError(f"they may have {limit}; the longest is {longest}")
        return tags


class Imported(Message):
    """The game is in the history."""

    type: Literal["imported"] = "imported"
    match: str
    new: bool
    """False if this very game had been imported before."""


class UploadFile(Message):
    """A part of a file of games. Answered by `ok`, and the last part by `file_imported`."""

    type: Literal["import_file"] = "import_file"
    name: Annotated[str, Field(min_length=1, max_length=255)]
    offset: Count = 0
    """The bytes in the parts before. 0 begins a new file."""
    data: Base64Bytes
    more: bool = False


class FileImported(Message):
    """How far the import of a file has come."""

    type: Literal["file_imported"] = "file_imported"
    matches: list[str]
    """The games that are in the history since the last of these frames."""
    errors: list[str]
    """Why each other game was skipped."""
    more: Annotated[bool | None, OMIT_NONE] = None
    """True if another `file_imported` follows."""
