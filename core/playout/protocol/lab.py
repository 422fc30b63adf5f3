"""The lab: a real search, shown one phase at a time.

The server passes `trace` to a house bot, and its `traced` back. Nothing is kept in between: one
seed and one schedule always give the same search, so a client steps back by asking again.
"""

from typing import Annotated, Literal

from pydantic import Field

from playout.protocol.base import OMIT_NONE, Count, Message, Model, Word
from playout.protocol.parts import MAX_OPENING_MOVES, Result, Setup, View

MAX_TRACE_SIMULATIONS = 5000
MAX_DETAILED_SIMULATIONS = 50


class Stretch(Model):
    """From one simulation on, the search explores with another constant."""

    first: Count
    """Counted from 0."""
    c: Annotated[float, Field(ge=0, le=100)]


class Trace(Message, Setup):
    """Asks for the `classic` search of a position. Answered by `traced`."""

    type: Literal["trace"] = "trace"
    seed: Count = 0
    policy: Annotated[Word | None, OMIT_NONE] = None
    """One of the `policies` in `traced`, in the place of UCT."""
    schedule: Annotated[list[Stretch], Field(max_length=500)] = []
    """In order. Before the first stretch, c is the policy's own: 1.4 in UCT."""
    skip: Annotated[int, Field(ge=0, le=MAX_TRACE_SIMULATIONS)] = 0
    """Simulations to run first, reported only as the tree that they leave."""
    detail: Annotated[int, Field(ge=0, le=MAX_DETAILED_SIMULATIONS)] = 1
    """Simulations to report after those, phase by phase."""
    line: Annotated[list[Word], Field(max_length=MAX_OPENING_MOVES)] = []
    """Moves from the root, to look at the position that the search has for a node."""


class LabNode(Model):
    """A node of the tree. Nodes are numbered in the order of their creation; the root is 0."""

    parent: int | None
    move: str | None
    notation: str | None
    seat: str | None
    """Who made `move`."""
    owner: str
    """Whose `wins` these are: `seat`, except at the root and after chance."""
    turn: str | None
    """Who moves next; null where the game is over."""
    label: str
    """What to draw inside the node: `notation`, unless the game labels its nodes itself."""
    probability: Annotated[float | None, OMIT_NONE] = None
    """How likely `move` was, if chance made it."""
    options: int
    """How many children it can have."""
    visits: int
    wins: float
    """The sum of the owner's scores."""


class Option(Model):
    """A child as selection weighed it."""

    node: int
    exploitation: float
    exploration: float
    """What the policy's score adds to the mean. It is 0 if the policy chooses without scores."""


class Choice(Model):
    """One step down the tree."""

    node: int
    """The child that was taken."""
    options: list[Option]
    """Empty where chance chose."""


class Ply(Model):
    """One move of a playout."""

    seat: str
    move: str
    notation: str
    position: str
    """After the move."""
    view: View = None


class Simulation(Model):
    """The four phases of one simulation."""

    c: float
    selection: list[Choice]
    """From the root down; empty if the root itself was selected."""
    expansion: LabNode | None
    """The new node, still unvisited, which takes the next number. Null at the end of a game."""
    position: str
    """Where the playout starts."""
    view: View = None
    playout: list[Ply]
    result: Result
    """Backpropagation adds a visit, and its owner's score, to each node of the path."""
    gains: Annotated[list[float] | None, OMIT_NONE] = None
    """What a policy's own backup adds instead, from the root down."""
    favourite: Annotated[str | None, OMIT_NONE] = None
    """The move that a policy's own final move would be, after this simulation."""


class Traced(Message):
    """The tree after the skipped simulations, and the detailed ones that follow."""

    type: Literal["traced"] = "traced"
    nodes: list[LabNode]
    simulations: list[Simulation]
    reward_bounds: tuple[float, float] = (0, 1)
    """The game's rewards that count as the scores 0 and 1."""
    policies: list[str] = []
    """Those that a `trace` may ask for."""
    usual_c: float = 1.4
    """The policy's own c."""
    reached: Annotated[Ply | None, OMIT_NONE] = None
    """The last move of `line`, played by the search's model of the game."""
    note: Annotated[str | None, OMIT_NONE] = None
    """Says so if a cap of the house bot cut the trace short."""
