"""What a bot says about its search. Every size is bounded, since any bot may send these."""

from typing import Annotated, Literal

from pydantic import Field, GetPydanticSchema
from pydantic_core.core_schema import with_default_schema

from playout.game import MAX_POSITION_LENGTH
from playout.protocol.base import OMIT_NONE, Count, Model, Share, Word

MAX_CANDIDATES = 512
MAX_LINE = 256
MAX_TREE_NODES = 256
MAX_HEAT_CELLS = 1024

Proof = Literal["win", "loss", "draw"]

OR_LEFT_OUT = GetPydanticSchema(
    lambda kind, schema_of: with_default_schema(schema_of(kind), default=None, on_error="default")
)
"""For what other bots shape in ways of their own, which should not cost them the move."""


class Candidate(Model):
    """A move that the search considered. Values are for the seat to move."""

    move: Word
    visits: Count = 0
    value: Share = 0.5
    prior: Annotated[Share | None, OMIT_NONE] = None
    """The share of attention that the move got before any visit."""
    exploration: Annotated[float | None, OMIT_NONE] = None
    """The bonus that selection now adds to `value`."""
    proven: Annotated[Proof | None, OR_LEFT_OUT, OMIT_NONE] = None
    """Set once the result of the move is certain. Any other value is left out."""


class TreeNode(Model):
    """A node below the root. Parents come before their children."""

    parent: Annotated[int, Field(ge=-1, lt=MAX_TREE_NODES)]
    """An index into the same list, or -1 for the root."""
    move: Word
    visits: Count
    value: Share
    """For the seat that made `move`."""


class Stats(Model):
    """One search, as it stands."""

    simulations: Count = 0
    """The work done for this move."""
    reused: Count = 0
    """Visits that were kept from earlier moves."""
    nodes: Count = 0
    depth: Count = 0
    elapsed_ms: Annotated[float, Field(ge=0, le=2**53)] = 0
    value: Share = 0.5
    """The expected score of the seat to move."""
    pv: Annotated[list[Word], Field(max_length=MAX_LINE)] = []
    """The best line."""
    candidates: Annotated[list[Candidate], Field(max_length=MAX_CANDIDATES)] = []
    """Best first."""
    tree: Annotated[
        list[TreeNode] | None, Field(max_length=MAX_TREE_NODES), OR_LEFT_OUT, OMIT_NONE
    ] = None
    """The most-visited part of the tree. One of another shape, or too large, is left out."""
    heat: Annotated[
        list[tuple[Count, Count, Count]] | None, Field(max_length=MAX_HEAT_CELLS), OMIT_NONE
    ] = None
    """On a grid, where the simulations went: `[x, y, count]` for the busiest cells."""
    expects: Annotated[str | None, Field(max_length=MAX_POSITION_LENGTH), OMIT_NONE] = None
    """The position that the search predicts after its move, when its model is not the rules."""

    @property
    def has_value(self) -> bool:
        """A bot may leave `value` out, and then it reads as even with no work behind it."""
        return bool(self.simulations or self.nodes or self.value != 0.5)
