"""GRAVE: Cazenave, "Generalized rapid action value estimation" (2015).

It is RAVE, but a node with few visits takes its all-moves-as-first values from the nearest one
above it that has enough, and the same seat to move.
"""

import math

from playout_bots.jit.native import inline
from playout_bots.search.policies import rave
from playout_bots.search.policies.step import Step, ancestor, child_at

TUNING, READS_MOVES, backup = rave.TUNING, rave.READS_MOVES, rave.backup
ENOUGH_VISITS = 50


def select(step: Step) -> int:
    reference, places = ancestor(step, _reference_depth(step)), step.trial.by_move
    for index in reference.children:
        places[child_at(reference, index).move] = 1 + index - reference.children.start
    best, highest = step.children.start, -math.inf
    for index in step.children:
        child, lender = child_at(step, index), index
        if places[child.move]:
            lender = reference.children.start + places[child.move] - 1
        score = rave.blend(step, child, child_at(reference, lender).notes)
        if score > highest:
            best, highest = index, score
    for index in reference.children:
        places[child_at(reference, index).move] = 0
    return best


@inline
def _reference_depth(step: Step) -> int:
    for depth in range(step.depth, -1, -1):
        above = ancestor(step, depth)
        if above.seat == step.seat and above.visits >= ENOUGH_VISITS:
            return depth
    return step.depth
