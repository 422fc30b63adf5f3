"""What a house bot makes of a finished match, of single moves, and of a position."""

from typing import Annotated, Literal

from pydantic import Field

from playout.protocol.base import OMIT_NONE, Count, Message, Model, Share, Word
from playout.protocol.parts import Setup
from playout.protocol.requests import MatchRequest
from playout.protocol.stats import MAX_LINE, Stats

MAX_ASSESSED = 4

Mark = Literal["?!", "?", "??"]


class ReviewedMove(Model):
    """One move of a seat, judged. Moves of chance get none."""

    ply: Count
    """The number of moves made before this one."""
    seat: Word
    best: Word
    """The move that the search prefers, which may be the one that was played."""
    loss: Share
    """The expected score that the move gave away."""
    mark: Mark | None
    """An inaccuracy, a mistake or a blunder."""
    value: Share
    """The seat's expected score with `best`."""
    line: Annotated[list[Word], Field(max_length=MAX_LINE)] = []
    """How the game could go on from `best`, which comes first."""


class Review(MatchRequest):
    """Has a house bot judge each move of a finished match, once. Answered by `reviewed`."""

    type: Literal["review"] = "review"
    start: bool = True
    """False asks only for a review that is stored or under way. Without one, `ok` answers."""


class Reviewing(Message):
    """More moves of a review that is under way. Those who wait for it get these."""

    type: Literal["reviewing"] = "reviewing"
    match: str
    moves: list[ReviewedMove]
    done: int
    """The plies that are behind it."""
    total: int


class Reviewed(Message):
    """A whole review."""

    type: Literal["reviewed"] = "reviewed"
    match: str
    moves: list[ReviewedMove]
    accuracy: dict[str, Share] = {}
    """For each seat that moved: 1 if it gave nothing away."""


class Assess(Message, Setup):
    """Asks a house bot to judge the last of `moves`, as a review does. Answered by `assessed`."""

    type: Literal["assess"] = "assess"
    last: Annotated[int, Field(ge=1, le=MAX_ASSESSED)] = 1
    """How many."""


class Assessed(Message):
    """The judged moves."""

    type: Literal["assessed"] = "assessed"
    moves: Annotated[list[ReviewedMove], Field(max_length=MAX_ASSESSED)]


class Analyse(Message, Setup):
    """Asks for a search by `mcts`. The sender's next job ends it. Answered by `analysed`."""

    type: Literal["analyse"] = "analyse"
    movetime: Annotated[int, Field(ge=1, le=20_000)] = 5000
    """The most milliseconds."""


class Analysed(Message):
    """A search as it stands."""

    type: Literal["analysed"] = "analysed"
    stats: Stats
    more: Annotated[bool | None, OMIT_NONE] = None
    """True while the search goes on, and another `analysed` will follow."""
