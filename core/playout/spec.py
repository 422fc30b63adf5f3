"""Bot specs: `KIND[:key=value,...]`."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from playout.errors import PlayoutError, first_problem, quoted
from playout.files import is_file
from playout.game import Game
from playout.games import working_games
from playout.hooks import NO_FILE, SpecKeys, hooks_of
from playout.levels import TOP_LEVEL
from playout.loading import is_reference
from playout.policies import policy_names

Keys = TypeVar("Keys", bound=SpecKeys)

SEARCHING_KINDS = ("mcts", "classic")
HOUSE_KINDS = (*SEARCHING_KINDS, "random")
"""The only kinds that a spec from the network can name."""

FILE_KIND = re.compile(r"(?!\w{2,}\s*:)(.+?\.py(?::\w*)?)\s*(?:[:,](.*))?", re.IGNORECASE)
"""`path/to/file.py:Name` is a kind too, with a colon of its own, and on Windows with two."""


POLICY_KEYS = ("policy", "select", "backup", "final")
TUNABLE = "tuning."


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
    policy: str | None = Field(None, description="A policy by its name, or a file of its functions")
    select: str | None = Field(None, description="Only its selection, or `file.py:function`")
    backup: str | None = Field(None, description="Only its backup, or `file.py:function`")
    final: str | None = Field(None, description="Only its final move, or `file.py:function`")

    # Improvements of `mcts`, each of which can be switched off to see what it is worth.
    reuse: bool = Field(True, description="Keep the tree from one move to the next")
    transpositions: bool = Field(True, description="Merge lines that reach the same position")
    proofs: bool = Field(True, description="Use certain results, such as an escape once found")

    game_keys: dict[str, str] = Field({}, description="The keys that the game adds, as written")
    tunables: dict[str, str] = Field({}, description="The keys `tuning.NAME`, as written")

    @field_validator(*POLICY_KEYS)
    @classmethod
    def _is_a_policy(cls, text: str | None) -> str | None:
        if text and not is_reference(text) and text not in policy_names():
            raise ValueError(f"choose from {', '.join(policy_names())}, or give a file.py")
        return text

    @property
    def asks_for_the_tree(self) -> bool:
        """Whether it has a key that only the tree search, and not the planner, can follow."""
        has_policy = any(getattr(self, key) for key in POLICY_KEYS)
        return bool(has_policy or self.weaker_level or not (self.proofs and self.transpositions))

    @property
    def weaker_level(self) -> int | None:
        """The level, unless that is full strength."""
        return None if self.level == TOP_LEVEL else self.level

    def read_keys(self, keys: type[Keys]) -> Keys:
        """The game's own keys, checked."""
        try:
            return keys.model_validate(self.game_keys)
        except ValidationError as error:
            raise SpecError(f"Bad key {first_problem(error)}.") from None

    def keys_for(self, game: type[Game]) -> SpecKeys:
        """`read_keys`, refusing a key that this game would ignore."""
        keys = hooks_of(game).spec_keys
        for key in self.game_keys:
            if key not in keys.model_fields:
                known = ", ".join((*COMMON_KEYS, *keys.model_fields))
                raise SpecError(f"There is no key {quoted(key)} in {game.id}; there are {known}.")
        return self.read_keys(keys)


COMMON_KEYS = tuple(
    key for key in SearchSettings.model_fields if key not in ("game_keys", "tunables")
)


@dataclass(frozen=True)
class Spec:
    kind: str
    keys: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, _, rest = (part.strip() for part in text.partition(":"))
        if os.path.isabs(text) and text.lower().endswith(".py") and is_file(text):  # noqa: PTH117
            kind, rest = text, ""  # Its name may hold anything.
        elif file := FILE_KIND.fullmatch(text.strip()):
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

    def house_settings(self, game: type[Game]) -> SearchSettings:
        """`search_settings` for a spec from the network, which must not name a file."""
        settings = self.search_settings()
        for key, text in self.keys.items():
            if key.startswith(TUNABLE) or (key in POLICY_KEYS and is_reference(text)):
                raise SpecError(f"House bots take no such {quoted(key)}; start a bot to use it.")
        for key, value in settings.keys_for(game):
            if isinstance(value, Path) and self.keys.get(key, NO_FILE) != NO_FILE:
                raise SpecError(f"House bots play with their own {key}; start a bot to use others.")
        return settings

    def search_settings(self) -> SearchSettings:
        """The checked keys of a house kind. Any other kind is refused."""
        if self.kind not in HOUSE_KINDS:
            known = ", ".join(HOUSE_KINDS)
            raise SpecError(f"There is no house bot {quoted(self.kind)}; choose from {known}.")
        common = {key: value for key, value in self.keys.items() if key in COMMON_KEYS}
        others = {key: value for key, value in self.keys.items() if key not in COMMON_KEYS}
        game_keys = {key: value for key, value in others.items() if not key.startswith(TUNABLE)}
        tunables = {key.removeprefix(TUNABLE): others[key] for key in others.keys() - game_keys}
        if game_keys:
            self._require_a_game_with(game_keys)
        if "level" in self.keys and self.kind != "mcts":
            raise SpecError(f"{self.kind} has no levels; mcts has, as in mcts:level=3.")
        try:
            return SearchSettings.model_validate(
                {**common, "game_keys": game_keys, "tunables": tunables}
            )
        except ValidationError as error:
            if error.errors()[0]["loc"] == ("level",):
                level = quoted(self.keys["level"])
                raise SpecError(f"There is no level {level}; choose 1 to {TOP_LEVEL}.") from None
            raise SpecError(f"Bad key {first_problem(error)}.") from None

    def _require_a_game_with(self, keys: Iterable[str]) -> None:
        """The game is not known yet, but a misspelt key can be refused already."""
        added = [key for game in working_games() for key in hooks_of(game).spec_keys.model_fields]
        for key in keys:
            if key not in added:
                known = ", ".join(dict.fromkeys((*COMMON_KEYS, *added)))
                raise SpecError(f"{self.kind} has no key {quoted(key)}; it has {known}.")


@lru_cache(maxsize=1024)
def canonical_spec(text: str) -> str:
    """One spelling for all the ways to write a house bot. Any other text stays as it is."""
    try:
        spec = Spec.parse(text)
        settings = spec.search_settings()
    except SpecError:
        return text
    keys = settings.model_dump(exclude_defaults=True, exclude={"game_keys", "tunables"})
    if keys.get("level") == TOP_LEVEL:
        del keys["level"]
    keys |= sorted(settings.game_keys.items())
    keys |= sorted((TUNABLE + name, value) for name, value in settings.tunables.items())
    if spec.kind == "random":
        keys = {key: value for key, value in keys.items() if key == "seed"}
    return str(Spec(spec.kind, {key: _plain_value(value) for key, value in keys.items()}))


def _plain_value(value: object) -> str:
    if isinstance(value, float):
        return str(value + 0.0).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool) else str(value)
