"""What a game may offer beyond its rules. The games that ship use nothing else.

A game sets `hooks = Hooks(...)` in its class. A function or class is given either as itself or as
`"module:name"`, which is imported on first use: so a server never loads what only bots need.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from playout.errors import PlayoutError
from playout.game import Game
from playout.levels import Levels
from playout.loading import LoadError, describe

Hook = str | Callable[..., Any]


class SpecKeys(BaseModel):
    """The keys that a game adds to the specs of `mcts` and `classic`.

    One of type `Path` names a file, and is refused in a spec from the network.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


NO_FILE = "none"
"""The value by which a key of type `Path` asks for no file."""


class NetKeys(SpecKeys):
    """For a game that can learn."""

    nets: Path | None = None
    """A file from `playout train`, or `none`."""


class FileFormat(NamedTuple):
    write: Hook
    """Takes a match's `Record`, and returns its text."""
    read: Hook | None = None
    """Takes the `Path` of a file. Yields an `Entry` for each game, which reads as an `Upload`."""


@dataclass(frozen=True, kw_only=True)
class Hooks:
    spec_keys: type[SpecKeys] = SpecKeys
    levels: Levels = field(default_factory=Levels)
    formats: Mapping[str, FileFormat] = field(default_factory=dict)
    """File formats besides JSON, by their extension."""
    book: Hook | None = None
    """Takes the `Path` of a book of openings. Yields a `playout.books.Entry` for each."""
    book_formats: str = "a list of positions"
    """What `book` reads, for the message about a file in which it finds nothing."""
    bot_kinds: Mapping[str, Hook] = field(default_factory=dict)
    """Subclasses of `playout.bot_kinds.BotKind`, by the name that starts their specs."""
    start_generator: Hook | None = None
    """Takes a seed, and returns a start's text. Runs vary by it instead of by random moves."""
    expected_score: Hook | None = None
    """Takes a search's value, and returns the score that strong play would get. Reviews use it."""
    move_number: Hook | None = None
    """Takes a position, and returns what stands before its move in a review, such as `12...`."""
    solver: Hook | None = None
    """Takes a one-seat position, and returns `Solved`."""
    node_label: Hook | None = None
    """Takes a position, and returns a few characters that the lab shows instead of the move."""
    terminal_board: Hook | None = None
    """The widget that draws a position in a terminal."""
    trainer: Hook | None = None
    """Does `playout train` in the place of self-play. It takes the folder, and the flags given."""
    stand_in: Hook | None = None
    """An interpreted kernel for the low levels while the real one compiles."""
    gives_way: bool = False
    """For a game that ships: a user's game with the same id takes its place."""


NO_HOOKS = Hooks()


def hooks_of(game: type[Game]) -> Hooks:
    """A variant does not inherit the hooks of a game with another id, whose rules they assume.

    A base class for many games, such as `Rules`, gives their spec keys as `common_hooks`.
    """
    common: Hooks = getattr(game, "common_hooks", NO_HOOKS)
    for base in game.__mro__:
        if isinstance(own := vars(base).get("hooks"), Hooks):
            if getattr(base, "id", game.id) != game.id:
                break
            return replace(own, spec_keys=common.spec_keys) if own.spec_keys is SpecKeys else own
    return common


def load_hook(hook: Hook) -> Any:
    try:
        return resolve_name(hook) if isinstance(hook, str) else hook
    except PlayoutError:
        raise
    except Exception as error:
        raise LoadError(f"Cannot load {hook}: {describe(error)}") from error
