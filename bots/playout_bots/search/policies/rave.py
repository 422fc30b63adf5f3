"""RAVE: Gelly and Silver, "Monte-Carlo tree search and rapid action value estimation in computer
Go" (2011).

    argmax  (1 - β) Q(a) + β AMAF(a) + c √(ln N / (1 + n(a)))        β = √(k / (3 n(a) + k))

A move's all-moves-as-first value is the mean of the simulations in which its seat made it at all.
"""

import math

from playout_bots.jit.native import Array, inline
from playout_bots.search.policies.step import Child, Step, child_at, score_for, was_played
from playout_bots.search.policies.uct import inverse_sqrt, sqrt_log

TUNING = {"c": 0.1, "k": 300}
READS_MOVES = True
COUNT, TOTAL = range(2)


def score(step: Step, child: Child) -> float:
    return blend(step, child, child.notes)


@inline
def blend(step: Step, child: Child, notes: Array) -> float:
    amaf = (notes[TOTAL] + 1) / (notes[COUNT] + 1)  # It begins with one win, so that it is tried.
    beta = math.sqrt(step.k / (3 * child.visits + step.k)) if child.visits else 1.0
    bonus = step.c * sqrt_log(max(step.visits, 1)) * inverse_sqrt(child.visits + 1)
    return float((1 - beta) * child.mean + beta * amaf + bonus)


def backup(step: Step, score: float) -> float:
    if step.seat >= 0:
        own = score_for(step, step.seat)
        for index in step.children:
            child = child_at(step, index)
            played = was_played(step, child.move)
            child.notes[COUNT] += played
            child.notes[TOTAL] += played * own
    return score
