"""What a position consists of, and the limits on each part."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import Field

from playout.game import GameOptions
from playout.games.escape.grid import Cell, Grid

RUNNER = "runner"
PURSUER = "pursuer"

HIT_POINTS = 3
BLOCK_TICKS = 2

MAX_SIDE = 64
MAX_BLOCKS = 100
MAX_TICKS = 10_000
MAX_FEINTS = 1_000


class EscapeOptions(GameOptions):
    blocks: int = Field(8, ge=0, le=MAX_BLOCKS, description="Blocks that the runner can place")
    ticks: int = Field(100, ge=1, le=MAX_TICKS, description="Ticks until time is up")
    feints: int = Field(
        5, ge=0, le=MAX_FEINTS, description="In a duel, the pursuer's moves off a cheapest path"
    )


@dataclass(frozen=True)
class State:
    grid: Grid
    runner: Cell
    pursuer: Cell
    exit: Cell
    blocks: Mapping[Cell, int] = field(hash=False)
    """The hit points of each block that stands."""
    blocks_left: int
    tick: int
    max_ticks: int
    feints: int | None
    """The feints left in a duel; None against the built-in pursuer."""
    owed: int
    """The moves that the pursuer makes before the runner's next."""
