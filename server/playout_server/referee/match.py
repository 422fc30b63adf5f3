"""A match at one moment."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple, Self

from pydantic import BaseModel

from playout.game import Game
from playout.protocol.parts import Clocks, Occupant, Result, Status, TimeControl
from playout.protocol.replies import Snapshot


class Ply(NamedTuple):
    seat: str
    move: str
    notation: str


def walk(position: Game, moves: Iterable[str]) -> tuple[Game, list[Ply]]:
    """Checks and plays moves as people type them."""
    plies = []
    for text in moves:
        if position.outcome():
            position.after(text)  # Raises the error for a move after the end.
        move = position.read_move(text)
        plies.append(Ply(position.turn(), move, position.notation(move)))
        position = position.play(move)
    return position, plies


class Terms(BaseModel):
    """What is settled when a match is created."""

    game: str
    options: dict[str, Any]
    start: str
    opening: int = 0
    """How many moves came with the request."""
    clock: TimeControl | None = None
    rated: bool = False
    unlisted: bool = False
    created: float
    creator: str
    invited: dict[str, str] = {}
    """Seat → the player that it waits for. Any other reserved seat waits for a house bot."""
    bot_seats: list[str] = []
    """The seats that are reserved for bots of either sort."""
    rematch_of: str | None = None
    tournament: str | None = None
    tags: dict[str, str] | None = None
    imported: bool = False


@dataclass(slots=True)
class Match:
    """Fields are replaced, never changed in place, so that a shallow `copy` is a whole one."""

    id: str
    terms: Terms
    seats: dict[str, Occupant | None]
    reserved: dict[str, str]
    first: Game
    position: Game
    since: float
    """When the present turn, or the wait for players, began on the monotonic clock."""
    status: Status = "open"
    seq: int = 0
    turn: str | None = None
    moves: tuple[str, ...] = ()
    notation: tuple[str, ...] = ()
    movers: tuple[str, ...] = ()
    clocks: dict[str, float] = field(default_factory=dict)
    """Seconds left at `since`. Empty without a time control."""
    running: bool = False
    """Whether the seat to move is being charged. It is not for the server's own troubles."""
    draw: tuple[str, ...] = ()
    taken_back: int = 0
    """The `seq` of the last take-back."""
    outcome: Result | None = None

    def copy(self) -> Self:
        return type(self)(*_all_fields(self))

    def replay(self, moves: Iterable[str]) -> None:
        """Sets the position to the one that these moves, as people type them, lead to."""
        position, plies = walk(self.first, moves)
        self.moves = tuple(ply.move for ply in plies)
        self.notation = tuple(ply.notation for ply in plies)
        self.movers = tuple(ply.seat for ply in plies)
        self.position = position
        self.turn = None if position.outcome() else position.turn()

    def occupants(self) -> list[Occupant]:
        return [occupant for occupant in self.seats.values() if occupant]

    def seats_of(self, player: str) -> list[str]:
        return [seat for seat, held in self.seats.items() if held and held.player == player]

    def mover(self) -> Occupant | None:
        return self.seats.get(self.turn or "")

    def legal(self) -> Sequence[str]:
        return self.position.legal() if self.turn else ()

    def hides_search(self) -> bool:
        """Whether statistics are kept from everyone for now. Every channel asks here."""
        return (
            self.terms.rated
            and self.outcome is None
            and any(occupant.kind == "human" for occupant in self.occupants())
        )

    def seconds_left(self, seat: str, now: float) -> float:
        used = now - self.since if self.running and seat == self.turn else 0
        return self.clocks[seat] - max(used, 0)

    def clocks_at(self, now: float) -> Clocks:
        if not self.clocks:
            return None
        return {seat: max(round(1000 * self.seconds_left(seat, now)), 0) for seat in self.clocks}

    def snapshot(self, now: float) -> Snapshot:
        terms = self.terms
        return Snapshot(
            match=self.id,
            seq=self.seq,
            game=terms.game,
            status=self.status,
            options=terms.options,
            seats=self.seats,
            reserved=self.reserved,
            start=terms.start,
            moves=list(self.moves),
            notation=list(self.notation),
            position=str(self.position),
            view=self.position.view(),
            turn=self.turn,
            legal=list(self.legal()),
            clock=terms.clock,
            clocks=self.clocks_at(now),
            draw=list(self.draw),
            rated=terms.rated,
            unlisted=terms.unlisted,
            tournament=terms.tournament,
            tags=terms.tags,
            imported=terms.imported,
            created=terms.created,
            outcome=self.outcome,
        )


# Every move copies its match, and this is several times quicker than `dataclasses.replace`.
_all_fields = attrgetter(*(part.name for part in fields(Match)))
