"""Every tunable of the search. A kernel may change them for its game, and a spec on top of that."""

from dataclasses import dataclass, replace
from typing import Self

from playout.spec import SearchSettings


@dataclass(frozen=True)
class Tuning:
    c: float = 1.4
    """The exploration constant."""
    adaptive: bool = False
    """Scale c by the range of the scores seen, for rewards that fill little of their bounds."""
    expectimax: bool = False
    """For one seat and one thread: a node is worth its best move, not the mean of those tried."""
    puct: bool = False
    """Select by PUCT, with the kernel's priors, instead of by UCT."""
    c_growth: float = 0.3
    """PUCT: c is multiplied by 1 + c_growth * ln(1 + visits / c_visits). From 0 to about 1."""
    c_visits: float = 5000
    c_taper: float = 0
    """PUCT: the share of c and first_play that is gone where a node's mean is 0 or 1."""
    first_play: float = 0.05
    """PUCT: an untried move is valued this far below its parent's mean. From -1 to 1."""
    quota: float = 0
    """PUCT: a root move gets at least this times its prior of the visits, however bad it looks.

    One ply down it is half as much, then a third, and so on. That is how a sacrifice is found.
    It grows in a long search, and the move is then chosen more by its mean than by its visits.
    """
    reuse: bool = False
    """Keep the part of the tree that is still ahead, from one move to the next."""
    proofs: bool = False
    """Back up certain wins, draws and losses, and keep the best line that a playout has `WON`."""
    transpositions: bool = False
    """Let positions with the same `key` share their children. No line may repeat a key."""
    sims: int | None = None
    """The simulations for each move, where the spec gives no budget."""
    movetime: int | None = 1000
    """The milliseconds for each move, where the spec gives no budget and there is no clock."""
    moves_ahead: int = 25
    """A match clock is shared out as if this many moves were still to come."""
    paced: bool = False
    """Take less time where one move has nearly all visits, and more of a clock where none has."""

    def under(self, settings: SearchSettings) -> Self:
        """With a spec on top. It can switch an improvement off, but never on."""
        return replace(
            self,
            c=self.c if settings.c is None else settings.c,
            reuse=self.reuse and settings.reuse,
            proofs=self.proofs and settings.proofs,
            transpositions=self.transpositions and settings.transpositions,
        )


KINDS = {
    "classic": Tuning(),
    "mcts": Tuning(reuse=True, proofs=True),
}
