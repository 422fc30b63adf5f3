"""How many games to play at once in one process."""

from playout.cores import usable_cores
from playout.game import Game
from playout.spec import HOUSE_KINDS, Spec
from playout_bots.kernels import find_kernel


def workers_for(start: Game, specs: list[str]) -> int:
    """Python code runs on one core, so more would only take time from timed bots."""
    threads = 1
    for spec in map(Spec.parse, specs):
        if spec.kind not in HOUSE_KINDS:
            return 1
        settings = spec.search_settings()
        if spec.kind != "random" and not find_kernel(type(start), spec.kind, settings).compiled:
            return 1
        threads = max(threads, settings.threads)
    return max(usable_cores() // threads, 1)
