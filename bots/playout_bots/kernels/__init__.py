"""Kernels: a game's rules once more, compiled, for the search to play out."""

from collections.abc import Callable
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from playout.game import Game
from playout.spec import SearchSettings

if TYPE_CHECKING:
    from playout_bots.kernels.interface import Kernel

SHIPPED = {
    "ten": "playout_bots.kernels.ten:TenKernel",
    "chess": "playout_bots.kernels.chess:kernel",
    "escape": "playout_bots.kernels.escape:kernel",
}


def find_kernel(game: type[Game], kind: str, settings: SearchSettings) -> "Kernel":
    """The kernel that this kind of bot searches the game with.

    A game brings its own as the class attribute `kernel`, or as an entry point in the group
    `playout.kernels` that is named by its id: a `Kernel` class, a function with the same
    arguments that picks one, or the `module:name` of either. Other games are interpreted.
    """
    source: str | Callable[[str, SearchSettings], Kernel] = (
        getattr(game, "kernel", None) or SHIPPED.get(game.id) or _installed(game.id)
    )
    make = resolve_name(source) if isinstance(source, str) else source
    return make(kind, settings)


def _installed(game_id: str) -> str:
    found = [entry.value for entry in entry_points(group="playout.kernels", name=game_id)]
    return found[0] if found else "playout_bots.kernels.interpreted:InterpretedKernel"
