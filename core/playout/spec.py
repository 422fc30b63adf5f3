"""Bot specs: `KIND[:key=value,...]`."""

import re
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from playout.errors import PlayoutError, first_problem, quoted

HOUSE_KINDS = ("mcts", "classic", "random")
"""The only kinds that a spec from the network can name."""

TOP_LEVEL = 8
"""Full strength. The levels of `mcts` run from 1 to this."""

FILE_KIND = re.compile(r"(?!\w{2,}\s*:)(.+?\.py(?::\w*)?)\s*(?:[:,](.*))?", re.IGNORECASE)
"""`path/to/file.py:Name` is a kind too, with a colon of its own, and on Windows with two."""


class SpecError(PlayoutError):
    code = "bad_spec"


class SearchSettings(BaseModel):
    """The keys of a house kind. One that is left out takes the default for the game."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    level: int | None = Field(None, ge=1, le=TOP_LEVEL, description="How well `mcts` plays")
    sims: int | None = Field(None, ge=1, le=10**12, description="Simulations for each move")
    movetime: int | None = Field(None, ge=1, le=10**9, description="Milliseconds for each move")
    c: float | None = Field(None, ge=0, le=1000, description="The exploration constant")
    threads: int = Field(1, ge=1, le=256, description="Threads that share one tree")
    seed: int | None = Field(None, ge=0, lt=2**64, description="Makes a search repeatable")
    memory: int | None = Field(None, ge=1, le=2**20, description="Megabytes for the tree")

    # Improvements of `mcts`, each of which can be switched off to see what it is worth.
    reuse: bool = Field(True, description="Keep the tree from one move to the next")
    transpositions: bool = Field(True, description="Merge lines that reach the same position")
    proofs: bool = Field(True, description="Use certain results, such as an escape once found")
    model: Literal["exact", "greedy"] | None = Field(
        None, description="In escape, the pursuer that the search plans against"
    )
    weights: Literal["fitted", "hand"] | None = Field(
        None, description="In escape, the weights of the playout policy and the reward"
    )
    nets: str | None = Field(None, description="In chess, a file of nets from `playout train`")

    @property
    def weaker_level(self) -> int | None:
        """The level, unless that is full strength."""
        return None if self.level == TOP_LEVEL else self.level


@dataclass(frozen=True)
class Spec:
    kind: str
    keys: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, _, rest = (part.strip() for part in text.partition(":"))
        if file := FILE_KIND.fullmatch(text.strip()):
            kind, rest = file.groups("")
        if not kind:
            raise SpecError(f"{quoted(text)} names no bot; write one like mcts:movetime=250.")
        keys: dict[str, str] = {}
        for pair in filter(str.strip, rest.split(",")):
            key, _, value = (part.strip() for part in pair.partition("="))
            if not key or not value:
                raise SpecError(f"{quoted(pair)} in a bot spec should read key=value.")
            if key in keys:
                raise SpecError(f"The bot spec gives {quoted(key)} twice.")
            keys[key] = value
        return cls(kind, keys)

    def __str__(self) -> str:
        keys = ",".join(f"{key}={value}" for key, value in self.keys.items())
        return f"{self.kind}:{keys}" if keys else self.kind

    def house_settings(self) -> SearchSettings:
        """`search_settings` for a spec from the network, which must not name a file."""
        if "nets" in self.keys:
            raise SpecError("House bots play with their own nets; start a bot to use others.")
        return self.search_settings()

    def search_settings(self) -> SearchSettings:
        """The checked keys of a house kind. Any other kind is refused."""
        if self.kind not in HOUSE_KINDS:
            known = ", ".join(HOUSE_KINDS)
            raise SpecError(f"There is no house bot {quoted(self.kind)}; choose from {known}.")
        for key in self.keys:
            if key not in SearchSettings.model_fields:
                known = ", ".join(SearchSettings.model_fields)
                raise SpecError(f"{self.kind} has no key {quoted(key)}; it has {known}.")
        if "level" in self.keys and self.kind != "mcts":
            raise SpecError(f"{self.kind} has no levels; mcts has, as in mcts:level=3.")
        try:
            return SearchSettings.model_validate(self.keys)
        except ValidationError as error:
            if error.errors()[0]["loc"] == ("level",):
                level = quoted(self.keys["level"])
                raise SpecError(f"There is no level {level}; choose 1 to {TOP_LEVEL}.") from None
            raise SpecError(f"Bad key {first_problem(error)}.") from None
