"""Textbook UCT: playout analyse hex --bot classic:policy=examples/policies/textbook.py"""

import math

from playout.protocol.stats import Candidate
from playout_bots.policies import Child, Step


def score(step: Step, child: Child) -> float:
    """Selection goes to the child with the highest."""
    if child.visits == 0:
        return math.inf
    return child.mean + step.c * math.sqrt(math.log(step.visits) / child.visits)


def backup(step: Step, score: float) -> float:
    """What each node on the path adds to its total."""
    return score


def final_move(candidates: list[Candidate]) -> Candidate:
    return max(candidates, key=lambda candidate: candidate.visits)
