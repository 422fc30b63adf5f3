"""Which chess kernel each kind of bot searches with."""

from playout.hooks import NO_FILE
from playout.spec import SearchSettings
from playout_bots.games.chess.evaluator.guided import GuidedKernel
from playout_bots.games.chess.kernel.classic import ClassicKernel
from playout_bots.kernels.kernel import Kernel


def kernel(kind: str, settings: SearchSettings) -> Kernel:
    guided = kind == "mcts" and settings.game_keys.get("nets") != NO_FILE
    return (GuidedKernel if guided else ClassicKernel)(kind, settings)
