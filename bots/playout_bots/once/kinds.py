"""Which kernel a bot searches with: that of its nets, if it has any."""

import inspect
from pathlib import Path

from playout.files import expand_home
from playout.hooks import NO_FILE
from playout.once import Rules
from playout.spec import SearchSettings, SpecError
from playout_bots.once.guided import GuidedKernel
from playout_bots.once.kernel import OnceKernel
from playout_bots.once.net.weights import read_weights


def kernel(game: type[Rules], kind: str, settings: SearchSettings) -> OnceKernel:
    asked = settings.game_keys.get("nets")
    if kind != "mcts" and asked not in (None, NO_FILE):
        raise SpecError(f"{kind} plays without nets; write mcts:nets={asked}.")
    file = expand_home(asked) if asked else _own_nets(game)
    if kind != "mcts" or asked == NO_FILE or file is None:
        return OnceKernel(kind, settings)
    return GuidedKernel(kind, settings, read_weights(file, game))


def _own_nets(game: type[Rules]) -> Path | None:
    """A variant does not inherit those of a game with another id."""
    owner = next(base for base in game.__mro__ if "nets" in vars(base))
    if game.nets is None or getattr(owner, "id", None) != game.id:
        return None
    return Path(inspect.getfile(owner)).parent / expand_home(game.nets)
