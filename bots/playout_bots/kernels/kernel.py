"""A kernel: what a game gives the search, which is its rules and an evaluator."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, ClassVar

from playout.errors import PlayoutError
from playout.protocol.stats import Stats
from playout.spec import SearchSettings
from playout_bots.jit.dispatch import code_of, register
from playout_bots.kernels.rules import REQUIRED
from playout_bots.kernels.tuning import Tuning


class Kernel(ABC):
    """The Python side of a kernel. Each bot makes its own."""

    Board: ClassVar[type]
    """The class of what `load` returns."""
    code: ClassVar[Sequence[Callable[..., Any]]] = ()
    """The rules: functions named and shaped like those in `rules.py`."""
    evaluator: ClassVar[Sequence[Callable[..., Any]]] = ()
    """The same for `evaluator.py`. They may also stand in `code`."""
    compiled: ClassVar[bool] = True
    always_returns: ClassVar[bool] = False
    """Lets it run in its caller's thread, with warm caches. Ctrl-C then cannot end a loop in it."""
    shapes_rewards: ClassVar[bool] = False
    """Whether its scores differ from the game's on purpose."""
    table_bytes = 0
    """How much of the spec's `memory` it takes for tables of its own. The tree gets the rest."""
    contempt = 0.0
    """How much less than a draw a repetition is worth to the root's mover. Set before `load`."""

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls) or "evaluator" in vars(cls):
            cls.always_returns = vars(cls).get("always_returns", False)  # New code, so no credit.
            register(cls.Board, [*cls.code, *cls.evaluator])
            if missing := [name for name in REQUIRED if name not in code_of(cls.Board)]:
                raise PlayoutError(f"The kernel {cls.__name__} lacks {', '.join(missing)}.")

    def __init__(self, kind: str, settings: SearchSettings) -> None:
        self.kind = kind
        self.settings = settings

    @abstractmethod
    def load(self, position: Any) -> Any:
        """A board whose root is this position of the game, with parts of the same types each time.

        Called once for each thread and search, on the clock: keep slow tables on `self`.
        """

    @abstractmethod
    def name(self, move: int) -> str:
        """A move as the game's `legal` writes it."""

    def tune(self, tuning: Tuning, position: Any) -> Tuning:
        """The search's tunables for this game, given those of the kind. The spec comes on top."""
        return tuning

    def shortlist(self, position: Any, dice: Random | None) -> Sequence[str]:
        """The only moves worth searching, by a book or a tablebase. Empty stands for all.

        There are no `dice` in an analysis, which wants the best move and not a varied one.
        """
        return ()

    def forget(self) -> None:  # noqa: B027
        """Empties whatever it keeps from one search for the next."""

    def model(self, position: Any) -> Any:
        """The position as a `Game` that follows this kernel's rules, where those are simplified."""
        return position

    def annotate(self, stats: Stats, position: Any, boards: Sequence[Any]) -> None:  # noqa: B027
        """Adds to a report. No thread is using its board meanwhile."""
