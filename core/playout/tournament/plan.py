"""What a run is to play, from flags or from a TOML file."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from playout.loading import is_reference
from playout.protocol.parts import MoveTime, TimeControl
from playout.protocol.runs import Adjudication
from playout.protocol.standings import MAX_ENTRANTS
from playout.spec import HOUSE_KINDS, Spec
from playout.time_control import read_time_control
from playout.tournament.schedule import Schedule, pairings

GENERATED, NONE = "generated", "none"
UNTIMED_CONCURRENCY = 8
LARGEST_SPRT_BOUND = 1000
LONGEST_NAME = 60
"""That leaves room for a number within the server's limit."""


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Entrant(Strict):
    spec: str
    name: Annotated[str, Field(min_length=1, max_length=64)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_spec(cls, value: Any) -> Any:
        return {"spec": value} if isinstance(value, str) else value

    def parsed(self) -> Spec | None:
        """None for the `@name` of a connected bot."""
        return None if self.spec.startswith("@") else Spec.parse(self.spec)


class AdjudicationTable(Adjudication):
    model_config = Strict.model_config


def _clock(value: Any) -> Any:
    return read_time_control(str(value)) if isinstance(value, str | int | float) else value


def _switch(value: Any) -> Any:
    return ({} if value else None) if isinstance(value, bool) else value


def _bounds(value: Any) -> Any:
    return value.split(",") if isinstance(value, str) else value


Elo = Annotated[float, Field(ge=-LARGEST_SPRT_BOUND, le=LARGEST_SPRT_BOUND)]


class Plan(Strict):
    game: str
    bots: Annotated[list[Entrant], Field(min_length=2, max_length=MAX_ENTRANTS)]
    title: Annotated[str, Field(max_length=100)] | None = None
    format: Literal["round-robin", "gauntlet"] = "round-robin"
    games: Annotated[int, Field(ge=1, le=10**7)] | None = None
    """For each pairing."""
    concurrency: Annotated[int, Field(ge=1, le=256)] | None = None
    clock: Annotated[TimeControl | None, BeforeValidator(_clock)] = None
    move_time: MoveTime | None = None
    bot_memory: Annotated[int, Field(ge=64, le=2**20)] = 1024
    """Megabytes, for each Python bot that is `is_confined`."""
    prepare_time: MoveTime = 40
    position: str | None = None
    options: dict[str, Any] = {}
    duel: bool = False
    openings: str | None = None
    """`generated`, `none` or a file. By default generated, unless a position is given."""
    seed: Annotated[int, Field(ge=0)] | None = None
    sprt: Annotated[tuple[Elo, Elo] | None, BeforeValidator(_bounds)] = None
    adjudicate: Annotated[AdjudicationTable | None, BeforeValidator(_switch)] = None
    rated: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.sprt and (len(self.bots) != 2 or self.sprt[0] >= self.sprt[1]):
            raise ValueError("An SPRT takes two bots, and a lower and a higher Elo, such as 0,10")
        if self.rated and self.adjudicate:
            raise ValueError("Rated games are played to their end, so they cannot be adjudicated")
        return self

    @property
    def opening_source(self) -> str:
        return self.openings or (NONE if self.position else GENERATED)

    @property
    def games_each(self) -> int:
        return self.games or (100_000 if self.sprt else 2)

    def is_confined(self, spec: Spec) -> bool:
        """Whether it is a Python bot that runs under limits, in a process that a fault ends."""
        return is_reference(spec.kind) and bool(self.move_time or spec.kind.lower().endswith(".py"))

    def schedule(self, *, solo: bool) -> Schedule:
        return Schedule(pairings(len(self.bots), self.format), self.games_each, solo=solo)

    def names(self) -> list[str]:
        """One for each bot, no two alike."""
        names: list[str] = []
        for bot in self.bots:
            wanted = shortened(bot.name or bot.spec.removeprefix("@"))
            choices = (wanted, *(f"{wanted} {number}" for number in range(2, MAX_ENTRANTS + 2)))
            names.append(next(name for name in choices if name not in names))
        return names

    def heading(self) -> str:
        names = self.names()
        return self.title or (
            " vs ".join(names) if len(names) == 2 else f"{len(names)}-bot {self.format}"
        )

    def games_at_once(self, cores: int) -> int:
        """By default, games that are played by time leave each search a core of its own."""
        if self.concurrency:
            return self.concurrency
        specs = [bot.parsed() or Spec("@", {}) for bot in self.bots]
        if not (self.clock or self.move_time) and all(map(_is_untimed, specs)):
            return max(UNTIMED_CONCURRENCY, cores)
        threads = max(s.search_settings().threads if s.kind in HOUSE_KINDS else 1 for s in specs)
        return max(1, (cores - 1) // threads)


def _is_untimed(spec: Spec) -> bool:
    return spec.kind == "random" or ("sims" in spec.keys and "movetime" not in spec.keys)


def shortened(name: str) -> str:
    """Specs tend to differ at their ends, so a long one loses its folders, and then its middle."""
    if len(name) > LONGEST_NAME:
        name = re.sub(r"[^=:,]*/", "", name) or name
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
