"""MCTS-Solver: Winands, Björnsson and Saito, "Monte-Carlo tree search solver" (2008).

A node is proven once its mover has a certain best score, or all of its children are proven. Plain
wins, draws and losses are held in the node. Under `Tuning.exact` any other result is proven too,
as a score for each seat: each mover takes its best (max^n), and chance its expectation.
"""

from playout_bots.jit.instructions import release_writes
from playout_bots.jit.native import Array, inline, jit
from playout_bots.kernels.evaluator import CUT_OFF, PROVEN
from playout_bots.kernels.rules import CHANCE
from playout_bots.kernels.trial import Trial
from playout_bots.search.path import SearchPath
from playout_bots.search.tree import (
    DRAW,
    EXACT,
    LOSS,
    MAX_PLIES,
    NONE,
    TERMINAL,
    UNPROVEN,
    WIN,
    Node,
    Tree,
    children_of,
    mean_value,
)

CERTAINLY = 1e9
"""A value that no exploration term makes up for."""
SHORT_WIN = 2
"""Once every move has been tried, no win is quicker than one that is this many plies away."""
RESOLUTION = 2**36
"""Scores that differ by less than one part in so many are equal."""


@inline
def proven_score(tree: Tree, index: int, seat: int) -> float:
    proof = tree.nodes[index].proof
    if proof == EXACT:
        return float(tree.results[index * tree.settings.result_seats + seat])
    return float((WIN - proof if seat else proof - LOSS) / 2)


@inline
def value_of(tree: Tree, index: int, owner: int) -> float:
    """A visited node's proven score, or else its mean."""
    node = tree.nodes[index]
    return mean_value(node) if node.proof == UNPROVEN else proven_score(tree, index, owner)


@inline
def action_value(tree: Tree, parent: Node, index: int) -> float:
    """The Q that selection uses for a visited child."""
    child = tree.nodes[index]
    if child.proof == UNPROVEN:
        return mean_value(child)
    if tree.settings.expectimax and parent.proof == UNPROVEN:
        return -CERTAINLY  # A visit would teach nothing, and the parent's value needs none.
    score, plies = proven_score(tree, index, parent.turn), float(child.plies)
    if score == 0:
        return plies - CERTAINLY  # Only where all moves lose, and then the longest defence.
    if score == 1:
        # A slow win leaves room for the other moves, one of which may be quicker.
        return 2 - plies / 4 if plies <= SHORT_WIN else 1 - plies / 1000
    return score


@inline
def merit(score: float, plies: int) -> int:
    """Orders results: the highest score, and then the quickest, or of losses the slowest."""
    return _grade(score) * (MAX_PLIES + 1) + (MAX_PLIES - plies if score > 0 else plies)


@inline
def _grade(score: float) -> int:
    return int(score * RESOLUTION + 0.5)


@inline
def back_up(tree: Tree, path: SearchPath, trial: Trial) -> None:
    """Proves a leaf whose result is certain, and carries a proof as far up as it goes."""
    index = path.nodes[path.depth]
    leaf = tree.nodes[index]
    if path.ending != CUT_OFF:
        plies = trial.plies if path.ending == PROVEN else 0
        if trial.length == 0 and path.depth > 0 and leaf.first_child == NONE:
            leaf.turn = leaf.turn if path.ending == PROVEN else TERMINAL
            result = _plain_result(trial.scores, tree.settings.seats)
            _settle(tree, index, result, trial.scores, plies)
        if tree.settings.exact:
            _note_end(tree, path, trial.length + plies)
    if leaf.proof != UNPROVEN:
        for depth in range(path.depth - 1, -1, -1):
            if not prove(tree, path.nodes[depth], path.scratch):
                break


@inline
def _note_end(tree: Tree, path: SearchPath, plies: int) -> None:
    """Unproven nodes remember the nearest end, which decides between moves of equal value."""
    for depth in range(path.depth + 1):
        node, distance = tree.nodes[path.nodes[depth]], path.depth - depth + plies
        if node.proof == UNPROVEN and distance < node.plies:
            node.plies = distance


@inline
def _plain_result(scores: Array, seats: int) -> int:
    """A win, draw or loss, for one seat or for two whose scores add up to 1. Or else `EXACT`."""
    score = scores[0]
    if seats > 2 or (seats == 2 and score + scores[1] != 1):
        return EXACT
    return WIN if score == 1 else DRAW if score == 0.5 else LOSS if score == 0 else EXACT


@jit
def prove(tree: Tree, index: int, scratch: Array) -> bool:
    """Proves a node if its children do. `scratch` has room for each seat's score."""
    if tree.nodes[index].turn == CHANCE:
        return _prove_chance(tree, index, scratch)
    return _prove_choice(tree, index, scratch)


@inline
def _prove_choice(tree: Tree, index: int, scores: Array) -> bool:
    node = tree.nodes[index]
    best, highest, complete = NONE, -1, True
    for child in children_of(node):
        if tree.nodes[child].proof == UNPROVEN:
            complete = False
            continue
        worth = merit(proven_score(tree, child, node.turn), tree.nodes[child].plies)
        if worth > highest:
            best, highest = child, worth
    if best == NONE or not (complete or proven_score(tree, best, node.turn) == 1):
        return False
    # The mover may take any move of that score, so the others are sure only of the worst of them.
    proof, grade = tree.nodes[best].proof, _grade(proven_score(tree, best, node.turn))
    for seat in range(tree.settings.seats):
        scores[seat] = 1
    for child in children_of(node):
        proven = tree.nodes[child].proof != UNPROVEN
        if proven and _grade(proven_score(tree, child, node.turn)) == grade:
            proof = proof if tree.nodes[child].proof == proof else EXACT
            for seat in range(tree.settings.seats):
                scores[seat] = min(scores[seat], proven_score(tree, child, seat))
    return _settle(tree, index, proof, scores, tree.nodes[best].plies + 1)


@inline
def _prove_chance(tree: Tree, index: int, scores: Array) -> bool:
    proof, odds, plies = UNPROVEN, 0.0, 0.0
    for seat in range(tree.settings.seats):
        scores[seat] = 0
    for child in children_of(tree.nodes[index]):
        outcome = tree.nodes[child]
        if outcome.prior <= 0:
            continue
        if outcome.proof == UNPROVEN:
            return False
        proof = EXACT if odds and outcome.proof != proof else outcome.proof
        odds, plies = odds + outcome.prior, plies + outcome.prior * outcome.plies
        for seat in range(tree.settings.seats):
            scores[seat] += outcome.prior * proven_score(tree, child, seat)
    for seat in range(tree.settings.seats):
        scores[seat] /= odds
    return _settle(tree, index, proof, scores, int(plies / odds + 0.5) + 1)


@jit
def _settle(tree: Tree, index: int, proof: int, scores: Array, plies: int) -> bool:
    settings, node = tree.settings, tree.nodes[index]
    if proof == EXACT:
        if not settings.exact:
            return False
        for seat in range(settings.seats):
            tree.results[index * settings.result_seats + seat] = scores[seat]
    # An evaluator's proof may know of a quicker win than the children that have been tried.
    node.plies = min(plies, node.plies if node.proof == proof != EXACT else MAX_PLIES)
    release_writes()  # No thread sees the proof before its scores.
    node.proof = proof
    return True
