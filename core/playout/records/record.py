"""A match as it stands, without the detours of its log."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from playout.client.following import advance
from playout.protocol.base import OMIT_NONE, Model
from playout.protocol.frames import Event
from playout.protocol.parts import Clocks, Occupant, Result, TimeControl
from playout.protocol.replies import Moved, Snapshot
from playout.protocol.reviews import ReviewedMove
from playout.protocol.stats import Stats


class RecordedMove(Model):
    move: str
    notation: str
    seat: str | None = None
    """Null in the opening that the match was created with."""
    clocks: Clocks = None
    """Milliseconds left after the move."""
    stats: Stats | None = None
    review: Annotated[ReviewedMove | None, OMIT_NONE] = None


class Record(Model):
    version: Literal[1] = 1
    match: str
    game: str
    options: dict[str, Any]
    seats: dict[str, Occupant | None]
    clock: TimeControl | None
    rated: bool
    tournament: str | None = None
    tags: dict[str, str] | None = None
    imported: bool = False
    created: float
    start: str
    moves: list[RecordedMove]
    position: str
    outcome: Result | None
    """Null while the match goes on."""

    @classmethod
    def of(cls, events: Iterable[Event]) -> Self:
        """From a match's whole log. Moves that were taken back are left out."""
        events = iter(events)
        match = next(events)
        if not isinstance(match, Snapshot):
            raise ValueError("A match's log begins with a snapshot.")
        opening = zip(match.moves, match.notation, strict=True)
        moves = [RecordedMove(move=move, notation=notation) for move, notation in opening]
        for event in events:
            match = advance(match, event)
            if isinstance(event, Moved):
                moves.append(RecordedMove.model_validate(event, from_attributes=True))
            del moves[len(match.moves) :]
        return cls.model_validate({**dict(match), "moves": moves})

    def add_review(self, moves: Iterable[ReviewedMove]) -> None:
        for reviewed in moves:
            self.moves[reviewed.ply].review = reviewed
