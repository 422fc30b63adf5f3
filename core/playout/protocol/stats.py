"""What a bot says about its search. Every size is bounded, since any bot may send these."""

from pkgutil import resolve_name
from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema, model_validator
from pydantic_core.core_schema import with_default_schema

from playout.game import MAX_POSITION_LENGTH
from playout.protocol.base import OMIT_NONE, Count, Model, Share, Word

MAX_CANDIDATES = 512
MAX_LINE = 256
MAX_TREE_NODES = 256
MAX_HEAT_CELLS = 1024

EVEN = 0.5
"""The `value` of an even game, which also stands in for one that is missing."""

Proof = Literal["win", "loss", "draw"]
Signed = Annotated[int, Field(ge=-(2**53), le=2**53)]

OR_LEFT_OUT = GetPydanticSchema(
    lambda kind, schema_of: with_default_schema(schema_of(kind), default=None, on_error="default")
)
"""For what other bots shape in ways of their own, which should not cost them the move."""


def _mark_missing_value(part: Any) -> Any:
    """A value that was left out is sent on as 0.5, and must not become a score that way."""
    if "value" not in part.__pydantic_fields_set__ and part.has_value:
        part.scored = False
    return part


class Candidate(Model):
    """A move that the search considered. Values are for the seat to move."""

    move: Word
    visits: Count = 0
    value: Share = EVEN
    prior: Annotated[Share | None, OMIT_NONE] = None
    """The share of attention that the move got before any visit."""
    exploration: Annotated[float | None, OMIT_NONE] = None
    """The bonus that selection now adds to `value`."""
    proven: Annotated[Proof | None, OR_LEFT_OUT, OMIT_NONE] = None
    """Set once the result of the move is certain. Any other value is left out."""
    scored: Annotated[bool | None, OMIT_NONE] = None
    """Whether a `value` of 0.5 is a score or a placeholder. By default, a score if visited."""

    @property
    def has_value(self) -> bool:
        scored = bool(self.visits or self.proven) if self.scored is None else self.scored
        return scored or self.value != EVEN

    _mark_missing_value = model_validator(mode="after")(_mark_missing_value)


class TreeNode(Model):
    """A node below the root. Parents come before their children."""

    parent: Annotated[int, Field(ge=-1, lt=MAX_TREE_NODES)]
    """An index into the same list, or -1 for the root."""
    move: Word
    visits: Count
    value: Share
    """For the seat that made `move`. It means nothing if `visits` is 0."""


class PlanNode(Model):
    """A step of a lone seat's plan: its best move, or an outcome of chance. Parents come first."""

    parent: Annotated[int, Field(ge=-1, lt=MAX_TREE_NODES)]
    """An index into the same list, or -1 for the root."""
    move: Word
    value: Share
    """The expected score, once the game has come this way."""
    chance: Annotated[Share | None, OMIT_NONE] = None
    """The outcome's probability, if chance makes the move."""


class Stats(Model):
    """One search, as it stands."""

    simulations: Count = 0
    """The work done for this move."""
    reused: Count = 0
    """Visits that were kept from earlier moves."""
    nodes: Count = 0
    depth: Count = 0
    elapsed_ms: Annotated[float, Field(ge=0, le=2**53)] = 0
    value: Share = EVEN
    """The expected score of the seat to move."""
    scored: Annotated[bool | None, OMIT_NONE] = None
    """Whether a `value` of 0.5 is a score or a placeholder.

    By default it is a score if it was given, and `simulations` or `nodes` is above 0.
    """
    centipawns: Annotated[Signed | None, OR_LEFT_OUT, OMIT_NONE] = None
    """An outside engine's own score for the seat to move, as the engine gave it."""
    mate: Annotated[Signed | None, OR_LEFT_OUT, OMIT_NONE] = None
    """The moves to a mate that an outside engine has found; negative if the mover is mated."""
    pv: Annotated[list[Word], Field(max_length=MAX_LINE)] = []
    """The best line."""
    candidates: Annotated[list[Candidate], Field(max_length=MAX_CANDIDATES)] = []
    """The move to play, and then the others, best first."""
    by_lot: Annotated[bool | None, OMIT_NONE] = None
    """True if the move was drawn by lot among the candidates, as at a lower level."""
    favourite: Annotated[Word | None, OMIT_NONE] = None
    """The move that the search ranks best, if the lot fell on another."""
    tree: Annotated[
        list[TreeNode] | None, Field(max_length=MAX_TREE_NODES), OR_LEFT_OUT, OMIT_NONE
    ] = None
    """The move to play and the most-visited nodes. A tree of another shape or size is left out."""
    plan: Annotated[
        list[PlanNode] | None, Field(max_length=MAX_TREE_NODES), OR_LEFT_OUT, OMIT_NONE
    ] = None
    """A lone seat's plan, as a decision tree."""
    exact: Annotated[bool | None, OR_LEFT_OUT, OMIT_NONE] = None
    """Whether a lone seat's plan is the best there is, and `value` its exact score."""
    reward_bounds: Annotated[tuple[float, float] | None, OR_LEFT_OUT, OMIT_NONE] = None
    """For a lone seat with units of its own: the rewards that the scores 0 and 1 stand for."""
    heat: Annotated[
        list[tuple[Count, Count, Count]] | None, Field(max_length=MAX_HEAT_CELLS), OMIT_NONE
    ] = None
    """On a grid, where the simulations went: `[x, y, count]` for the busiest cells."""
    expects: Annotated[str | None, Field(max_length=MAX_POSITION_LENGTH), OMIT_NONE] = None
    """The position that the search predicts after its move, when its model is not the rules."""

    @property
    def has_value(self) -> bool:
        scored = bool(self.simulations or self.nodes) if self.scored is None else self.scored
        return scored or self.value != EVEN

    def _repr_html_(self) -> str:
        return str(resolve_name("playout.notebook.searches:stats_html")(self))

    _mark_missing_value = model_validator(mode="after")(_mark_missing_value)
