"""Tournaments that the server runs. Their state comes as `standings`, like any other's."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playout.protocol.base import Message, Model, Word
from playout.protocol.parts import MoveTime, TimeControl
from playout.protocol.requests import Who

Format = Literal["round-robin", "swiss", "ladder"]


class ContestPlan(Model):
    """Entrants meet at tables, one entrant to a seat, and move on a seat for each game."""

    title: Annotated[str, Field(min_length=1, max_length=200)]
    game: Word
    format: Format = "round-robin"
    rounds: Annotated[int, Field(ge=1, le=100)] | None = None
    """Of a Swiss, by default one more than a knock-out would take. In a round robin, how often
    each table meets: by default once. A ladder goes on until it is stopped."""
    games: Annotated[int, Field(ge=1, le=100)] | None = None
    """At each table. By default, one for each seat."""
    seats: Annotated[list[Word], Field(max_length=16)] | None = None
    """The seats in play; by default those that are not optional."""
    position: str | None = None
    options: dict[str, Any] | None = None
    clock: TimeControl | None = None
    move_time: MoveTime | None = None
    rated: bool = False
    openings: bool = True
    """A table of bots that goes through all seats gets a random opening for each such turn."""
    wait: Annotated[float, Field(gt=0, le=7 * 86_400)] = 120
    """Seconds after which an entrant that is away, or does not sit down, loses a game."""
    rest: Annotated[float, Field(ge=0, le=86_400)] = 10
    """Seconds between the rounds of a ladder."""
    concurrency: Annotated[int, Field(ge=1, le=256)] = 64
    """The most games at once."""


class Organise(Message):
    """Opens a tournament to entrants. For organisers. Answered by `standings`."""

    type: Literal["organise"] = "organise"
    plan: ContestPlan


class Enter(Message):
    """Enters a tournament that has not begun, or a ladder. Answered by `ok`."""

    type: Literal["enter"] = "enter"
    tournament: Word
    who: Who | None = None
    """From the organiser: an `@name` or a house bot's spec. By default, the sender."""


class Withdraw(Message):
    """Leaves a tournament, and so loses the games that are drawn already. Answered by `ok`."""

    type: Literal["withdraw"] = "withdraw"
    tournament: Word
    who: Who | None = None
    """As in `enter`."""


class Direct(Message):
    """Starts one of the sender's tournaments, or ends it as it stands. Answered by `ok`."""

    type: Literal["direct"] = "direct"
    tournament: Word
    action: Literal["start", "stop"]
