"""Cutting the detours out of the best plan. Moves of equal value give a search no reason to."""

from playout_bots.jit.native import inline, jit
from playout_bots.once.kernel import copy_state
from playout_bots.planning.entries import IS_OVER, NO_KEY, REWARD
from playout_bots.planning.graph import Graph, note_ending
from playout_bots.planning.model import Model, play, status, survey

LONGEST_CUT = 4


@jit
def try_shortcut(graph: Graph, model: Model) -> None:
    """Replays the plan without its next stretch: single moves first, then pairs, and so on."""
    state, length = graph.state, graph.state.line_length
    if length < 2 or state.cuts_tried >= length * LONGEST_CUT:
        return
    cut, start = 1 + state.cuts_tried // length, state.cuts_tried % length
    state.cuts_tried += 1
    copy_state(model.root, model.now)
    for ply in range(length - cut):
        move = graph.line[ply if ply < start else ply + cut]
        if not _may_choose(model, move):
            return
        graph.trail[ply] = move
        play(model, move)
        status(model, NO_KEY)
        if model.facts[IS_OVER]:
            note_ending(graph, model.facts[REWARD], ply + 1, True)
            break
    if state.line_length < length:  # The cut may have closed a detour just before it.
        state.cuts_tried = (cut - 1) * state.line_length + max(start - 1, 0)


@inline
def _may_choose(model: Model, move: int) -> bool:
    is_legal = False
    for place in range(survey(model)):
        is_legal |= model.moves[place] == move
    return is_legal
