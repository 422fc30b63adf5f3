"""What all servers of a site must hear of, apart from the events of matches."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field

from playout.protocol.parts import Occupant, SiteRules


class Dismissal(BaseModel):
    """Closes a player's connections."""

    type: Literal["dismissal"] = "dismissal"
    player: str
    code: int
    reason: str
    only: str | None = None
    """A device, as the hash of its token in hexadecimal."""
    but: str | None = None


class RulesChanged(BaseModel):
    type: Literal["rules_changed"] = "rules_changed"
    rules: SiteRules


class ContestChanged(BaseModel):
    """Its status or its entrants."""

    type: Literal["contest_changed"] = "contest_changed"
    tournament: str


class StandingsChanged(BaseModel):
    type: Literal["standings_changed"] = "standings_changed"
    tournament: str


class RecordsRevised(BaseModel):
    """Finished matches have been changed or dropped."""

    type: Literal["records_revised"] = "records_revised"


class Arrived(BaseModel):
    type: Literal["arrived"] = "arrived"
    occupant: Occupant
    games: list[str] | None
    capacity: int | None
    ready: bool
    owner: str | None
    since: float


class Left(BaseModel):
    type: Literal["left"] = "left"
    player: str


class ServerGone(BaseModel):
    type: Literal["server_gone"] = "server_gone"


Notice = Dismissal | RulesChanged | ContestChanged | StandingsChanged | RecordsRevised
AnyNotice = Annotated[Notice | Arrived | Left | ServerGone, Field(discriminator="type")]
N = TypeVar("N", bound=Notice)


async def _tell_nobody(notice: Notice) -> None:
    pass


class Notices:
    def __init__(self) -> None:
        self._listeners: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)
        self.tell_others: Callable[[Notice], Awaitable[None]] = _tell_nobody

    def listen(self, kind: type[N], listener: Callable[[N], object]) -> None:
        self._listeners[kind].append(listener)

    async def post(self, notice: Notice) -> None:
        self.deliver(notice)
        await self.tell_others(notice)

    def deliver(self, notice: Notice) -> None:
        for listener in self._listeners[type(notice)]:
            listener(notice)
