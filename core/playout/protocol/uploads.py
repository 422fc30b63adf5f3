"""Games that were played elsewhere, brought in to be replayed."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playout.protocol.base import OMIT_NONE, Count, Message, Model, Share, Word
from playout.protocol.parts import MAX_OPENING_MOVES, Result, Tags, TimeControl


class ImportedMove(Model):
    move: Word
    clock: Annotated[Count | None, OMIT_NONE] = None
    """The mover's milliseconds left."""
    value: Annotated[Share | None, OMIT_NONE] = None
    """The mover's expected score, by whoever annotated the game."""


class Upload(Message):
    """Puts a finished game into the history, unrated. Answered by `imported`."""

    type: Literal["import"] = "import"
    game: Word
    position: str | None = None
    options: dict[str, Any] | None = None
    moves: Annotated[list[ImportedMove], Field(max_length=MAX_OPENING_MOVES)]
    players: Annotated[dict[Word, Word], Field(max_length=16)]
    """Seat → a name, which stands for no player of this server."""
    outcome: Result
    clock: TimeControl | None = None
    created: Annotated[float, Field(ge=-(3 * 10**10), le=10**11)] | None = None
    """When it was played, as Unix time."""
    tags: Tags = {}
    """What else the file said of it, such as the event. They come back in an export."""


class Imported(Message):
    """The game is in the history."""

    type: Literal["imported"] = "imported"
    match: str
    new: bool
    """False if this very game had been imported before."""
