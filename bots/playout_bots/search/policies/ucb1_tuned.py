"""UCB1-Tuned: Auer, Cesa-Bianchi and Fischer, "Finite-time analysis of the multiarmed bandit
problem" (2002).

    argmax  Q(a) + c √(ln N / n(a) · min(1/4, variance(a) + √(2 ln N / n(a))))
"""

import math

from playout_bots.search.policies.step import Child, Step

TUNING = {"c": 1.0}
SQUARES = 0


def score(step: Step, child: Child) -> float:
    if child.visits == 0:
        return math.inf
    doubt = math.log(max(step.visits, 1)) / child.visits
    variance = max(child.notes[SQUARES] / child.visits - child.mean**2, 0)
    return child.mean + step.c * math.sqrt(doubt * min(0.25, variance + math.sqrt(2 * doubt)))


def backup(step: Step, score: float) -> float:
    step.notes[SQUARES] += score**2
    return score
