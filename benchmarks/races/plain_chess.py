"""Textbook MCTS on python-chess, as one would write it first."""

import math
import random
from dataclasses import dataclass, field

import chess

EXPLORATION = 1.4


@dataclass
class Node:
    untried: list[chess.Move]
    children: dict[chess.Move, "Node"] = field(default_factory=dict)
    visits: int = 0
    total: float = 0
    """For the side that moved here."""


def open_moves(board: chess.Board) -> list[chess.Move]:
    """None once the game is over, by the referee's rules."""
    if board.halfmove_clock >= 100 or board.is_insufficient_material() or board.is_repetition(3):
        return []
    return list(board.legal_moves)


def select(node: Node) -> chess.Move:
    def bound(move: chess.Move) -> float:
        child = node.children[move]
        bonus = EXPLORATION * math.sqrt(math.log(node.visits) / child.visits)
        return child.total / child.visits + bonus

    return max(node.children, key=bound)


def playout(board: chess.Board, dice: random.Random) -> float:
    """The result for the side that has just moved."""
    mover = board.turn
    while moves := open_moves(board):
        board.push(dice.choice(moves))
    return float(board.turn == mover) if board.is_checkmate() else 0.5


def search(start: chess.Board, simulations: int, seed: int) -> Node:
    dice, root = random.Random(seed), Node(open_moves(start))
    for _ in range(simulations):
        board, path = start.copy(), [root]
        while not path[-1].untried and path[-1].children:
            board.push(move := select(path[-1]))
            path.append(path[-1].children[move])
        if untried := path[-1].untried:
            board.push(move := untried.pop(dice.randrange(len(untried))))
            path[-1].children[move] = Node(open_moves(board))
            path.append(path[-1].children[move])
        result = playout(board, dice)
        for node in reversed(path):
            node.visits += 1
            node.total += result
            result = 1 - result
    return root
