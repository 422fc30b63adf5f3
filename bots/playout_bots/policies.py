"""What a policy in a user's file imports."""

from playout_bots.jit.native import inline
from playout_bots.search.policies.door import highest_score
from playout_bots.search.policies.step import Child, Step, ancestor, child_at, score_for, was_played
from playout_bots.search.policies.uct import inverse_sqrt, sqrt_log

__all__ = [
    "Child",
    "Step",
    "ancestor",
    "child_at",
    "highest_score",
    "inline",
    "inverse_sqrt",
    "score_for",
    "sqrt_log",
    "was_played",
]
