"""A match at one moment."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple, Self

from pydantic import BaseModel

from playout.dates import tagged_date
from playout.game import Game
from playout.protocol.parts import Clocks, MatchSummary, Occupant, Result, Status, TimeControl
from playout.protocol.replies import LONGEST_PREVIEW, Clock, ClockReason, Snapshot
from playout.protocol.runs import Adjudication
from playout.tournament.adjudication import Adjudicator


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
    move_time: float | None = None
    rated: bool = False
    """Whether the creator asked for that. `Match.rated` says whether it is."""
    stakes_others: bool = False
    """The creator does not speak for every player whose rating it moves."""
    unlisted: bool = False
    dice_seed: str | None = None
    """No viewer ever sees it."""
    created: float
    creator: str
    creator_name: str | None = None
    invited: dict[str, str] = {}
    """Seat → the player that it waits for. Any other reserved seat waits for a house bot."""
    bot_seats: list[str] = []
    """The seats that are reserved for bots of either sort."""
    rematch_of: str | None = None
    tournament: str | None = None
    adjudication: Adjudication | None = None
    tags: dict[str, str] | None = None
    imported: bool = False
    seat_seconds: float | None = None
    """In a tournament that the server runs: a seat that is still empty after this long loses."""

    @property
    def hosted(self) -> bool:
        """Whether it is a game of a tournament that the server runs."""
        return self.seat_seconds is not None

    @property
    def increment(self) -> float:
        return self.clock.increment if self.clock else 0


class Board(NamedTuple):
    """What clients are shown of a position. It is kept, since a game can be slow to work it out."""

    text: str
    view: dict[str, Any] | None
    legal: list[str]

    @classmethod
    def of(cls, position: Game, in_play: bool) -> Self:
        return cls(str(position), position.view(), list(position.legal()) if in_play else [])


@dataclass(slots=True)
class Match:
    """Fields are replaced, never changed in place, so that a shallow `copy` is a whole one."""

    id: str
    terms: Terms
    seats: dict[str, Occupant | None]
    reserved: dict[str, str]
    board: Board
    positions: tuple[Game, Game] | None = None
    """The first and the present one. A match read from its log has none until it is replayed."""
    since: float = 0
    """When the present turn, or the wait for players, began on the server's clock."""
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
    held_for: ClockReason | None = None
    """Why the clock of this turn stands, or was set."""
    draw: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    rated: bool = False
    unrated_reason: str | None = None
    adjudicator: Adjudicator | None = None
    taken_back: int = 0
    """The `seq` of the last take-back."""
    outcome: Result | None = None

    def copy(self) -> Self:
        return type(self)(*_all_fields(self))

    @property
    def first(self) -> Game:
        assert self.positions, "the match has not been replayed"
        return self.positions[0]

    @property
    def position(self) -> Game:
        assert self.positions, "the match has not been replayed"
        return self.positions[1]

    @property
    def casual(self) -> bool:
        return not (self.rated or self.terms.tournament)

    @property
    def binding(self) -> bool:
        """Whether its creator must let it run. A tournament that stops takes its own bots along."""
        return self.terms.hosted or (
            self.rated and (self.terms.stakes_others or not self.terms.tournament)
        )

    def replay(self, first: Game, moves: Iterable[str]) -> None:
        """Sets the position to the one that these moves, as people type them, lead to."""
        position, plies = walk(first, moves)
        self.moves = tuple(ply.move for ply in plies)
        self.notation = tuple(ply.notation for ply in plies)
        self.movers = tuple(ply.seat for ply in plies)
        self.positions = first, position
        self.turn = None if position.outcome() else position.turn()
        self.board = Board.of(position, self.turn is not None)

    def occupants(self) -> list[Occupant]:
        return [occupant for occupant in self.seats.values() if occupant]

    def seats_of(self, player: str) -> list[str]:
        return [seat for seat, held in self.seats.items() if held and held.player == player]

    def mover(self) -> Occupant | None:
        return self.seats.get(self.turn or "")

    def legal(self) -> Sequence[str]:
        return self.board.legal if self.turn else ()

    def invited(self) -> dict[str, str]:
        """Seat → the player that it still waits for."""
        return {seat: who for seat, who in self.terms.invited.items() if seat in self.reserved}

    def involved(self) -> set[str]:
        """The players who created it, sit in it or were invited to it."""
        seated = [occupant.player for occupant in self.occupants()]
        return {self.terms.creator, *self.terms.invited.values(), *seated}

    def everyone_moved(self) -> bool:
        return self.seats.keys() <= set(self.movers[self.terms.opening :])

    def seconds_left(self, seat: str, now: float) -> float:
        used = now - self.since if self.running and seat == self.turn else 0
        return self.clocks[seat] - max(used, 0)

    def clocks_at(self, now: float) -> Clocks:
        if not self.clocks:
            return None
        return {seat: max(round(1000 * self.seconds_left(seat, now)), 0) for seat in self.clocks}

    @property
    def is_timed(self) -> bool:
        return bool(self.clocks or self.terms.move_time)

    def with_clock(self, running: bool, reason: ClockReason | None, at: float, now: float) -> Self:
        """The turn begins anew, with the time that was left `at` an earlier moment."""
        match = self.copy()
        match.clocks = {seat: max(self.seconds_left(seat, at), 0) for seat in self.clocks}
        match.running, match.held_for, match.since = running, reason, now
        return match

    def clock_notice(self, now: float) -> Clock:
        clocks = self.clocks_at(now)
        return Clock(match=self.id, running=self.running, reason=self.held_for, clocks=clocks)

    def snapshot(self, now: float) -> Snapshot:
        return Snapshot(
            **self._outline(),
            seq=self.seq,
            move_time=self.terms.move_time,
            options=self.terms.options,
            start=self.terms.start,
            moves=list(self.moves),
            notation=list(self.notation),
            view=self.board.view,
            legal=list(self.legal()),
            clocks=self.clocks_at(now),
            draw=list(self.draw),
            hints=list(self.hints),
            unrated_reason=self.unrated_reason,
            tags=self.terms.tags,
        )

    def summary(self) -> MatchSummary:
        view = self.board.view if len(self.board.text) <= LONGEST_PREVIEW else None
        date = tagged_date(self.terms.tags or {}) if self.terms.imported else None
        return MatchSummary(**self._outline(), view=view, date=date, plies=len(self.moves))

    def _outline(self) -> dict[str, Any]:
        terms = self.terms
        return {
            "match": self.id,
            "game": terms.game,
            "status": self.status,
            "seats": self.seats,
            "reserved": self.reserved,
            "invited": self.invited(),
            "position": self.board.text,
            "turn": self.turn,
            "clock": terms.clock,
            "rated": self.rated,
            "unlisted": terms.unlisted,
            "creator": terms.creator,
            "rematch_of": terms.rematch_of,
            "tournament": terms.tournament,
            "imported": terms.imported,
            "created": terms.created,
            "outcome": self.outcome,
        }


# Every move copies its match, and this is several times quicker than `dataclasses.replace`.
_all_fields = attrgetter(*(part.name for part in fields(Match)))
