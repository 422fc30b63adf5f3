"""Every tunable of the search, with its default and its range.

A kernel may change them for its game, and a spec on top of that. The formulas that they belong
to are in `search/policies/`, and in docs/topics/search.md.
"""

from dataclasses import dataclass, field, fields
from typing import Any

from playout.errors import PlayoutError


def tunable(default: float | None, least: float, most: float) -> Any:
    return field(default=default, metadata={"range": (least, most)})


@dataclass(frozen=True)
class Tuning:
    # Exploration.
    c: float = tunable(1.4, 0, 1000)
    """The exploration constant: UCT's c, and PUCT's c_puct."""
    k: float = tunable(0, -1e9, 1e9)
    """A number for a policy to use as it likes. In RAVE it is the equivalence parameter."""
    adaptive: bool = False
    """Scale c by the range of the scores seen, for rewards that fill little of their bounds."""
    quota: float = tunable(0, 0, 1)
    """Forced visits: a root move gets at least this times its prior of them, however bad it looks.

    One ply down it is half as much, then a third, and so on. That is how a sacrifice is found.
    """
    quota_visits: float = tunable(40_000, 1, 1e12)
    """Past so many visits of the root, `quota` grows in proportion to them."""
    quota_growth: float = tunable(3, 1, 100)
    """The most that it is multiplied by."""
    unseen_quota: float = tunable(0.15, 0, 1)
    """Where `adaptive`: more `quota`, times the part of the bounds that no score has reached."""

    # PUCT.
    puct: bool = False
    """Select by PUCT, with the evaluator's priors, instead of by UCT."""
    c_growth: float = tunable(0.3, 0, 100)
    """c is multiplied by 1 + c_growth * ln(1 + N / c_visits)."""
    c_visits: float = tunable(5000, 1, 1e12)
    """The visits from which that growth tells."""
    c_taper: float = tunable(0, 0, 1)
    """The share of c and of `first_play` that is gone where a node's value is 0 or 1."""
    first_play: float = tunable(0.05, -1, 1)
    """The FPU reduction: an untried move is valued this far below its parent."""

    # Gumbel.
    gumbel: bool = False
    """Select as Gumbel AlphaZero does, by the priors. With `puct`, at the root only."""
    gumbel_moves: int = tunable(16, 1, 2048)
    """m: the root moves that are sampled."""
    gumbel_noise: float = tunable(1, 0, 100)
    """The scale of the Gumbel noise. At 0 the m likeliest moves are taken."""
    gumbel_c_visit: float = tunable(50, 0, 1e6)
    """c_visit in sigma(q) = (c_visit + max n) c_scale q, by which Q is added to the logits."""
    gumbel_c_scale: float = tunable(1, 0, 1000)
    """c_scale in the same."""

    # Extensions.
    reuse: bool = False
    """Keep the part of the tree that is still ahead, from one move to the next."""
    proofs: bool = False
    """Back up certain wins, draws and losses, and keep the best line that a playout has `WON`."""
    exact: bool = False
    """With `proofs`: solve for any scores, seats and chance. A node takes 8 bytes more a seat."""
    chance_patience: float = tunable(8, 0, 1e6)
    """Where `exact`: after so many visits an outcome, chance tries those that it has missed."""
    longest_shortcut: int = tunable(4, 0, 1000)
    """Where `exact`: the most moves in a row that a lone seat tries to cut from its best line."""
    expectimax: bool = False
    """For one seat and one thread: a node is worth its best move, not the mean of those tried."""
    transpositions: bool = False
    """Let positions with the same `key` share their children. No line may repeat a key."""

    # The final move.
    lcb_width: float = tunable(0.3, 0, 10)
    """With a `quota`, the move is that of the highest Q - lcb_width / √n + lcb_bonus * ln n."""
    lcb_bonus: float = tunable(0.01, 0, 1)
    """How much that bound favours a move with more visits."""
    varied_plies: int = tunable(0, 0, 1000)
    """For so many plies from the usual start, a timed search draws its move among the best."""
    varied_margin: float = tunable(0.02, 0, 1)
    """The most value that such a move may give away."""
    contempt: float = tunable(0, 0, 0.5)
    """How much less than a draw a repetition is worth in a match, in a game that has them."""
    contempt_for_weaker: float = tunable(0, 0, 0.5)
    """The same against a person or a lower level."""

    # Time.
    sims: int | None = tunable(None, 0, 10**12)
    """The simulations for each move, where the spec gives no budget."""
    movetime: int | None = tunable(1000, 0, 10**9)
    """The milliseconds for each move, where the spec gives no budget and there is no clock."""
    moves_ahead: int = tunable(25, 1, 10**6)
    """A match clock is shared out as if this many moves were still to come."""
    increment_share: float = tunable(0.8, 0, 1)
    """The part of the increment that a move spends besides."""
    clock_share: float = tunable(1 / 3, 0, 1)
    """The most of its clock that one move takes."""
    reserve_seconds: float = tunable(0.3, 0, 60)
    """Kept on the clock for the network and for a busy machine."""
    paced: bool = False
    """Take less time where one move has nearly all visits, and more of a clock where none has."""
    fastest_pace: float = tunable(0.4, 0, 1)
    """Times the usual seconds, where the favourite has all of the visits."""
    slowest_pace: float = tunable(2.4, 1, 100)
    """The same, where it has next to none."""
    hunt_share: float = tunable(0.25, 0, 1)
    """The part of its time, or of a second, that may go on a win quicker than a proven one."""

    def __post_init__(self) -> None:
        for name, (least, most) in RANGES.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise PlayoutError(
                    f"The tunable {name} is from {least:g} to {most:g}, not {value}."
                )


RANGES = {each.name: each.metadata["range"] for each in fields(Tuning) if each.metadata}
