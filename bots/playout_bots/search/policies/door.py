"""Where the search calls a policy, whether that ships or is a user's.

A policy has up to three compiled functions. `score` values one child, and the highest is taken.
`select` chooses among all at once, as PUCT and Gumbel do. `backup` gives what a node's total gains.
"""

import math
from typing import Any

from playout_bots.jit.dispatch import code_of, dispatched
from playout_bots.jit.native import inline
from playout_bots.search.policies import gumbel, uct
from playout_bots.search.policies.exploration import forced_visits, is_owed_a_visit
from playout_bots.search.policies.step import Child, Step, child_at
from playout_bots.search.runtime.selection_cache import select_by_puct
from playout_bots.search.tree import UNPROVEN


def _own(policy: Any, name: str, usual: Any) -> Any:
    return code_of(type(policy)).get(name, usual)


def _usual_score(policy: Any, step: Step, child: Child) -> float:
    return uct.score(step, child)


@dispatched(_usual_score)
def policy_score(policy: Any, step: Step, child: Child) -> Any:
    return _own(policy, "policy_score", _usual_score)(policy, step, child)


@inline
def highest_score(step: Step) -> int:
    """Forced visits come first. A proven child is beyond any formula, and is valued as in UCT."""
    tree, best, highest = step.tree, step.children.start, -math.inf
    quota = forced_visits(tree, max(step.visits, 1), step.depth)
    for index in step.children:
        node, child = tree.nodes[index], child_at(step, index)
        is_open = node.proof == UNPROVEN
        score = policy_score(tree.policy, step, child) if is_open else uct.score(step, child)
        if score == math.inf or is_owed_a_visit(node, quota):
            return index
        if score > highest:
            best, highest = index, score
    return best


def _usual_select(policy: Any, step: Step) -> int:
    settings = step.tree.settings
    if settings.own_selection or not (settings.gumbel or settings.puct):
        return highest_score(step)
    if settings.gumbel and not (step.depth and settings.puct):
        return gumbel.select(step)
    return select_by_puct(step)


@dispatched(_usual_select)
def policy_select(policy: Any, step: Step) -> Any:
    return _own(policy, "policy_select", _usual_select)(policy, step)


def _usual_backup(policy: Any, step: Step, score: float) -> float:
    return uct.backup(step, score)


@dispatched(_usual_backup)
def policy_backup(policy: Any, step: Step, score: float) -> Any:
    return _own(policy, "policy_backup", _usual_backup)(policy, step, score)
