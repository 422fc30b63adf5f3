"""What every bot is: something that chooses a move."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from playout.game import Game
from playout.protocol.parts import Occupant
from playout.protocol.stats import Stats
from playout.spec import SpecError
from playout.units import with_units
from playout_bots.players.reports import checked

STOP_SHARE = 0.8
"""Of the time for a move, after which `stop` is set."""


@dataclass
class Turn:
    """What a bot knows about the move it must make, besides the position."""

    start: Game
    """The match's first position."""
    moves: Sequence[str] = ()
    """The moves from `start` to now. A take-back makes them fewer."""
    time_left: float | None = None
    """Seconds on this seat's clock, or None in a match without one."""
    increment: float = 0
    stop: threading.Event = field(default_factory=threading.Event)
    """Set when the bot must answer at once."""
    on_report: Callable[[Stats], None] | None = None
    stats: Stats | None = None
    """The latest report."""
    clocks: Mapping[str, float] | None = None
    """Seconds on every seat's clock, or None in a match without one."""
    round: int = 1
    """The match's round in a tournament. A seeded bot should play each one differently."""
    pause: Callable[[], None] | None = None
    """A search calls this between slices of its work. It blocks while others have the threads."""
    analysing: bool = False
    """The best move is wanted, as for a hint, and not one that makes a game vary."""
    opponents: Sequence[Occupant] = ()
    """Who holds the other seats, where that is known."""
    move_time: float | None = None
    """The most seconds for this move, where the match sets that. `stop` is set shortly before."""
    only: Collection[str] = ()
    """If there are any, the moves to choose among, as a review asks. A bot may ignore them."""

    def report(self, stats: Stats | None = None, /, **fields: Any) -> None:
        """Show spectators the search so far, as a `Stats` or as its fields.

        The last report goes out with the move. A field that is not valid is left out.
        """
        if fields or type(stats) is not Stats:
            stats = checked(stats, fields)
        self.stats = with_units(stats, self.start)
        if self.on_report is not None:
            self.on_report(stats)


def seed_for(seed: int, turn: Turn) -> int:
    """A spec's seed in the first round, and in each other one that no spec can give."""
    return seed + (abs(turn.round - 1) << 64)


def require_game(bot: str, games: Collection[str] | None, game: str) -> None:
    """Refuses a game that is not among those that a bot plays. None stands for all."""
    if games is not None and game not in games:
        raise SpecError(f"{bot} does not play {game}; it plays {', '.join(games)}.")


class Bot(ABC):
    """One instance plays one seat of one match, so it may keep what it learns between moves.

    Its methods run off the event loop, one at a time, and may block.
    """

    games: ClassVar[tuple[str, ...] | None] = None
    """The ids of the games that it plays, or None for all."""

    def prepare(self, start: Game) -> None:  # noqa: B027
        """Do slow set-up, before any clock runs."""

    @abstractmethod
    def choose(self, position: Game, turn: Turn) -> str:
        """A legal move. The game is not over, and it is this bot's turn."""

    def close(self) -> None:  # noqa: B027
        """Give back memory, processes and files."""
