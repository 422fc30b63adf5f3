"""Tree reuse: the subtree below the moves played is the next search's tree."""

from collections.abc import Sequence

from playout.errors import PlayoutError
from playout.game import Game
from playout_bots.kernels.kernel import Kernel
from playout_bots.search.runtime.node_pool import NodePool
from playout_bots.search.tree import DRAW, NONE, ROOT, TERMINAL, UNEXPANDED, UNPROVEN, Node


def leads_to(kernel: Kernel, before: Game, played: Sequence[str], after: Game) -> bool:
    """By the kernel's own model of the game, which is what the tree was grown by."""
    try:
        reached = kernel.model(before).after(*played)
    except PlayoutError:
        return False
    return str(reached) == str(after) and reached.players() == after.players()


def keep_subtree(pool: NodePool, kernel: Kernel, played: Sequence[str]) -> None:
    """Makes the node after these moves the root. If it has no children, starts afresh."""
    index = ROOT
    for move in played:
        named = (child for child, node in pool.tried(index) if kernel.name(node.move) == move)
        if (index := next(named, NONE)) == NONE:
            break
    if index == NONE or not pool.can_keep_children(index):
        pool.clear()
        return
    node, first = pool.nodes[index], pool.children(index).start
    pool.nodes[ROOT] = Node(first_child=first, child_count=node.child_count, turn=node.turn)
    pool.root_state.stale_priors = True
    pool.forget_root_notes()
    for _, child in pool.tried(ROOT):
        pool.root.visits += child.visits
        pool.root.value_sum += child.value_sum
        if child.proof == DRAW:
            # A kernel may call a repetition drawn before the rules do, so it is asked again.
            child.proof = UNPROVEN
            child.turn = UNEXPANDED if child.turn == TERMINAL else child.turn
