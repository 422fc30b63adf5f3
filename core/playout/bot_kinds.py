"""The kinds of bot that games add, and the files that a spec of any kind names."""

import atexit
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from playout.errors import quoted
from playout.files import expand_home
from playout.games import working_games
from playout.hooks import NO_FILE, Hook, hooks_of, load_hook
from playout.loading import is_reference, locate
from playout.spec import HOUSE_KINDS, POLICY_KEYS, Spec, SpecError


class BotKind(ABC):
    """A kind of bot that a game lists in `Hooks.bot_kinds`. An instance is one spec of the kind."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        """Raises a `PlayoutError` for bad keys. It must start nothing."""
        self.keys = keys

    @abstractmethod
    def make_bot(self) -> Any:
        """A new `playout_bots.Bot`, for one seat of one match."""

    def files(self) -> list[Path]:
        """The files that the bot depends on. A run is resumed only if they are unchanged."""
        return []

    @classmethod
    def resolve_paths(cls, keys: Mapping[str, str], folder: Path) -> Mapping[str, str]:
        """The keys, with the paths in them counted from `folder`, which is absolute."""
        return keys

    @classmethod  # noqa: B027
    def shut_down(cls) -> None:
        """Ends what the kind's bots share, such as a pool of processes, before this one exits."""


COMMON_KINDS = {"exec": "playout_bots.programs.exec_kind:ExecKind"}
"""Every game has these."""

_loaded: set[type[BotKind]] = set()


@atexit.register
def shut_down_kinds() -> None:
    """A process that ends with `os._exit` calls this itself."""
    while _loaded:
        _loaded.pop().shut_down()


def check_spec(text: str) -> Spec:
    """The spec, if it names a bot that can be made here. Nothing is compiled, run or started."""
    spec = Spec.parse(text)
    if is_reference(spec.kind):
        locate(spec.kind)
    elif spec.kind in HOUSE_KINDS:
        spec.search_settings()
        for key in _policy_file_keys(spec):
            locate(spec.keys[key])
    else:
        added_kind(spec.kind)(spec.keys)
    return spec


def added_kind(name: str) -> type[BotKind]:
    """The kind that a game adds under this name."""
    hooks = games_with_kind(name)
    kinds: list[type[BotKind]] = [load_hook(hook) for hook in hooks.values()]
    if len(set(kinds)) > 1:
        raise SpecError(f"The games {' and '.join(hooks)} add different bots named {name}.")
    _loaded.add(kinds[0])
    return kinds[0]


def games_with_kind(name: str) -> dict[str, Hook]:
    """Game id → its hook, for each game that adds this kind of bot. There is at least one."""
    added = {game.id: {**COMMON_KINDS, **hooks_of(game).bot_kinds} for game in working_games()}
    if hooks := {game: kinds[name] for game, kinds in added.items() if name in kinds}:
        return hooks
    known = dict.fromkeys([*HOUSE_KINDS, *(kind for kinds in added.values() for kind in kinds)])
    raise SpecError(
        f"There is no bot {quoted(name)}; choose from {', '.join(known)} or file.py:Name."
    )


def spec_files(spec: Spec) -> list[Path]:
    """The files that a bot's code or data come from."""
    if is_reference(spec.kind):
        return [locate(spec.kind)[0]]
    if spec.kind in HOUSE_KINDS:
        policies = [locate(spec.keys[key])[0] for key in _policy_file_keys(spec)]
        return [*policies, *(expand_home(spec.keys[key]) for key in _path_keys(spec))]
    return added_kind(spec.kind)(spec.keys).files()


def resolve_paths(spec: Spec, folder: Path) -> Spec:
    """The spec as it reads in a file that lies in `folder`, such as a tournament's plan."""
    folder = folder.absolute()
    if is_reference(spec.kind):
        return Spec(str(folder / expand_home(spec.kind)), spec.keys)
    if spec.kind in HOUSE_KINDS:
        paths = {key: folder / expand_home(spec.keys[key]) for key in _path_keys(spec)}
        found = {key: str(path) for key, path in paths.items() if path.exists()}
        found |= {key: str(folder / expand_home(spec.keys[key])) for key in _policy_file_keys(spec)}
        return Spec(spec.kind, spec.keys | found)
    try:
        kind = added_kind(spec.kind)
    except SpecError:
        return spec  # `check_spec` refuses it, once the game that may add the kind is loaded.
    return Spec(spec.kind, dict(kind.resolve_paths(spec.keys, folder)))


def _policy_file_keys(spec: Spec) -> list[str]:
    return [key for key in POLICY_KEYS if is_reference(spec.keys.get(key, ""))]


def _path_keys(spec: Spec) -> list[str]:
    """The keys of a house kind's spec that some game declares as a `Path`."""
    written = spec.search_settings().game_keys
    if not written:
        return []
    declared = (hooks_of(game).spec_keys.model_fields for game in working_games())
    paths = {
        key
        for fields in declared
        for key, field in fields.items()
        if field.annotation in (Path, Path | None)
    }
    return [key for key, value in written.items() if key in paths and value != NO_FILE]
