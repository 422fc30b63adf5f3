"""Kernels: what a game gives the search, which is its rules and an evaluator, compiled."""

from importlib.metadata import entry_points

from playout.game import Game
from playout.hooks import load_hook
from playout.spec import SearchSettings
from playout_bots.jit.native import Array, inline, jit
from playout_bots.kernels.evaluator import CUT_OFF, ENDED, PROVEN, WON
from playout_bots.kernels.kernel import Kernel
from playout_bots.kernels.rules import CHANCE
from playout_bots.kernels.trial import Trial, note_move, random_below, random_index, random_share
from playout_bots.kernels.tuning import Tuning

__all__ = [
    "CHANCE",
    "CUT_OFF",
    "ENDED",
    "PROVEN",
    "WON",
    "Array",
    "Kernel",
    "Trial",
    "Tuning",
    "inline",
    "jit",
    "note_move",
    "random_below",
    "random_index",
    "random_share",
]


def find_kernel(game: type[Game], kind: str, settings: SearchSettings) -> Kernel:
    """The kernel that this kind of bot searches the game with.

    A game brings its own as the class attribute `kernel`, or as an entry point in the group
    `playout.kernels` that is named by its id: a `Kernel` class, a function with the same
    arguments that picks one, or the `module:name` of either. Other games are interpreted.
    """
    settings.keys_for(game)
    kernel: Kernel = load_hook(game.kernel or _installed(game.id))(kind, settings)
    return kernel


def _installed(game_id: str) -> str:
    found = [entry.value for entry in entry_points(group="playout.kernels", name=game_id)]
    return found[0] if found else "playout_bots.kernels.interpreted:InterpretedKernel"
